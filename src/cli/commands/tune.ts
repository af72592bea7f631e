import type { Command } from '../command.js';
import { RUN_KEYS, specFlags, specOf } from '../flags.js';

const NOT_FOR_TUNING: readonly string[] = ['games-csv', 'description', 'anchor', 'label-by'];

export const tuneCommand: Command = {
  name: 'tune',
  operands: 'STRATEGY',
  operandCount: [1, 1],
  summary: "Fit a strategy's numeric parameters against a field",
  flags: {
    ...specFlags(...RUN_KEYS.filter((key) => !NOT_FOR_TUNING.includes(key))),
    field: {
      kind: 'list',
      description: 'Required. The strategy plays alone against copies of this one, or of several.',
    },
    players: { kind: 'list', description: 'Seats at the table. Default: 4.' },
    games: { kind: 'text', description: 'The most games to play in all, such as 250k or 2M. Default: 1M.' },
    force: { kind: 'boolean', description: 'Replace the tuning that the folder holds.' },
    'on-fault': {
      kind: 'text',
      description: 'What follows when a strategy throws or plays an illegal card. Default: stop.',
      choices: ['stop', 'play-on'],
    },
    'plugin-output': {
      kind: 'text',
      description: 'Where what plugins print goes. Default: stderr.',
      choices: ['stderr', 'off'],
    },
    save: {
      kind: 'text',
      description: 'Write the result to ./strategies/ under this name, which then plays in any command.',
    },
    fit: { kind: 'list', description: 'The parameters to fit, such as a,b or "lead*". Default: every number.' },
  },
  examples: [
    ['go-boom tune ./mine.ts --field greedy-shed', 'Fit all its numbers'],
    ['go-boom tune ./mine.ts:a=2 --fit a,b --field random --games 5M', 'Fit two of them, starting a from 2'],
  ],
  async run({ operands, flags }) {
    const [{ tune }, { showTuning }] = await Promise.all([
      import('../../commands/tune/tune.js'),
      import('../show-run.js'),
    ]);
    const spec = { ...specOf(flags), strategies: operands };
    const options = { fit: (flags.fit ?? []) as string[], save: flags.save as string | undefined };
    return showTuning((listeners) => tune(spec, options, listeners), spec);
  },
};
