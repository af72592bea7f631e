import { InputError, quoted } from '../../engine/input-error.js';
import { refuseForeign, withoutForeign } from '../../output/foreign-files.js';
import { REPORT_FILE } from '../../output/result-files.js';
import { formatRunFile, RUN_FILE, type RunFile, readRunFile } from '../../output/run-file.js';
import { RunFolder } from '../../output/run-folder.js';
import { shellCommand } from '../../output/shell.js';
import { resultsOf } from '../analysis/outcome.js';
import { presentationOf, reportFilesOf } from '../analysis/presentation.js';
import { type Checkpoint, readCheckpoint } from './checkpoint.js';

/** Calls `use` with a stored run, whose folder is locked meanwhile. */
export async function withStoredRun<Result>(
  path: string,
  use: (folder: RunFolder, run: RunFile, checkpoint: Checkpoint) => Promise<Result>,
): Promise<Result> {
  // First unlocked, to refuse a folder with no run before touching it.
  readRunFile(path);
  const folder = new RunFolder(path);
  try {
    const run = readRunFile(path);
    return await use(folder, run, readCheckpoint(path, run));
  } finally {
    folder.close();
  }
}

/** Writes a stored run's report and charts again, without loading its strategies. Gives the report's path. */
export function rewriteReport(path: string, notify?: (message: string) => void): Promise<string> {
  return withStoredRun(path, async (folder, run, { tallies }) => {
    const results = resultsOf(run, tallies, path);
    if (results.summary.length === 0) {
      const resume = shellCommand('resume', [path]);
      throw new InputError(`The run in ${quoted(path)} has no finished game to report. Play some with: ${resume}`);
    }
    refuseForeign(folder, [REPORT_FILE], run.files);
    const report = withoutForeign(folder, await reportFilesOf(presentationOf(run, results)), run.files, notify);
    const tables = run.files.filter((name) => name.endsWith('.csv'));
    folder.removeResults(run.files.filter((name) => !tables.includes(name) && !report.has(name)));
    folder.write(RUN_FILE, formatRunFile({ ...run, files: [...tables, ...report.keys()] }));
    for (const [name, text] of report) folder.write(name, text);
    return folder.pathOf(REPORT_FILE);
  });
}
