// Plays the games of a stored run that `replay` is asked for.

import { url as debuggerUrl } from 'node:inspector';
import { CELL_OPTIONS, gamesIn, reloadMatch, selectCell, selectStrategy } from '../../experiment/reload.js';
import { REVIEW } from '../../judge/judge.js';
import replayJob, { type Replayed, type ReplayRequest } from '../../judge/replay-job.js';
import { anyPath, anyText, picked, toggle, type Values, whole } from '../../options/option.js';
import { OPTIONS } from '../../options/table.js';
import type { GameRecord } from '../../player/game-record.js';
import { allStrategies, labelsOf } from '../../plugins/participants.js';
import { CellFigures } from '../../results/cell-figures.js';
import type { Match } from '../../run/batch.js';
import type { Cell, Plan } from '../../run/plan.js';
import { StoredGames } from '../../store/games-file.js';
import { readCheckpoint, readRun, type StoredRun } from '../../store/stored-run.js';
import { InputError } from '../../support/errors.js';
import { groupBy } from '../../support/lists.js';
import { parseNumber } from '../../support/notation.js';
import { formatWhole, quoted } from '../../support/text.js';
import type { Session } from '../../workers/session.js';
import { errorOfFault, pluginsOf } from '../../workers/strategy-error.js';
import { runUnsupervised } from '../../workers/unsupervised.js';

export const REPLAY_OPTIONS = {
  game: anyText('The number of a game, from 0, or a range such as 0-999.'),
  lostBy: anyText('The first game that this strategy lost; with --game, each in that range.'),
  wonBy: anyText('The same for games that it won.'),
  round: whole('Only this round, from 0, of the account or the decisions; --html opens at it.', 0, 1_000_000),
  ...CELL_OPTIONS,
  judge: anyText('A strategy, such as champion, against whose cards each decision is measured.'),
  html: anyPath('Write the games to this file, to be stepped through on a table in a browser.'),
  decisions: toggle('Print one line of JSON for each decision, with what the seat knew.'),
  strategy: anyText('With --decisions: only those of the strategy with this label.'),
  ...picked(OPTIONS, 'workers'),
  json: toggle('Print one line of JSON for each game.'),
};

export interface ReplayedGame {
  readonly record?: GameRecord;
  /** A strategy's fault, which cut the record short. */
  readonly error?: Error;
}

export class Replay {
  readonly cell: Cell;
  readonly first: number;
  readonly last: number;
  readonly search: ReplayRequest['search'];
  readonly #run: StoredRun;
  #match!: Match;

