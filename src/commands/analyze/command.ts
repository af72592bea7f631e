import { CELL_OPTIONS, gamesIn, reloadMatch, selectCell, selectStrategy } from '../../experiment/reload.js';
import { anyText, picked, whole } from '../../options/option.js';
import { OPTIONS, RESUME_OPTIONS } from '../../options/table.js';
import { labelsOf } from '../../plugins/participants.js';
import { Folder } from '../../store/folder.js';
import { readRun } from '../../store/stored-run.js';
import { startTask } from '../../store/task.js';
import { InputError } from '../../support/errors.js';
import { type FlagValue, shellCommand } from '../../support/shell.js';
import { defineCommand, shownTask } from '../command.js';
import type { MistakeRow } from './analysis.js';
import { Analyzer } from './analyzer.js';
import { firstDeals, thinned } from './games.js';

export default defineCommand({
  group: 'Write and improve a strategy',
  summary: 'Say what a strategy in a stored run should do differently',
  operands: 'RUN_DIR',
  options: {
    strategy: anyText('The label of the strategy whose decisions are judged.'),
    judge: { ...anyText('The strategy whose cards they are measured against.'), default: 'champion' },
    games: { ...whole("How many of its games, from the run's first deals.", 1, 1_000_000), default: '200' },
    mistakes: { ...whole('How many of the worst decisions the files list.', 1, 1000), default: '10' },
    ...CELL_OPTIONS,
    ...picked(OPTIONS, 'out', 'workers', 'json'),
    moveTimeout: RESUME_OPTIONS.moveTimeout,
  },
  examples: [
    ['go-boom analyze results/first --strategy mine', 'Find the habits that lose it games'],
    [
      'go-boom analyze results/first --strategy mine --judge card-counter --games 2k',
      'More games, with a quicker judge',
    ],
  ],
  async run({ operands: [path], options, session }) {
    const run = readRun(path);
    const { plan } = run;
    const cell = selectCell(run, options);
    const labels = labelsOf(plan);
    if (options.strategy === null && labels.length > 1) {
      throw new InputError(`Say whose decisions to judge. Give --strategy as one of: ${labels.join(', ')}.`);
    }
    const strategy = selectStrategy(run, options.strategy ?? labels[0]);
    const deals = thinned(firstDeals(plan, cell, strategy, gamesIn(path, run, cell), options.games), options.games);
    if (deals.length === 0) throw new InputError(`${labels[strategy]} had a seat in no game of the run.`);
    const { match, warningsFor } = await reloadMatch(
      run,
      cell,
      options,
      session,
      plan.pluginOutput === 'stderr' ? 'stderr' : 'none',
    );
    const judge = await session.loadJudge(options.judge);
    const ifVaried = (key: 'variant' | 'players'): FlagValue =>
      plan.cells.some((other) => other[key] !== cell[key]) && cell[key];
    const commandFor = ({ game, round }: MistakeRow): string =>
      shellCommand('replay', [path], {
        variant: ifVaried('variant'),
        players: ifVaried('players'),
        game,
        round,
        judge: options.judge,
      });
    const out = options.out ?? Folder.freshPath('analysis');
    const request = {
      match: { ...match, judge },
      strategy,
      deals,
      mistakes: options.mistakes,
      out,
      commandFor,
      warningsFor,
    };
    return shownTask(await startTask(out, 'analysis', new Analyzer(request, session), session), session);
  },
});
