import { basename } from 'node:path';
import { type Command, EXIT } from '../command.js';

export const newCommand: Command = {
  name: 'new',
  operands: 'NAME',
  operandCount: [1, 1],
  summary: 'Write a strategy to start from, as strategies/NAME.ts or NAME.py',
  flags: {},
  examples: [
    ['go-boom new my-bot', 'Start a strategy of your own'],
    ['go-boom new my_bot.py', 'Start one in Python'],
  ],
  async run({ operands }) {
    const { writeTemplate } = await import('../../plugins/template.js');
    const { name, path } = writeTemplate(operands[0], process.cwd());
    process.stdout.write(
      `Wrote strategies/${basename(path)}. Edit it, then try it:\n  go-boom check ${name}\n  go-boom duel ${name} greedy-shed\n`,
    );
    return EXIT.done;
  },
};
