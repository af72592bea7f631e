import { refuseForeign } from '../../store/foreign-files.js';
import { RunFolder } from '../../store/run-folder.js';
import { readTuningCheckpoint } from './checkpoint.js';
import { type Tuning, tuningReportName } from './tuning.js';

/** Gives the page's path. Its charts get no files, which could be those of a run in the same folder. */
export async function writeTuningReport(folder: RunFolder, tuning: Tuning): Promise<string> {
  const [{ tuningPage }, { renderPage }] = await Promise.all([
    import('./page.js'),
    import('../../report/html/render.js'),
  ]);
  const name = tuningReportName(folder);
  refuseForeign(folder, [name], []);
  folder.write(name, (await renderPage(tuningPage(tuning), name)).get(name) as string);
  return folder.pathOf(name);
}

export async function rewriteTuningReport(path: string): Promise<string> {
  const { standing } = readTuningCheckpoint(path);
  const folder = new RunFolder(path);
  return writeTuningReport(folder, { ...standing, out: path }).finally(() => folder.close());
}
