import { type Command, EXIT } from '../command.js';
import { notify } from '../notify.js';

export const reportCommand: Command = {
  name: 'report',
  operands: 'RUN_DIR',
  operandCount: [1, 1],
  summary: 'Write the report.html of a stored run or tuning again',
  flags: {},
  examples: [['go-boom report results/my-run', 'Make the report of a run that skipped it']],
  async run({ operands: [folder] }) {
    const { holdsTuning } = await import('../../commands/tune/tuning.js');
    const path = holdsTuning(folder)
      ? await (await import('../../commands/tune/write-report.js')).rewriteTuningReport(folder)
      : await (await import('../../experiment/write-report.js')).rewriteReport(folder, notify);
    process.stdout.write(`${path}\n`);
    return EXIT.done;
  },
};
