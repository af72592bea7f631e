import { rmSync } from 'node:fs';
import { Duel, type Look } from '../results/duel.js';
import { type Played, seatsOf } from '../run/batch.js';
import { GAMES_FILE } from '../run/game-rows.js';
import { labelsOf, type Plan } from '../run/plan.js';
import { gamesPerDeal } from '../run/seating.js';
import { type Checkpoint, emptyCheckpoint, formatCheckpoint } from '../store/checkpoint.js';
import { isForeign, withoutForeign } from '../store/foreign-files.js';
import { findSpool, GameSpool, SPOOL_FILE } from '../store/games-file.js';
import { isLogName, LogFiles } from '../store/log-files.js';
import { CHECKPOINT_FILE, formatRunFile, RUN_FILE, type RunFile, type Timings } from '../store/run-file.js';
import type { RunFolder } from '../store/run-folder.js';
import { inFormat, type TallyTotal } from '../tally/tally.js';

/** Keeps account of a run, in memory and in its folder. */
export class RunState {
  readonly tallies: readonly TallyTotal[];
  #timings: Played['timings'];
  /** The result files that the folder holds, but for the logs. */
  files: readonly string[];
  unrepeatable: Played['unrepeatable'];
  readonly looks: Look[];
  readonly logs: LogFiles;
  readonly #spool: GameSpool | undefined;
  readonly #clockStart: number;
  /** By cell. */
  readonly #gamesPerDeal: readonly number[];

  /**
   * Goes on from `checkpoint`, or without one replaces whatever run the folder holds. `files` are the result files
   * that are there now.
   */
  constructor(
    readonly folder: RunFolder,
    readonly plan: Plan,
    files: readonly string[],
    checkpoint?: Checkpoint,
  ) {
    const { tallies, timings, seconds, spool, unrepeatable, looks, logBytes } = checkpoint ?? emptyCheckpoint(plan);
    this.tallies = tallies;
    this.unrepeatable = unrepeatable;
    this.looks = [...looks];
    this.#timings = timings;
    this.#gamesPerDeal = plan.cells.map(({ players }) => gamesPerDeal(seatsOf({ ...plan, players })));
    this.files = checkpoint ? files.filter((name) => name !== GAMES_FILE && !isLogName(name)) : [];
    this.#clockStart = performance.now() - seconds * 1000;
    if (!checkpoint) {
      folder.removeResults([CHECKPOINT_FILE, ...files]);
      if (!isForeign(folder, SPOOL_FILE, [])) rmSync(folder.pathOf(SPOOL_FILE), { force: true });
    }
    this.logs = new LogFiles(folder, plan, logBytes);
    if (plan.gamesCsv)
      this.#spool = spool ? new GameSpool(folder, spool, findSpool(folder, spool)) : new GameSpool(folder);
  }

  get games(): number {
    return this.tallies.reduce((games, { deals }, cell) => games + deals * this.#gamesPerDeal[cell], 0);
  }

  get seconds(): number {
    return (performance.now() - this.#clockStart) / 1000;
  }

  /** Takes a cell's next batch. If its rows cannot be written, none of it counts. */
  record(cell: number, { tally, gameRows, logs, timings, unrepeatable }: Played): void {
    this.logs.append(logs);
    this.#spool?.append(cell, gameRows);
    this.tallies[cell].add(inFormat(this.plan.firstFormat, tally));
    const duel = Duel.of(this.plan);
    if (duel?.isLook(this.tallies[cell])) this.looks.push(duel.lookAt(this.tallies[cell]) as Look);
    this.unrepeatable = [...new Set([...this.unrepeatable, ...unrepeatable])].sort((a, b) => a - b);
    this.#timings = this.#timings.map(({ decisions, seconds }, strategy) => ({
      decisions: decisions + timings[strategy].decisions,
      seconds: seconds + timings[strategy].seconds,
    }));
  }

  /** Play may go on meanwhile: the checkpoint is of the moment of the call, and follows its rows to the disk. */
  async saveCheckpoint(): Promise<void> {
    const text = this.#checkpointText();
    await this.#spool?.flush();
    this.folder.write(CHECKPOINT_FILE, text);
  }

  saveStatus(status: RunFile['status']): void {
    const labels = labelsOf(this.plan);
    const unrepeatable = this.unrepeatable.map((index) => labels[index]);
    const state = {
      status,
      unrepeatable,
      timings: this.#summariseTimings(),
      files: [...this.files, ...this.logs.files],
    };
    this.folder.write(RUN_FILE, formatRunFile(this.plan, state));
  }

  /** Writes result files, and removes those from before that are not among them. */
  saveResults(results: ReadonlyMap<string, string>, finished: boolean, notify?: (message: string) => void): void {
    const files = withoutForeign(this.folder, results, this.files, notify);
    const stale = this.files.filter((name) => !files.has(name));
    this.folder.removeResults(stale);
    this.files = [...files.keys(), ...(this.#spool && finished ? [GAMES_FILE] : [])];
    // Listed first, so that the files are accounted for even if writing them is cut short.
    this.saveStatus('running');
    for (const [name, text] of files) this.folder.write(name, text);
    if (finished) this.#spool?.publish(() => this.folder.write(CHECKPOINT_FILE, this.#checkpointText()));
    this.saveStatus(finished ? 'finished' : 'interrupted');
  }

  close(): void {
    this.#spool?.close();
  }

  #checkpointText(): string {
    const { tallies, seconds, unrepeatable } = this;
    return formatCheckpoint(this.plan, {
      tallies,
      spool: this.#spool?.state ?? null,
      seconds,
      timings: this.#timings,
      unrepeatable,
      logBytes: this.logs.bytes,
      looks: this.looks,
    });
  }

  #summariseTimings(): Timings {
    const rough = (value: number): number => Number(value.toPrecision(3));
    const { games, seconds } = this;
    return {
      seconds: rough(seconds),
      gamesPerSecond: games > 0 ? rough(games / seconds) : null,
      strategies: labelsOf(this.plan).map((strategy, index) => {
        const { decisions, seconds } = this.#timings[index];
        return { strategy, decisions, secondsPerDecision: decisions > 0 ? rough(seconds / decisions) : null };
      }),
    };
  }
}
