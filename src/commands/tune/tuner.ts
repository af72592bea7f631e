import { measureMatch, noteUnusedRedis, withExecutor } from '../../experiment/executor.js';
import type { Values } from '../../options/option.js';
import type { OPTIONS } from '../../options/table.js';
import { type Executor, type Match, matchOf } from '../../run/batch.js';
import type { Point } from '../../stats/evolution.js';
import { checkpointText, markerText } from '../../store/stored-json.js';
import { storedPlan } from '../../store/stored-plan.js';
import type { Task, TaskResult } from '../../store/task.js';
import type { Files } from '../../store/write.js';
import { PACKAGE_VERSION } from '../../support/paths.js';
import { shellCommand } from '../../support/shell.js';
import { quoted } from '../../support/text.js';
import type { Session } from '../../workers/session.js';
import { StrategyError } from '../../workers/strategy-error.js';
import { tuningDocument, tuningProgress } from './document.js';
import type { TuningPlan } from './plan.js';
import type { Search } from './search.js';
import { historyCsv, TUNING_CHECKPOINT_FILE, type Tuning } from './tuning.js';

const TUNING_FILE = 'tuning.json';
const HISTORY_FILE = 'tuning.csv';
/** How many times in a search the user is told how it stands. */
const NOTICES = 8;

/** A tuning under way. When stopped after a generation or more, it gives its best so far. */
export class Tuner implements Task<Tuning> {
  readonly names = [TUNING_FILE, HISTORY_FILE, TUNING_CHECKPOINT_FILE];
  readonly hasReport: boolean;

  /** `finished` is the result of one that has nothing left to do. */
  constructor(
    readonly out: string,
    readonly search: Search,
    readonly options: Pick<Values<typeof OPTIONS>, 'redis' | 'noReport'>,
    readonly session: Session,
    readonly finished?: Omit<Tuning, 'out'>,
  ) {
    this.hasReport = search.plan.run.report && !options.noReport;
  }

  async work(keep: () => Promise<void>): Promise<void> {
    if (this.finished) return;
    const { search, session } = this;
    const { run, cell, candidates, budget } = search.plan;
    const stride = Math.ceil(budget.generations / NOTICES);
    let lastPoints: readonly Point[] = [];
    const play = (executor: Executor): Promise<void> =>
      search.run(
        (stage, points, deals, gamesBefore) => {
          lastPoints = points;
          const match = matchOf(cell, {
            ...run,
            seed: `${run.seed}/${stage}`,
            strategies: points.map((point) => candidates.strategyAt(point)),
          });
          return measureMatch(executor, match, deals, session.signal, (games) =>
            session.progress(gamesBefore + games, budget.games),
          );
        },
        // Not before, since a setup that fails must not cost the tuning that is there.
        async () => {
          await keep();
          if (search.history.length % stride === 0) session.notify(tuningProgress(this.#standing, stride));
        },
      );
    noteUnusedRedis(this.options, session);
    await withExecutor(session, { redis: this.options.redis, plan: run }, play).catch((error) => {
      if (!(error instanceof StrategyError)) throw error;
      if (search.history.length > 0) session.notify(`The best values so far are kept in ${quoted(this.out)}.`);
      throw withCommand(error, lastPoints, search.plan);
    });
  }

  state(): Files {
    const { plan, measurements } = this.search;
    const { out, ...standing } = this.#standing;
    const { history, ...tuning } = standing;
    const state = {
      version: PACKAGE_VERSION,
      run: storedPlan(plan.run),
      request: plan.request,
      measurements,
      standing,
    };
    return new Map([
      [TUNING_CHECKPOINT_FILE, checkpointText(JSON.stringify(state))],
      [HISTORY_FILE, historyCsv(this.#standing)],
      [TUNING_FILE, markerText(tuning)],
    ]);
  }

  result(): TaskResult<Tuning> {
    const json = this.#standing;
    if (json.faults > 0) this.session.notify(`Faults that were played on from: ${json.faults}.`);
    return { json, document: tuningDocument(json, this.search.plan.run), isPartial: json.partial };
  }

  get #standing(): Tuning {
    return { ...(this.finished ?? this.search.standing()), out: this.out };
  }
}

/** Adds the command that meets the fault again, with only the candidate that was playing. */
function withCommand(
  { cast, fault, strategy }: StrategyError,
  points: readonly Point[],
  { run, candidates, request }: TuningPlan,
): Error {
  const { players, seed } = cast as Match;
  const { position } = fault;
  const turn = position ? Math.floor(position.game / players) : strategy;
  const deal = position ? Math.floor(turn / points.length) : 0;
  const flags = {
    field: request.fieldTexts,
    variant: run.variants[0].text,
    players,
    games: (deal + 1) * players,
    seed,
  };
  const command = shellCommand('tournament', [candidates.textAt(points[turn % points.length])], flags);
  // Games are numbered as in that command.
  const alone = position && { ...position, game: deal * players + (position.game % players) };
  const explained = new StrategyError(cast, { ...fault, position: alone });
  explained.message += `\nSee it again with: ${command}`;
  return explained;
}
