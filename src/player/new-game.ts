import type { Card } from '../engine/cards.js';
import { NO_SEAT } from '../engine/constants.js';
import { Game } from '../engine/game.js';
import { playChecked } from '../engine/illegal.js';
import { type CardsText, parseLayout } from '../engine/position.js';
import { type Keys, keysOf, type Rng, Stream } from '../engine/random.js';
import { type Rules, seatingProblem, type TableRules, tableRulesOf } from '../engine/rules.js';
import { View } from '../engine/view.js';
import { InputError } from '../support/errors.js';
import { quoted } from '../support/text.js';
import { partOf, type Variant } from './variant.js';
import { MAX_FIRST_TOTAL, MAX_TOTAL } from './variant-rules.js';
import { joinVariant, parseVariant } from './variant-text.js';

export interface NewGameOptions {
  /** As on the command line, or in place of a file what it exports. Default: `standard`. */
  // biome-ignore lint/suspicious/noExplicitAny: it may have any parameters.
  readonly variant?: string | Variant<any>;
  /** Default: the number of `hands` or of `totals`, or 4. */
  readonly players?: number;
  /** The same seed and deal give the same cards as in a run. Default: `0`. */
  readonly seed?: string | number;
  /** Default: 0. */
  readonly deal?: number;
  /** The first round's hands by seat, such as `['10C AS', 'JC 2D']`. */
  readonly hands?: readonly CardsText[];
  /** Its stock, the top card first; cards not named are then out of play. Default: all other cards, shuffled. */
  readonly stock?: CardsText;
  /** By seat: the totals before the first round. Default: all 0. */
  readonly totals?: readonly number[];
  /** The seat that plays first in the first round. Default: as the rules say. */
  readonly leader?: number;
}

/** A game to step through. Like a `World`, it stops at each player who holds a legal card, even a single one. */
export interface SteppedGame {
  readonly turn: number;
  readonly over: boolean;
  readonly totals: number[];
  /** A stream of this game's own, to hand to strategies. It never changes the cards. */
  readonly rng: Rng;
  /** The view of the player to move. It follows the game as cards are played. */
  view(): View;
  play(card: Card): void;
  /** A game that goes on from here by itself, with the same cards to come and a copy of `rng`. */
  clone(): SteppedGame;
}

const OPTIONS = ['variant', 'players', 'seed', 'deal', 'hands', 'stock', 'totals', 'leader'];

export function newGame(options: NewGameOptions = {}): SteppedGame {
  const { variant = 'standard', seed = 0, deal = 0, hands, stock, totals, leader } = options;
  const unknown = Object.keys(options).find((name) => !OPTIONS.includes(name));
  if (unknown)
    throw new InputError(`newGame has no option ${quoted(unknown)}. Its options are: ${OPTIONS.join(', ')}.`);
  if (!isWhole(deal, Number.MAX_SAFE_INTEGER)) throw new InputError(`deal must be a whole number from 0, not ${deal}.`);
  if (hands !== undefined && !Array.isArray(hands)) {
    throw new InputError('hands must be a list with one hand for each seat.');
  }
  if (!hands && stock !== undefined) throw new InputError('A stock needs hands to go with it. Give both.');
  if (totals !== undefined && !Array.isArray(totals)) throw new InputError('totals must be a list of numbers.');
  const { table, keys } = prepare(variant, options.players ?? hands?.length ?? totals?.length ?? 4, String(seed));
  if (leader !== undefined && !isWhole(leader, table.players - 1)) {
    throw new InputError(`leader must be a seat from 0 to ${table.players - 1}, not ${leader}.`);
  }
  const game = new Game(table).start(totals && checkTotals(totals, table), keys.cards, deal);
  if (hands) game.layOut(parseLayout(table, hands, stock, new Stream().seed(keys.cards, deal)), leader);
  else game.deal(leader);
  return steppedGame(game, new Stream().seed(keys.strategies, deal));
}

/** Throws if a game of careless players has no end. A run of searchers would take minutes to find that out. */
export function checkGameEnds(rules: Rules, players: number): void {
  if (rules.rounds !== null || !(rules.boomBonus > 0 || rules.overrides?.total) || seatingProblem(rules, players))
    return;
  const dealt = new Game(tableRulesOf(rules, players)).start(undefined, keysOf('').cards, 0);
  dealt.deal();
  for (const game = steppedGame(dealt, new Stream()); !game.over; ) game.play(game.view().legal[0]);
}

function steppedGame(game: Game, rng: Stream): SteppedGame {
  const view = new View(game);
  rng.rules = game.table.rules;
  return {
    get turn() {
      return game.turn;
    },
    get over() {
      return game.isOver;
    },
    get totals() {
      return game.totals;
    },
    rng,
    view: () => view,
    play(card) {
      playChecked(game, card);
      if (game.winner === NO_SEAT) return;
      game.score();
      if (!game.isOver) game.deal();
    },
    clone() {
      const state = new Int32Array(4);
      rng.copyTo(state, 0);
      return steppedGame(game.clone(), new Stream().copyFrom(state, 0));
    },
  };
}

const isWhole = (value: number, most: number): boolean => Number.isInteger(value) && value >= 0 && value <= most;

export function checkTotals(totals: readonly number[], { rules, players }: TableRules): readonly number[] {
  if (totals.length !== players) {
    throw new InputError(`There are ${players} players but ${totals.length} totals. Give one total for each.`);
  }
  const most = rules.rounds === null ? rules.target - 1 : rules.overrides?.total ? MAX_FIRST_TOTAL : MAX_TOTAL;
  for (const total of totals) {
    if (isWhole(total, most)) continue;
    const reason = rules.rounds === null && total > most ? ` A total of ${rules.target} ends the game.` : '';
    throw new InputError(`A total must be a whole number from 0 to ${most}, not ${total}.${reason}`);
  }
  return totals;
}

let last: { id: string; variant: unknown; table: TableRules; keys: Keys } | undefined;

/** Keys take longer to make than a game takes to play, and self-play asks for the same ones again. */
function prepare(variant: string | Variant, players: number, seed: string): { table: TableRules; keys: Keys } {
  const id = JSON.stringify([players, seed]);
  if (last?.id !== id || last.variant !== variant) {
    const isSameTable = last?.variant === variant && last.table.players === players;
    last = { id, variant, table: last && isSameTable ? last.table : tableOf(variant, players), keys: keysOf(seed) };
  }
  return last;
}

function tableOf(variant: string | Variant, players: number): TableRules {
  if (typeof variant === 'string' ? /\.[cm]?[jt]s\b/.test(variant) : typeof variant?.name !== 'string') {
    throw new InputError(
      "newGame's variant is a name, or the default export of a variant's file. Import that, and pass it.",
    );
  }
  const joined = typeof variant === 'string' ? parseVariant(variant) : joinVariant([partOf(variant)], { settings: [] });
  const rules = joined.rulesAt(players);
  const problem = seatingProblem(rules, players);
  if (problem) throw new InputError(problem);
  return tableRulesOf(rules, players);
}
