import { startRun } from '../../experiment/execute.js';
import { picked } from '../../options/option.js';
import { OPTIONS, RUN_OPTIONS } from '../../options/table.js';
import { defineCommand, shownTask } from '../command.js';

export default defineCommand({
  group: 'Compare strategies and rules',
  summary: 'Play several variants or table sizes, and show what differs',
  operands: 'STRATEGY...',
  options: { ...picked(OPTIONS, 'sweep', 'rankBy'), ...RUN_OPTIONS },
  examples: [
    ['go-boom compare random --players 2-7', 'How the game changes with the table size'],
    ['go-boom compare random --variant standard --variant double-deck', 'What a second deck does'],
    [
      'go-boom compare card-counter --sweep hand-size=4-10 --rank-by tricks_per_game',
      'Which hand size makes the shortest game',
    ],
  ],
  async run({ operands, options, spec, session }) {
    return shownTask(
      await startRun({ ...spec, command: 'compare', strategies: operands }, session),
      session,
      options.redis,
    );
  },
});
