// Serves an environment of python/go_boom/env/ over two named pipes, until it is told to close.
import { closeSync, existsSync, openSync, readSync, writeSync } from 'node:fs';
import { type Rules, tableRulesOf } from '../engine/rules.js';
import type { Heartbeat } from '../player/heartbeat.js';
import { letPluginsFinish, prepare } from '../plugins/prepare.js';
import type { StrategyRef } from '../plugins/strategy-ref.js';
import { RunError } from '../support/errors.js';
import { defineJob } from '../workers/job.js';
import { Opponents } from './learner-table.js';
import { Tables } from './tables.js';

export interface EnvRequest {
  readonly tables: number;
  readonly players: number;
  readonly rules: Rules;
  readonly opponents: readonly StrategyRef[];
  readonly losesIfIllegal: boolean;
  /** The paths of the pipes. */
  readonly requests: string;
  readonly replies: string;
}

/** A request is two 32-bit words, its kind and its length, and then so many bytes. */
enum Kind {
  close,
  /** JSON: a `Reset` for each table. */
  reset,
  /** A byte for each table: an index into DECK. */
  step,
}

/** A plugin's timers and streams need the event loop now and then. */
const REQUESTS_PER_TURN = 256;

export default defineJob<EnvRequest, object>(import.meta.url, async (request, { heartbeat }) => {
  // The pool tries a job again after a crash, but Python has removed the pipes' names by then.
  if (!existsSync(request.requests)) throw new RunError('Node crashed while an opponent was playing.');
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
  const table = tableRulesOf(request.rules, request.players);
  const opponents = new Opponents(table.rules);
  const tables = new Tables(request.tables, table, opponents, heartbeat, request.losesIfIllegal);
  opponents.players = await prepare(request.opponents, heartbeat);
  return tables;
}
