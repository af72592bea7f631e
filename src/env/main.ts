// The process that python/go_boom/env/ starts. Its first line of input has the options. It prints a line of JSON
// with the opponents' labels and, if it fails, one that says why.

import { createInterface } from 'node:readline';
import * as v from 'valibot';
import { MoveTimeoutSchema } from '../run/schemas.js';
import { loadRules } from '../run/variants.js';
import { InputError, RunError } from '../support/errors.js';
import { PACKAGE_VERSION } from '../support/paths.js';
import { formatWhole } from '../support/text.js';
import { withSession } from '../workers/session.js';
import envJob from './env-job.js';

/** Raise it here and in _server.py with any change to the requests or the replies. */
const PROTOCOL = 2;
const MAX_TABLES = 65_536;

const OptionsSchema = v.object({
  num_envs: v.message(
    v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MAX_TABLES)),
    `num_envs must be a whole number from 1 to ${formatWhole(MAX_TABLES)}.`,
  ),
  opponents: v.message(v.pipe(v.array(v.string()), v.nonEmpty()), 'opponents must be a strategy, or a list of them.'),
  players: v.message(v.pipe(v.number(), v.integer()), 'players must be a whole number.'),
  variant: v.string('variant must be text, such as "double-deck".'),
  move_timeout: v.message(MoveTimeoutSchema, 'move_timeout must be a number of seconds above 0, and at most a day.'),
  on_illegal: v.string(),
  requests: v.string(),
  replies: v.string(),
});

async function serve(line: string): Promise<void> {
  const given = JSON.parse(line);
  if (given.protocol !== PROTOCOL) {
    throw new RunError(`This go_boom does not fit go-boom ${PACKAGE_VERSION}. Install the one in its python folder.`);
  }
  const { success, issues, output: options } = v.safeParse(OptionsSchema, given);
  if (!success) throw new InputError(issues[0].message);
  const { num_envs: tables, players, variant, move_timeout: moveTimeout, requests, replies } = options;
  await withSession({ onNotice: console.error }, async (session) => {
    session.useWorkers({ workers: 1, moveTimeout });
    const rules = await loadRules(variant, players, session);
    const opponents = await session.load(options.opponents);
    const cast = { strategies: opponents, fields: [], variant, players };
    console.log(JSON.stringify({ labels: opponents.map(({ label }) => label) }));
    const losesIfIllegal = options.on_illegal === 'lose';
    await session.run(envJob, { tables, players, rules, opponents, losesIfIllegal, requests, replies }, cast);
  });
}

createInterface({ input: process.stdin })
  .once('line', async (line) => {
    await serve(line).catch(({ name, message, stack }: Error) => {
      const isExpected = ['InputError', 'RunError', 'StrategyError'].includes(name);
      console.log(JSON.stringify({ error: isExpected ? message : stack, isBadInput: name === 'InputError' }));
    });
    process.exit();
  })
  // Python is gone.
  .once('close', () => process.exit());
