// Joins the finished run of latecomers to the run that they entered. The joined run is first written whole beside the
// two and then moved in, and a move that was cut short is finished by the next `resume`.

import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { cellName } from '../engine/rules.js';
import { allStrategies } from '../plugins/participants.js';
import { joinedTally } from '../results/joined-tally.js';
import { matchOf } from '../run/batch.js';
import { GAMES_FILE } from '../run/game-rows.js';
import type { Exclusion, Plan, PlayablePlan } from '../run/plan.js';
import { dealGroupsFor } from '../run/planning.js';
import { dealsFor } from '../run/seating.js';
import { sum } from '../stats/sums.js';
import { type Folder, withFolder } from '../store/folder.js';
import { GameSpool, SPOOL_FILE, type SpoolState } from '../store/games-file.js';
import { isLogName, LogFiles, logNames } from '../store/log-files.js';
import { markerText } from '../store/stored-json.js';
import { storedPlan } from '../store/stored-plan.js';
import {
  CHECKPOINT_FILE,
  type Checkpoint,
  formatCheckpoint,
  RUN_FILE,
  readCheckpoint,
  readRun,
} from '../store/stored-run.js';
import { linesOf, makeFolders } from '../store/write.js';
import { csvFields } from '../support/csv.js';
import { indexes } from '../support/lists.js';
import { isFile } from '../support/paths.js';
import { oneLine } from '../support/text.js';

/** Within a run's folder: the run of its latecomers, until they are joined to it. */
export const LATE_FOLDER = 'latecomers.partial';
const JOINED_FOLDER = join(LATE_FOLDER, 'joined');
const LOG_CHARACTERS = 1 << 20;

interface Part {
  readonly path: string;
  readonly plan: Plan;
  readonly played: Checkpoint;
  /** By its own index: each strategy's index among all. */
  readonly places: readonly number[];
}

export async function joinLatecomers(folder: Folder): Promise<void> {
  const paths = [folder.path, folder.pathOf(LATE_FOLDER)];
  const [early, late] = paths.map((path) => readRun(path).plan);
  const strategies = [...early.strategies, ...late.strategies];
  const excluded = exclusionsAfter(early, late);
  const count = strategies.length + early.fields.length;
  const dealGroups = Math.min(early.dealGroups, dealGroupsFor(early.cells.length, count));
  const plan = { ...early, strategies, excluded, dealGroups };
  const parts = [early, late].map((own, index) => ({
    path: paths[index],
    plan: own,
    played: readCheckpoint(paths[index], own),
    places: [
      ...indexes(own.strategies.length).map((place) => index * early.strategies.length + place),
      ...indexes(own.fields.length).map((place) => strategies.length + place),
    ],
  }));
  rmSync(folder.pathOf(JOINED_FOLDER), { recursive: true, force: true });
  await withFolder(folder.pathOf(JOINED_FOLDER), 'run', async (staged) => {
    const logs = joinedLogs(staged, plan, parts);
    const spool = plan.gamesCsv ? await joinedGames(staged, plan, parts) : null;
    const checkpoint = formatCheckpoint(plan, { ...joinedCounts(plan, parts), spool, logBytes: logs.bytes, looks: [] });
    const files = [...folder.listed().filter((name) => !isLogName(name)), ...logs.files];
    const run = markerText({ status: 'interrupted', partial: true, ...storedPlan(plan), files });
    staged.write(
      new Map([
        [CHECKPOINT_FILE, checkpoint],
        [RUN_FILE, run],
      ]),
    );
  });
  finishJoin(folder);
}

/** Only the last try of one that was excluded before counts. */
export function exclusionsAfter(early: Plan, late: Pick<Plan, 'strategies' | 'excluded'>): Exclusion[] {
  const tried = [...late.strategies.map(({ label }) => label), ...late.excluded.map(({ strategy }) => strategy)];
  return [...early.excluded.filter(({ strategy }) => !tried.includes(strategy)), ...late.excluded];
}

