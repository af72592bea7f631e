import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { MAX_PLAYERS } from '../../engine/constants.js';
import { cellName, MIN_PLAYERS } from '../../engine/rules.js';
import { anyText, toggle, whole } from '../../options/option.js';
import { OPTIONS } from '../../options/table.js';
import { matchOf } from '../../run/batch.js';
import { planExperiment } from '../../run/planning.js';
import { experimentOf } from '../../run/settings.js';
import { InputError } from '../../support/errors.js';
import { unlessAborted } from '../../support/stopping.js';
import { counted } from '../../support/text.js';
import { tableDocument } from '../../table/document.js';
import { settingOf } from '../../table/shown.js';
import { defineCommand, EXIT } from '../command.js';
import { LOOPBACK, serveTable } from './server.js';
import { Sitting } from './sitting.js';

const USUAL_STRATEGY = 'champion';
const USUAL_TABLE = 4;

export default defineCommand({
  group: 'Play yourself',
  summary: 'Play against strategies yourself, in a browser',
  operands: '[STRATEGY...]',
  options: {
    players: whole(
      'Seats, yours included. Default: one for you and one for each strategy; with none listed, 4.',
      MIN_PLAYERS,
      MAX_PLAYERS,
    ),
    variant: { ...anyText('The rules: NAME[+NAME] or a path, then optional :OPTION=VALUE,...'), default: 'standard' },
    seed: anyText('Any text. The same seed gives the same cards. Default: a new one.'),
    judge: { ...anyText('The strategy that reviews your moves. A hint names its card too.'), default: 'champion' },
    port: whole('The port on 127.0.0.1. Default: a free one.', 0, 65_535),
    noOpen: toggle('Only print the address; do not open a browser.'),
    moveTimeout: OPTIONS.moveTimeout,
  },
  examples: [
    ['go-boom play', 'Sit down against three champions'],
    ['go-boom play my-bot --variant single-round', 'Play one round against your own strategy'],
  ],
  async run({ operands, options, spec, session, print }) {
    // One thread holds the game.
    const experiment = experimentOf({
      ...spec,
      strategies: operands.length > 0 ? operands : USUAL_STRATEGY,
      variants: options.variant,
      workers: '1',
    });
    const needed = experiment.strategies.length + 1;
    const players = options.players ?? (operands.length > 0 ? needed : USUAL_TABLE);
    if (players < needed) {
      const who = `You and ${counted(needed - 1, 'strategy', 'strategies')}`;
      throw new InputError(
        `${who} need ${needed} seats, but --players is ${players}. List fewer, or leave --players out.`,
      );
    }
    const plan = await planExperiment(
      { ...experiment, settings: { ...experiment.settings, players: [players] } },
      session,
    );
    const judge = await session.loadJudge(options.judge);
    const match = { ...matchOf(plan.cells[0], plan), judge };
    const sitting = new Sitting(session, match);
    sitting.deal();
    // A fault before the first deal ends the command. After it, the user may want another game.
    await unlessAborted(once(sitting, 'dealt'), session.signal);
    sitting.on('error', (error: Error) => session.notify(error.message));
    const server = await serveTable(
      sitting,
      tableDocument('Go Boom', { setting: settingOf(match, judge.label) }),
      options.port ?? 0,
    );
    session.notify(`The table is ready at the address below: ${cellName(match)}, seed ${match.seed}. Ctrl-C ends it.`);
    const address = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
    await print(`${address}\n`);
    if (!options.noOpen)
      import('open')
        .then(({ default: open }) => open(address))
        .catch(() => session.notify('Open that address in a browser.'));
    if (!session.signal.aborted) await once(session.signal, 'abort');
    server.close().closeAllConnections();
    return { text: () => '', status: EXIT.interrupted };
  },
});
