// Notes the cards that strategies play in a few games. Stored runs depend on these games and on the digest's form.

import { hash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Card } from '../engine/cards.js';
import { NO_CARD, NO_SEAT } from '../engine/constants.js';
import { Game } from '../engine/game.js';
import { keysOf, Stream } from '../engine/random.js';
import { type Rules, type TableRules, tableRulesOf } from '../engine/rules.js';
import { FaultError } from '../player/fault.js';
import { type Player, Seat } from '../player/seat.js';
import { hasHooks } from '../player/strategy.js';
import { withOwnInstances } from '../plugins/prepare.js';
import { isPlugin, type StrategyRef, UNREPEATABLE } from '../plugins/strategy-ref.js';
import { indexes } from '../support/lists.js';
import { defineJob } from '../workers/job.js';

export interface MovesRequest {
  readonly rules: Rules;
  readonly players: number;
  /** Each with its index. One that has `moves` makes as many again. */
  readonly strategies: readonly (readonly [index: number, strategy: StrategyRef])[];
}

const KEYS = keysOf('moves');
/** A new sample has as many moves as fit its share of the time, but no fewer than the least unless they are very slow. */
const MOVES = { least: 24, most: 1000, ofSlow: 4 };
const ALL_MS = 30;
const SLOW_MS = 500;

export default defineJob<MovesRequest, (string | undefined)[]>(
  import.meta.url,
  async (request, { heartbeat, retireWith }) => {
    const table = tableRulesOf(request.rules, request.players);
    const noted: (string | undefined)[] = [];
    for (const [index, strategy] of request.strategies) {
      async function movesOf(next: () => Promise<Player>): Promise<string> {
        const games = sample(await next(), table, strategy.moves, ALL_MS / request.strategies.length);
        if (isPlugin(strategy) && !playsAgain(await next(), table, games)) return UNREPEATABLE;
        return `${games.flat().length}:${hash('sha256', games.join(' ')).slice(0, 16)}`;
      }
      try {
        noted.push(await withOwnInstances(strategy, index, heartbeat, movesOf));
      } catch (error) {
        // Whoever plays it next meets the same fault, and reports it.
        if (!(error instanceof FaultError)) throw error;
        noted.push(undefined);
      }
    }
    // Nothing that these instances left running may reach the games that count.
    return request.strategies.some(([, strategy]) => isPlugin(strategy)) ? retireWith(noted) : noted;
  },
);

function sample(player: Player, table: TableRules, earlier: string | undefined, milliseconds: number): Card[][] {
  const start = performance.now();
  let count = 0;
  let isOver = false;
  function isEnough(): boolean {
    const elapsed = performance.now() - start;
    const wanted = elapsed > SLOW_MS ? MOVES.ofSlow : elapsed > milliseconds ? MOVES.least : MOVES.most;
    isOver = ++count >= (earlier ? Number.parseInt(earlier, 10) : wanted);
    return isOver;
  }
  const games: Card[][] = [];
  // A fault ends the sample, and so do rules that leave no choice.
  do games.push(play(player, table, games.length, isEnough));
  while (!isOver && games.at(-1)?.at(-1));
  return games;
}

/** In another order, to show what is carried from game to game. Hooks may be what clears that, so then in the same. */
function playsAgain(player: Player, table: TableRules, games: readonly Card[][]): boolean {
  const whole = indexes(games.length - 1);
  // A busy machine may have had time for only part of one game, so part of another comes first.
  if (whole.length === 0 && !hasHooks(player.strategy)) play(player, table, 1, (made) => made >= games[0].length);
  return [...(hasHooks(player.strategy) ? whole : whole.reverse()), whole.length].every((number) =>
    isDeepStrictEqual(
      games[number],
      play(player, table, number, (made) => made >= games[number].length),
    ),
  );
}

/** With the strategy in every seat. No hook is called, since one may write down games as if they counted. */
function play(player: Player, table: TableRules, number: number, isEnough: (made: number) => boolean): Card[] {
  const { rules, players } = table;
  const game = new Game(table).start([], KEYS.cards, number);
  const cards: Card[] = [];
  try {
    const rngOf = (seat: number): Stream => new Stream().seed(KEYS.strategies, number, 0, seat);
    const seats = indexes(players).map((seat) => new Seat(player, { game: number, seat, rules, rng: rngOf(seat) }));
    for (; !game.isOver; game.score()) {
      player.heartbeat.rest();
      game.deal();
      for (game.playToChoice(NO_CARD); game.winner === NO_SEAT; game.playToChoice(cards[cards.length - 1])) {
        if (isEnough(cards.push(seats[game.turn].choose(game)))) return cards;
      }
    }
    return cards;
  } catch (error) {
    if (!(error instanceof FaultError)) throw error;
    return [...cards, NO_CARD];
  }
}
