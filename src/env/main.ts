// The process that python/go_boom/env/ starts. Its first line of input has the options. If it fails, it prints one JSON
// object that says why.
import { createInterface } from 'node:readline';
import * as v from 'valibot';
import { seatingProblem } from '../engine/rules.js';
import { parseVariant } from '../engine/variants.js';
import { type Fault, isLoadFault } from '../player/fault.js';
import { faultReport, unownedFaultText } from '../plugins/fault-text.js';
import { type LoadFailure, resolveStrategies } from '../plugins/resolve.js';
import type { StrategyRef } from '../plugins/strategy-ref.js';
import { cellName } from '../run/plan.js';
import { InputError, RunError } from '../support/errors.js';
import { PACKAGE_VERSION } from '../support/paths.js';
import { MoveTimeoutSchema } from '../support/schemas.js';
import { formatWhole } from '../support/text.js';
import { loadOptions } from '../workers/describe-job.js';
import { withPool } from '../workers/worker-pool.js';
import envJob from './env-job.js';

/** Raise it here and in _server.py with any change to the requests or the replies. */
const PROTOCOL = 1;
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
  const { rules } = parseVariant(variant);
  const problem = seatingProblem(rules, players);
  if (problem) throw new InputError(problem);

  function errorOf(fault: Fault, owner: Pick<LoadFailure, 'label' | 'source'> | undefined): Error {
    if (!owner) return new RunError(unownedFaultText(fault));
    const report = faultReport(fault, owner.label, owner.source, cellName({ variant, players }));
    return isLoadFault(fault) ? new InputError(report) : new RunError(report);
  }

  const resolved = await resolveStrategies(options.opponents, loadOptions(moveTimeout, console.error));
  const opponents = resolved.map((outcome): StrategyRef => {
    if ('fault' in outcome) throw errorOf(outcome.fault, outcome);
    return outcome;
  });
  const outcome = await withPool({ threads: 1, moveTimeout }, (pool) =>
    pool.run(envJob, { tables, players, rules, opponents, requests, replies }),
  );
  if ('fault' in outcome) throw errorOf(outcome.fault as Fault, opponents[(outcome.fault as Fault).strategy ?? -1]);
}

createInterface({ input: process.stdin })
  .once('line', async (line) => {
    await serve(line).catch(({ name, message, stack }: Error) => {
      const isExpected = name === 'InputError' || name === 'RunError';
      console.log(JSON.stringify({ error: isExpected ? message : stack, isBadInput: name === 'InputError' }));
    });
    process.exit();
  })
  // Python is gone.
  .once('close', () => process.exit());
