import { startRun } from '../../experiment/execute.js';
import { RUN_OPTIONS } from '../../options/table.js';
import { defineCommand, shownTask } from '../command.js';

export default defineCommand({
  group: 'Compare strategies and rules',
  summary: 'Play strategies against each other and rank them',
  operands: 'STRATEGY...',
  options: RUN_OPTIONS,
  examples: [
    ['go-boom tournament random greedy-shed', 'Rank two strategies, heads-up'],
    ['go-boom tournament random greedy-shed --players 4 --games 1M', 'A million games at a table of four'],
    ['go-boom tournament ./mine.ts monte-carlo --field random', 'Each alone against three random players'],
  ],
  async run({ operands, options, spec, session }) {
    return shownTask(
      await startRun({ ...spec, command: 'tournament', strategies: operands }, session),
      session,
      options.redis,
    );
  },
});
