// Serves an environment of python/go_boom/env/ over two named pipes, until it is told to close.
import { closeSync, openSync, readSync, writeSync } from 'node:fs';
import { DECK } from '../../engine/cards.js';
import * as constants from '../../engine/constants.js';
import * as module from '../../engine/module.js';
import { type Rules, tableRulesOf } from '../../engine/rules.js';
import type { Heartbeat } from '../../player/heartbeat.js';
import { letPluginsFinish, prepare } from '../../plugins/prepare.js';
import type { StrategyRef } from '../../plugins/strategy-ref.js';
import { defineJob } from '../../pool/supervisor/job.js';
import { LearnerTable } from './learner-table.js';
import { PausedRound } from './paused-round.js';

const { OBSERVATION_BYTES } = constants;
const { engine } = module;

export interface EnvRequest {
  readonly tables: number;
  readonly players: number;
  readonly rules: Rules;
  readonly opponents: readonly StrategyRef[];
  /** The paths of the pipes. */
  readonly requests: string;
  readonly replies: string;
}

/** A request is two 32-bit words, its kind and its length, and then so many bytes. */
enum Kind {
  close,
  /** JSON: for each table a seed, null for its next game, or false to leave it as it is. */
  reset,
  /** A byte for each table: an index into DECK. */
  step,
}

/** A reply has a row of these 64-bit floats for each table, and after those rows an observation for each. */
enum Column {
  isOver,
  wasIllegal,
  /** Gained since the last reply. */
  margin,
  win,
  loss,
  seat,
  /** One for each seat. */
  totals,
}

/** A plugin's timers and streams need the event loop now and then. */
const REQUESTS_PER_TURN = 256;
const CACHE_LINE = 64;

export default defineJob<EnvRequest, object>(import.meta.url, async (request, { heartbeat }) => {
  const tables = await openTables(request, heartbeat);
  const [requests, replies] = [openSync(request.requests, 'r'), openSync(request.replies, 'w')];
  const head = new Uint32Array(2);
  try {
    // The first reply says only that all is ready.
    for (let served = 1; ; served++) {
      heartbeat.waiting = true;
      for (let start = 0; start < tables.reply.length; ) start += writeSync(replies, tables.reply, start);
      if (!fill(new Uint8Array(head.buffer), requests) || head[0] === Kind.close) return {};
      const body = Buffer.allocUnsafe(head[1]);
      if (!fill(body, requests)) return {};
      heartbeat.rest();
      heartbeat.waiting = false;
      if (head[0] === Kind.step) tables.step(body);
      else tables.reset(JSON.parse(body.toString()));
      if (served % REQUESTS_PER_TURN === 0) await letPluginsFinish();
    }
  } finally {
    heartbeat.waiting = false;
    for (const descriptor of [requests, replies]) closeSync(descriptor);
  }
});

/** False if the pipe closes first. */
function fill(bytes: Uint8Array, descriptor: number): boolean {
  for (let start = 0, count = 0; start < bytes.length; start += count) {
    count = readSync(descriptor, bytes, start, bytes.length - start, null);
    if (count === 0) return false;
  }
  return true;
}

async function openTables(request: EnvRequest, heartbeat: Heartbeat): Promise<Tables> {
  const { tables: count, players, rules } = request;
  const table = tableRulesOf(rules, players);
  const rowBytes = Float64Array.BYTES_PER_ELEMENT * (Column.totals + players);
  const room = module.startWithRoom((bytes) => count * (bytes + CACHE_LINE + rowBytes + OBSERVATION_BYTES));
  const roundBytes = Math.ceil(engine.ROUND_BYTES / CACHE_LINE) * CACHE_LINE;
  const strategies = await prepare(request.opponents, heartbeat);
  const tables = Array.from(
    { length: count },
    (_, index) => new LearnerTable(new PausedRound(table, room + index * roundBytes), index, strategies, heartbeat),
  );
  return new Tables(tables, room + count * roundBytes, Column.totals + players);
}

/** Keeps the reply up to date, in the engine's memory. */
class Tables {
  readonly reply: Uint8Array;
  private readonly rows: Float64Array;
  private readonly observations: module.Address;
  /** By table: the margin that has been told. */
  private readonly margins: Float64Array;

  constructor(
    private readonly tables: readonly LearnerTable[],
    address: module.Address,
    private readonly columns: number,
  ) {
    this.rows = new Float64Array(engine.bytes.buffer, address, tables.length * columns);
    this.observations = address + this.rows.byteLength;
    this.reply = engine.bytes.subarray(address, this.observations + tables.length * OBSERVATION_BYTES);
    this.margins = new Float64Array(tables.length);
  }

  reset(seeds: readonly (string | null | false)[]): void {
    for (const [index, seed] of seeds.entries()) {
      if (typeof seed === 'string') this.tables[index].seed(seed);
      if (seed !== false) this.startGame(index);
    }
  }

  /** A table whose game is over starts its next, whatever the action. */
  step(actions: Uint8Array): void {
    for (let index = 0; index < actions.length; index++) {
      const table = this.tables[index];
      if (table.isOver) {
        this.startGame(index);
        continue;
      }
      const card = DECK[actions[index]];
      const isLegal = table.round.isLegal(card);
      table.play(isLegal ? card : table.round.legalAt(0));
      const { margin } = table;
      this.write(index, !isLegal, margin - this.margins[index]);
      this.margins[index] = margin;
    }
  }

  private startGame(index: number): void {
    this.tables[index].startGame();
    this.margins[index] = 0;
    this.write(index, false, 0);
  }

  private write(index: number, wasIllegal: boolean, margin: number): void {
    const { rows } = this;
    const table = this.tables[index];
    const { isOver, seat, totals } = table;
    const end = isOver ? table.endFor(seat) : undefined;
    const row = index * this.columns;
    rows[row + Column.isOver] = +isOver;
    rows[row + Column.wasIllegal] = +wasIllegal;
    rows[row + Column.margin] = margin;
    rows[row + Column.win] = end?.win ?? 0;
    rows[row + Column.loss] = end?.loss ?? 0;
    rows[row + Column.seat] = seat;
    for (let other = 0; other < totals.length; other++) rows[row + Column.totals + other] = totals[other];
    const observation = this.observations + index * OBSERVATION_BYTES;
    if (isOver) engine.bytes.fill(0, observation, observation + OBSERVATION_BYTES);
    else engine.writeObservation(table.round.at, observation);
  }
}