/** Moves in a joined run, if one stands whole. */
export function finishJoin(folder: Folder): void {
  const staged = folder.pathOf(JOINED_FOLDER);
  if (!isFile(join(staged, RUN_FILE))) return;
  // With this gone, they can never be joined twice.
  rmSync(folder.pathOf(join(LATE_FOLDER, RUN_FILE)), { force: true });
  const logs = readdirSync(staged, { recursive: true }).map(String).filter(isLogName);
  if (logs.length > 0) makeFolders(folder.pathOf('logs'));
  for (const name of [...logs, SPOOL_FILE, CHECKPOINT_FILE, RUN_FILE])
    if (isFile(join(staged, name))) folder.rename(join(JOINED_FOLDER, name), name);
  rmSync(folder.pathOf(LATE_FOLDER), { recursive: true });
}

/** For those that must never be joined, as when a new run replaces the one that they entered. */
export function dropLatecomers(folder: Folder): void {
  if ([LATE_FOLDER, JOINED_FOLDER].some((name) => folder.has(join(name, RUN_FILE))))
    rmSync(folder.pathOf(LATE_FOLDER), { recursive: true });
}

function joinedCounts(plan: Plan, parts: readonly Part[]): Pick<Checkpoint, 'tallies' | 'seconds' | 'timings'> {
  const tallies = plan.cells.map((cell, index) => {
    const [early, late] = parts.map(({ played, places }) => ({ tally: played.tallies[index], places }));
    return joinedTally(matchOf(cell, plan as PlayablePlan), early, late);
  });
  const timings = allStrategies(plan).map((_, strategy) => {
    const own = parts.flatMap(({ played, places }) => played.timings[places.indexOf(strategy)] ?? []);
    return { decisions: sum(own.map(({ decisions }) => decisions)), seconds: sum(own.map(({ seconds }) => seconds)) };
  });
  return { tallies, timings, seconds: sum(parts.map(({ played }) => played.seconds)) };
}

/** The number that a part's game has in the joined run, where a deal has more games. */
function gameAmongAll(game: number, players: number, { plan, places }: Part, all: Plan): number {
  const own = players * plan.strategies.length;
  return (Math.floor(game / own) * all.strategies.length + places[0]) * players + (game % own);
}

async function joinedGames(staged: Folder, plan: Plan, parts: readonly Part[]): Promise<SpoolState> {
  const spool = new GameSpool(staged);
  const files = parts.map(({ path }) => linesOf(join(path, GAMES_FILE), Infinity));
  for (const header of files) header.next();
  for (const [cell, { variant, players }] of plan.cells.entries()) {
    const start = `${csvFields(variant, players)},`;
    for (let deal = 0; deal < dealsFor(plan.games, players); deal++) {
      const rows = parts.flatMap((part, index) =>
        indexes(players ** 2 * part.plan.strategies.length).map(() => {
          const rest = String(files[index].next().value).slice(start.length);
          return start + rest.replace(/^\d+/, (game) => String(gameAmongAll(Number(game), players, part, plan)));
        }),
      );
      spool.append(cell, rows.join(''));
    }
  }
  for (const file of files) file.return();
  await spool.flush().finally(() => spool.close());
  return spool.state;
}

function joinedLogs(staged: Folder, plan: Plan, parts: readonly Part[]): LogFiles {
  const logs = new LogFiles(staged, plan, []);
  const append = (strategy: number, text: string): void => logs.append(logs.bytes.map(() => '').with(strategy, text));
  for (const part of parts) {
    for (const [own, name] of logNames(part.plan).entries()) {
      let text = '';
      for (const line of isFile(join(part.path, name))
        ? linesOf(join(part.path, name), part.played.logBytes[own] ?? 0)
        : []) {
        const { players } = plan.cells.find((cell) => line.startsWith(`${oneLine(cellName(cell))}, `)) ?? plan.cells[0];
        text += line.replace(/(?<=^(?!setup: ).*?game )\d+(?=: )/, (game) =>
          String(gameAmongAll(Number(game), players, part, plan)),
        );
        if (text.length < LOG_CHARACTERS) continue;
        append(part.places[own], text);
        text = '';
      }
      append(part.places[own], text);
    }
  }
  return logs;
}