  constructor(
    readonly folder: string,
    readonly options: Values<typeof REPLAY_OPTIONS>,
    readonly session: Session,
  ) {
    const { game, lostBy, wonBy } = options;
    if (lostBy !== null && wonBy !== null) throw new InputError('Give --lost-by or --won-by, not both.');
    const label = lostBy ?? wonBy;
    this.#run = readRun(folder);
    this.cell = selectCell(this.#run, options);
    const end = gamesIn(folder, this.#run, this.cell) - 1;
    const { first, last } = label !== null && game === null ? { first: 0, last: end } : selectGames(end, game);
    [this.first, this.last] = [first, last];
    if (label !== null)
      this.search = { strategy: selectStrategy(this.#run, label), among: lostBy === null ? 'winners' : 'losers', last };
  }

  get plan(): Plan {
    return this.#run.plan;
  }

  /** On average in the run; 0 if it never reached the cell. */
  turnsPerGame(): number {
    const { plan } = this;
    const tally = readCheckpoint(this.folder, plan).tallies[plan.cells.indexOf(this.cell)];
    const valueFor = (figure: string): number => new CellFigures(this.cell, tally).estimate('table', figure).value ?? 0;
    return valueFor('rounds_per_game') * valueFor('tricks_mean') * this.cell.players;
  }

  async *games(): AsyncGenerator<ReplayedGame> {
    const { options, session, search, first, last } = this;
    const output = options.json || options.decisions ? 'stderr' : 'stdout';
    if (output === 'stderr' && debuggerUrl()) process.stdout.write = process.stderr.write.bind(process.stderr);
    const { match, warningsFor } = await reloadMatch(
      this.#run,
      this.cell,
      { workers: options.workers },
      session,
      output,
    );
    const judge = options.judge === null ? undefined : await session.loadJudge(options.judge);
    this.#match = { ...match, judge };
    const mayDiffer = pluginsOf(match).length > 0 || warningsFor(labelsOf(match)).length > 0;
    const stored = mayDiffer ? new StoredGames(this.folder) : undefined;
    const label = options.strategy === null ? undefined : labelsOf(match)[selectStrategy(this.#run, options.strategy)];
    const study = judge || options.decisions ? { label, costing: judge && REVIEW } : undefined;
    // A data set is played ahead, on all workers. What strategies print beside an account must come in its order.
    const isAhead = output === 'stderr' && !search && !debuggerUrl();
    const ahead = isAhead && session.inOrder(numbersFrom(first, last), (game) => this.#attempt({ game, study }));
    const result = search && `${labelsOf(match)[search.strategy]} ${search.among === 'losers' ? 'lost' : 'won'}`;
    for (let game = first; game <= last; game++) {
      if (options.decisions) session.progress(game - first, last - first + 1);
      let outcome = (ahead ? (await ahead.next()).value : await this.#attempt({ game, search, study })) as Replayed;
      const error = outcome.fault && errorOfFault(this.#match, outcome.fault);
      const { phase, position, strategy } = outcome.fault ?? {};
      // A thread that had to be ended took the record with it.
      if (!outcome.record && phase === 'choose' && position && strategy !== allStrategies(match).length)
        outcome = await this.#attempt({ game: position.game, stopAt: position });
      const warnings = warningsFor(outcome.record?.strategies ?? labelsOf(match));
      for (const text of warnings) if (!session.told.has(text)) session.notify(text);
      const record = outcome.record && warnings.length > 0 ? { ...outcome.record, warnings } : outcome.record;
      if (!record && !error) {
        if (game === first)
          session.notify(`${result} none of the games from ${formatWhole(first)} to ${formatWhole(last)}.`);
        return;
      }
      for (const text of notesOn(outcome, labelsOf(match), stored)) session.notify(text);
      yield { record, error };
      game = record?.game ?? last;
      if (options.game === null)
        return session.notify(`That is the first game that ${result}. For all of them, add --game ${first}-${last}.`);
    }
  }

  /** A round at a time, since each view holds all the rounds before it. */
  async *withViews(record: GameRecord): AsyncGenerator<GameRecord> {
    const rounds = [...groupBy(record.decisions ?? [], ({ round }) => round)];
    const wanted = rounds.filter(([round]) => round === (this.options.round ?? round));
    const study = ([round, decisions]: (typeof rounds)[number]): Promise<Replayed> =>
      this.#attempt({
        game: { ...record, rounds: record.rounds.slice(0, round + 1), decisions },
        study: { showsViews: true },
      });
    for await (const { record: studied, fault } of this.session.inOrder(wanted, study)) {
      if (fault) throw errorOfFault(this.#match, fault);
      yield studied as GameRecord;
    }
  }

  /** A debugger steps through the main thread, and a pause at a breakpoint is no hang. */
  #attempt(request: Omit<ReplayRequest, 'match'>): Promise<Replayed> {
    const input = { ...request, match: this.#match };
    return debuggerUrl() ? runUnsupervised(replayJob, input) : this.session.attempt(replayJob, input);
  }
}

function* numbersFrom(first: number, last: number): Generator<number> {
  for (let number = first; number <= last; number++) yield number;
}

function notesOn({ record, rows, playedOn = [] }: Replayed, labels: readonly string[], stored?: StoredGames): string[] {
  const game = record?.game;
  return [
    ...playedOn.flatMap((count, index) =>
      count > 0
        ? `Game ${game}: a random card was played for ${labels[index]} after each of its faults (${count}).`
        : [],
    ),
    ...(rows && stored?.differ(rows)
      ? [`Warning: game ${game} differs from the one played, which games.csv holds.`]
      : []),
  ];
}

/** Reads `17` or `0-999`. */
function selectGames(end: number, text: string | null): { first: number; last: number } {
  const range = `from 0 to ${formatWhole(end)}`;
  if (text === null) {
    throw new InputError(`Say which game to replay, ${range}: --game 0, --game 0-9, or --lost-by STRATEGY.`);
  }
  const numbers = text.split(/[-–]/).map((part) => parseNumber(part) ?? Number.NaN);
  const [first, last = first] = numbers;
  if (numbers.length > 2 || !numbers.every(Number.isInteger)) {
    throw new InputError(`--game takes a number or a range, such as 17 or 0-999, not ${quoted(text)}.`);
  }
  if (last < first) throw new InputError(`The range ${quoted(text)} runs backwards. Write ${last}-${first}.`);
  if (last > end) throw new InputError(`The run has no game ${formatWhole(last)}. Its games are numbered ${range}.`);
  return { first, last };
}
