import { reportFilesOf, reportInputOf } from '../report/input.js';
import { RUN_FORMAT } from '../run/plan.js';
import { refuseForeign, withoutForeign } from '../store/foreign-files.js';
import { isLogName } from '../store/log-files.js';
import { REPORT_FILE } from '../store/result-files.js';
import { RUN_FILE } from '../store/run-file.js';
import { jsonText, readStoredJson } from '../store/stored-json.js';
import { withStoredRun } from '../store/stored-run.js';
import { InputError } from '../support/errors.js';
import { shellCommand } from '../support/shell.js';
import { quoted } from '../support/text.js';

/** Writes a stored run's report and charts again, without loading its strategies. Gives the report's path. */
export function rewriteReport(path: string, notify?: (message: string) => void): Promise<string> {
  return withStoredRun(path, async (folder, run, checkpoint) => {
    const input = reportInputOf(run, checkpoint, path);
    if (input.results.summary.length === 0) {
      const resume = shellCommand('resume', [path]);
      throw new InputError(`The run in ${quoted(path)} has no finished game to report. Play some with: ${resume}`);
    }
    refuseForeign(folder, [REPORT_FILE], run.files);
    const report = withoutForeign(folder, await reportFilesOf(input), run.files, notify);
    const tables = run.files.filter((name) => name.endsWith('.csv') || isLogName(name));
    folder.removeResults(run.files.filter((name) => !tables.includes(name) && !report.has(name)));
    // All else stays as it was written, in whichever format.
    const stored = readStoredJson(path, RUN_FILE, RUN_FORMAT);
    folder.write(RUN_FILE, jsonText({ ...stored, files: [...tables, ...report.keys()] }));
    for (const [name, text] of report) folder.write(name, text);
    return folder.pathOf(REPORT_FILE);
  });
}
