import { anyText, itemList, listOf, oneOf } from '../../options/option.js';
import { OPTIONS, RESUME_OPTIONS, RUN_OPTIONS } from '../../options/table.js';
import { planWithMoves } from '../../run/moves.js';
import { planExperiment } from '../../run/planning.js';
import { experimentOf } from '../../run/settings.js';
import { Folder } from '../../store/folder.js';
import { startTask } from '../../store/task.js';
import { itemText } from '../../support/notation.js';
import { defineCommand, shownTask } from '../command.js';
import { planTuning } from './plan.js';
import { savingAs } from './save.js';
import { Search } from './search.js';
import { Tuner } from './tuner.js';

// A tuning ranks nobody, and keeps no games.
const { anchor, description, gamesCsv, labelBy, ...ofRuns } = RUN_OPTIONS;

export default defineCommand({
  group: 'Write and improve a strategy',
  summary: "Fit a strategy's numeric parameters against a field",
  operands: 'STRATEGY',
  options: {
    ...ofRuns,
    field: itemList('Required. The strategy plays alone against copies of this one, or of several.'),
    players: { ...OPTIONS.players, description: 'Seats at the table. Default: 4.' },
    games: { ...OPTIONS.games, description: 'The most games to play in all, such as 250k or 2M.', default: '1M' },
    onFault: oneOf('What follows when a strategy throws or plays an illegal card. Default: stop.', ['stop', 'play-on']),
    pluginOutput: oneOf('Where what plugins print goes. Default: stderr.', ['stderr', 'off']),
    save: RESUME_OPTIONS.save,
    fit: listOf(anyText('The parameters to fit, such as a,b or "lead*". Default: every number.')),
  },
  examples: [
    ['go-boom tune ./mine.ts --field greedy-shed', 'Fit all its numbers'],
    ['go-boom tune ./mine.ts:a=2 --fit a,b --field random --games 5M', 'Fit two of them, starting a from 2'],
  ],
  async run({ operands, options, spec, session }) {
    const experiment = experimentOf({ ...spec, games: String(options.games), strategies: operands });
    const run = await planWithMoves(await planExperiment(experiment, session), session);
    const [strategyText, ...fieldTexts] = [experiment.strategies[0], ...experiment.fields].map(itemText);
    const search = new Search(planTuning(run, { strategyText, fieldTexts, fit: options.fit }));
    const out = options.out ?? Folder.freshPath('tune');
    const done = await savingAs(options.save, run, session, () => {
      if (options.seed === null) session.notify(`Seed: ${run.seed}`);
      return startTask(out, 'tuning', new Tuner(out, search, options, session), session, options.force);
    });
    return shownTask(done, session, options.redis);
  },
});
