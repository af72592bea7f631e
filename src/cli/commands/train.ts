import type { Command } from '../command.js';
import { specFlags, specOf } from '../flags.js';

export const trainCommand: Command = {
  name: 'train',
  operands: 'NAME',
  operandCount: [1, 1],
  summary: 'Train a neural network to play, as strategies/NAME.ts',
  flags: {
    ...specFlags('variants', 'players', 'games', 'seed', 'field', 'workers', 'out', 'move-timeout', 'json'),
    variant: { kind: 'list', description: 'The rules. Given several times, it learns them all. Default: standard.' },
    players: { kind: 'list', description: 'Seats at the table, such as 2, or 3-6 to learn them all. Default: 4.' },
    games: { kind: 'text', description: 'Games to learn from, such as 20k. Default: 120k.' },
    field: { kind: 'list', description: 'Learn to beat copies of this strategy. Default: learn by self-play.' },
    from: { kind: 'text', description: 'A .weights.json file to start from. Default: random weights.' },
  },
  examples: [
    ['go-boom train mine --players 2 --variant reverse-scoring', 'Learn by self-play'],
    ['go-boom train hunter --field greedy-shed --games 20k', 'Find out how far a strategy can be exploited'],
  ],
  async run({ operands: [name], flags }) {
    const [{ train }, { showTraining }] = await Promise.all([
      import('../../commands/train/train.js'),
      import('../show-run.js'),
    ]);
    const spec = specOf(flags);
    return showTraining((listeners) => train(name, spec, flags.from as string | undefined, listeners), spec);
  },
};
