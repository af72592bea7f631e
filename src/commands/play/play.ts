// `go-boom play`, from what was typed to a table that is served until Ctrl-C.
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { MAX_PLAYERS } from '../../engine/constants.js';
import { MIN_PLAYERS } from '../../engine/rules.js';
import type { Spec } from '../../options/keys.js';
import { matchOf } from '../../run/batch.js';
import { cellName, type PlayablePlan } from '../../run/plan.js';
import { planExperiment } from '../../run/planning.js';
import { validateSpec } from '../../run/settings.js';
import { InputError } from '../../support/errors.js';
import { parseWhole } from '../../support/notation.js';
import { counted } from '../../support/text.js';
import { tableDocument } from '../../table/document.js';
import { settingOf } from '../../table/shown.js';
import { loadOptions } from '../../workers/describe-job.js';
import { withPool } from '../../workers/worker-pool.js';
import { loadJudge } from '../judge/load.js';
import { LOOPBACK, serveTable } from './server.js';
import { Sitting } from './sitting.js';

const USUAL_STRATEGY = 'champion';
const USUAL_TABLE = 4;

/** As typed. */
export interface PlayRequest extends Pick<Spec, 'seed' | 'move-timeout'> {
  readonly strategies: readonly string[];
  readonly players?: string;
  readonly variant?: string;
  readonly judge?: string;
  readonly port?: string;
}

export interface PlayListeners {
  notify(message: string): void;
  /** Gives the signal that ends the serving. */
  onServing(address: string): AbortSignal;
}

export async function playInBrowser(request: PlayRequest, { notify, onServing }: PlayListeners): Promise<void> {
  const port = parseWhole(request.port ?? '0', '--port', 0, 65_535);
  const plan = await planTable(request, notify);
  const { moveTimeout } = plan;
  const judge = await loadJudge(request.judge ?? USUAL_STRATEGY, moveTimeout, notify);
  const match = matchOf(plan.cells[0], plan);
  const page = tableDocument('Go Boom', { setting: settingOf(match, judge.label) });
  await withPool({ threads: 1, moveTimeout }, async (pool) => {
    const sitting = new Sitting(pool, match, judge);
    sitting.deal();
    // A fault before the first deal ends the command. After it, the user may want another game.
    await once(sitting, 'change');
    sitting.on('error', (error: Error) => notify(error.message));
    const server = await serveTable(sitting, page, port);
    notify(`The table is ready at the address below: ${cellName(match)}, seed ${match.seed}. Ctrl-C ends it.`);
    await once(onServing(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`), 'abort');
    server.close().closeAllConnections();
  });
}

function planTable(request: PlayRequest, notify: PlayListeners['notify']): Promise<PlayablePlan> {
  const { strategies, variant = 'standard', seed, 'move-timeout': timeout } = request;
  const listed = strategies.length > 0 ? strategies : [USUAL_STRATEGY];
  const experiment = validateSpec({ strategies: listed, variants: [variant], seed, 'move-timeout': timeout });
  const needed = experiment.strategies.length + 1;
  const usual = strategies.length > 0 ? needed : USUAL_TABLE;
  const players =
    request.players === undefined ? usual : parseWhole(request.players, '--players', MIN_PLAYERS, MAX_PLAYERS);
  if (players < needed) {
    const who = `You and ${counted(needed - 1, 'strategy', 'strategies')}`;
    throw new InputError(
      `${who} need ${needed} seats, but --players is ${players}. List fewer, or leave --players out.`,
    );
  }
  const settings = { ...experiment.settings, players: [players] };
  return planExperiment({ ...experiment, settings }, loadOptions(settings.moveTimeout, notify));
}
