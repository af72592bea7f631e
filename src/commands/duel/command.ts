import { startRun } from '../../experiment/execute.js';
import { OPTIONS, RUN_OPTIONS } from '../../options/table.js';
import { defineCommand, shownTask } from '../command.js';

export default defineCommand({
  group: 'Compare strategies and rules',
  summary: 'Play two strategies until it is known which is better',
  operands: 'A B',
  options: { margin: OPTIONS.margin, ...RUN_OPTIONS },
  examples: [
    ['go-boom duel ./mine.ts greedy-shed', 'Find out whether yours is better'],
    ['go-boom duel new=./v2.ts old=./v1.ts --field random', 'Each alone against three random players'],
  ],
  async run({ operands, options, spec, session }) {
    return shownTask(
      await startRun({ ...spec, command: 'duel', strategies: operands }, session),
      session,
      options.redis,
    );
  },
});
