import type { Values } from '../options/option.js';
import type { OPTIONS } from '../options/table.js';
import { allStrategies, labelsOf, listedAs, unrepeatableLabels } from '../plugins/participants.js';
import { runDocument } from '../report/run/document.js';
import { reportInputOf } from '../report/run/input.js';
import { Duel, type Look } from '../results/duel.js';
import { isComplete } from '../results/results.js';
import { csvFilesOf, RESULT_TABLES, type Results } from '../results/tables.js';
import { type Executor, type Match, matchOf, type Played, seatsOf } from '../run/batch.js';
import { UnconfirmedFault } from '../run/blame.js';
import { GAMES_FILE } from '../run/game-rows.js';
import type { Plan, PlayablePlan } from '../run/plan.js';
import { loadStrategies, playRanges } from '../run/scheduler.js';
import { dealsFor, gamesPerDeal } from '../run/seating.js';
import { sum } from '../stats/sums.js';
import type { Folder } from '../store/folder.js';
import { findSpool, GameSpool, SPOOL_FILE } from '../store/games-file.js';
import { isLogName, LogFiles, logNames } from '../store/log-files.js';
import { markerText } from '../store/stored-json.js';
import { storedPlan } from '../store/stored-plan.js';
import { CHECKPOINT_FILE, type Checkpoint, emptyCheckpoint, formatCheckpoint, RUN_FILE } from '../store/stored-run.js';
import type { Status, Task, TaskResult } from '../store/task.js';
import type { Files } from '../store/write.js';
import { excessWith, recordKeyOf } from '../tally/record-tally.js';
import type { Session } from '../workers/session.js';
import { withExecutor } from './executor.js';

/** A run under way: it plays the deals that are left, and keeps account of them. */
export class RunState implements Task<Results> {
  readonly names: readonly string[];
  readonly leftovers = [SPOOL_FILE];
  readonly hasReport: boolean;
  readonly isNew: boolean;
  #played: Checkpoint;
  /** The plan with the paths that it was stored with. */
  readonly #stored: Plan;
  /** By cell. */
  readonly #matches: readonly Match[];
  #clockStart = performance.now();
  #logs: LogFiles | undefined;
  #spool: GameSpool | undefined;

  constructor(
    readonly folder: Folder,
    readonly plan: PlayablePlan,
    readonly options: Pick<Values<typeof OPTIONS>, 'redis' | 'noReport'>,
    readonly session: Session,
    readonly earlier?: { readonly plan: Plan; readonly checkpoint: Checkpoint },
  ) {
    // Charts and records.csv depend on the games.
    const { differences, records, ...tables } = RESULT_TABLES;
    this.names = [
      ...[RUN_FILE, CHECKPOINT_FILE, ...Object.values(tables).map(({ file }) => file)],
      ...(plan.command === 'compare' ? [differences.file] : []),
      ...(plan.gamesCsv ? [GAMES_FILE, SPOOL_FILE] : []),
      ...(plan.pluginOutput === 'files' ? logNames(plan) : []),
    ];
    this.hasReport = plan.report && !options.noReport;
    this.isNew = !earlier;
    this.#played = earlier?.checkpoint ?? emptyCheckpoint(plan);
    this.#matches = plan.cells.map((cell) => matchOf(cell, plan));
    const now = allStrategies(plan);
    const kept = allStrategies(earlier?.plan ?? plan).map((one, index) => ({
      ...one,
      fingerprint: now[index].fingerprint,
      moves: now[index].moves ?? one.moves,
    }));
    this.#stored = { ...plan, ...listedAs(plan, kept) };
  }

  get games(): number {
    return this.#gamesIn(this.#played.tallies.map(({ deals }) => deals));
  }

  async work(keep: () => Promise<void>): Promise<void> {
    const { plan, session, folder } = this;
    const matches = this.#matches;
    const deals = plan.cells.map(({ players }) => dealsFor(plan.games, players));
    const play = async (executor: Executor): Promise<void> => {
      // Before the folder changes, so that a plugin whose setup fails does not cost the run that is there.
      const setupLogs = this.isComplete ? [] : await loadStrategies(executor, matches[0], sum(deals), session.signal);
      const { seconds, spool, logBytes } = this.#played;
      this.#clockStart = performance.now() - seconds * 1000;
      // A new run clears the folder before it opens its files. A resumed one must find them sound before it saves.
      if (this.isNew) await keep();
      this.#logs = new LogFiles(folder, plan, logBytes);
      if (this.isNew) this.#logs.append(setupLogs);
      if (plan.gamesCsv)
        this.#spool = spool ? new GameSpool(folder, spool, findSpool(folder, spool)) : new GameSpool(folder);
      await keep();
      if (!this.isComplete) await this.#playRemaining(executor, deals);
    };
    const execution = { redis: this.options.redis, plan };
    await withExecutor(session, execution, play, (match) => sum(deals.slice(0, matches.indexOf(match)))).finally(() =>
      this.#spool?.flush().finally(() => this.#spool?.close()),
    );
    if (this.isComplete) this.#spool?.publish(() => folder.write(new Map([[CHECKPOINT_FILE, this.#checkpointText()]])));
  }

