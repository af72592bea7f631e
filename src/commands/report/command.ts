import { storedKinds, withFolder } from '../../store/folder.js';
import { rewriteReport, type TaskKind } from '../../store/task.js';
import { importBuilt } from '../../support/paths.js';
import { defineCommand } from '../command.js';

export default defineCommand({
  group: 'Manage runs',
  summary: 'Write the report.html of a run, tuning or training again',
  operands: 'RUN_DIR',
  options: {},
  examples: [['go-boom report results/my-run', 'Make the report of a run that skipped it']],
  async run({ operands: [path], session }) {
    const pages: string[] = [];
    for (const kind of storedKinds(path)) {
      const { document } = await importBuilt<TaskKind>('tasks', kind);
      pages.push(await withFolder(path, kind, (folder) => rewriteReport(document(folder), folder, session)));
    }
    return { text: () => `${pages.join('\n')}\n` };
  },
});