  /** Play may go on meanwhile: the checkpoint is of the moment of the call, and follows its rows to the disk. */
  async state(status: Status, results: readonly string[]): Promise<Files> {
    const checkpoint = this.#checkpointText();
    const labels = labelsOf(this.plan);
    const games = this.plan.gamesCsv && status === 'finished' ? [GAMES_FILE] : [];
    const run = markerText({
      ...{ status, partial: status !== 'finished', ...storedPlan(this.#stored) },
      unrepeatable: unrepeatableLabels(this.#stored),
      timings: this.#timings(labels),
      files: [...results, ...games, ...(this.#logs?.files ?? [])],
    });
    await this.#spool?.flush();
    // Publishing may have sorted the rows meanwhile.
    return new Map([
      [CHECKPOINT_FILE, this.#spool?.isClosed ? this.#checkpointText() : checkpoint],
      [RUN_FILE, run],
    ]);
  }

  isStreamed(name: string): boolean {
    return name === GAMES_FILE || isLogName(name);
  }

  result(): TaskResult<Results> {
    const input = reportInputOf(this.#stored, this.#played, this.folder.path);
    const { results } = input;
    for (const { text } of input.warnings) this.session.notifyOnce(text);
    return { json: results, document: runDocument(input), files: csvFilesOf(results), isPartial: results.partial };
  }

  get isComplete(): boolean {
    return isComplete(this.plan, this.#played.tallies);
  }

  get #seconds(): number {
    return (performance.now() - this.#clockStart) / 1000;
  }

  /** `deals` are by cell. */
  #gamesIn(deals: readonly number[]): number {
    return sum(deals.map((count, cell) => count * gamesPerDeal(seatsOf(this.#matches[cell]))));
  }

  async #playRemaining(executor: Executor, endDeals: readonly number[]): Promise<void> {
    const duel = Duel.of(this.plan);
    const ranges = this.#matches.map((match, cell) => ({
      match,
      firstDeal: this.#played.tallies[cell].deals,
      endDeal: endDeals[cell],
      nextBorder: duel && ((deals: number) => duel.nextLook(deals)),
    }));
    const totalGames = this.#gamesIn(endDeals);
    const showProgress = (): void => this.session.progress(this.games, totalGames, this.#seconds);
    showProgress();
    await playRanges(executor, ranges, {
      signal: this.session.signal,
      onPlayed: (cell, played) => {
        this.#record(cell, played, duel);
        showProgress();
        return this.isComplete ? 'stop' : undefined;
      },
    });
  }

  /** Takes a cell's next batch. If its rows cannot be written, none of it counts. */
  #record(cell: number, { tally, recordCalls, gameRows, logs, timings }: Played, duel: Duel | undefined): void {
    const before = this.#played;
    const [first, total] = [before.tallies[0], before.tallies[cell]];
    const excess = excessWith(total, tally, recordCalls);
    if (excess)
      throw new UnconfirmedFault({ match: this.#matches[cell], firstDeal: total.deals, deals: tally.deals }, excess);
    this.#logs?.append(logs);
    this.#spool?.append(cell, gameRows);
    // A run must not gain a figure that its earlier deals lack.
    const isCounted = ([name]: [string, unknown]): boolean =>
      first.deals === 0 || first.sections.has(name) || !!recordKeyOf(name);
    total.add({ ...tally, sections: Object.fromEntries(Object.entries(tally.sections).filter(isCounted)) });
    this.#played = {
      ...before,
      looks: duel?.isLook(total) ? [...before.looks, duel.lookAt(total) as Look] : before.looks,
      timings: before.timings.map(({ decisions, seconds }, strategy) => ({
        decisions: decisions + timings[strategy].decisions,
        seconds: seconds + timings[strategy].seconds,
      })),
    };
  }

  #checkpointText(): string {
    const written = { spool: this.#spool?.state ?? null, logBytes: this.#logs?.bytes ?? [] };
    return formatCheckpoint(this.#stored, { ...this.#played, ...written, seconds: this.#seconds });
  }

  #timings(labels: readonly string[]): object {
    const rough = (value: number): number => Number(value.toPrecision(3));
    const { games } = this;
    return {
      seconds: rough(this.#seconds),
      gamesPerSecond: games > 0 ? rough(games / this.#seconds) : null,
      strategies: this.#played.timings.map(({ decisions, seconds }, index) => ({
        strategy: labels[index],
        decisions,
        secondsPerDecision: decisions > 0 ? rough(seconds / decisions) : null,
      })),
    };
  }
}
