import { SUIT_MASKS, WHOLE_SUIT } from './card-set.js';
import { CARD_LIMIT, cardOf, DECK, pointsOf, SUITS, strengthOf, suitOf } from './cards.js';
import { cardCount, MAX_CARDS, type Rules } from './rules.js';

/** The rules at one table size, as numbers to look up. The engine and the kernel both play from these. */
export interface RuleTables {
  readonly rules: Rules;
  readonly players: number;
  readonly cards: number;
  readonly maxDraws: number;
  readonly rankAlwaysLegal: boolean;
  /** A mask of ranks: a player who holds one of them in the led suit must follow suit. All, or none. */
  readonly bindingRanks: number;
  readonly winnerCollects: boolean;
  /** At `64 * ledSuit + card`: how high the card is in the trick, 0 if it cannot win. */
  readonly power: Uint8Array;
  /** At `mask >> 2`: the points of one suit's cards. */
  readonly suitPoints: Uint8Array;
}

/** Words that came from another thread are compared letter by letter; once used as a key, V8 compares their address. */
function frozenCopy(rules: Rules): Rules {
  const intern = (value: unknown): unknown => (typeof value === 'string' ? Object.keys({ [value]: 0 })[0] : value);
  const entries = Object.entries(rules).map(([key, value]) => [key, intern(value)]);
  return Object.freeze(Object.fromEntries(entries));
}

export function tablesOf(rules: Rules, players: number): RuleTables {
  const power = new Uint8Array(SUITS * CARD_LIMIT);
  for (const card of DECK) power[suitOf(card) * CARD_LIMIT + card] = strengthOf(card, rules);
  const suitPoints = new Uint8Array(SUIT_MASKS);
  for (let index = 1; index < SUIT_MASKS; index++) {
    const highest = 31 - Math.clz32(index);
    suitPoints[index] = suitPoints[index ^ (1 << highest)] + pointsOf(cardOf(0, highest + 2), rules);
  }
  return {
    rules: frozenCopy(rules),
    players,
    cards: cardCount(rules),
    maxDraws: rules.maxDraws === 'unlimited' ? MAX_CARDS : rules.maxDraws,
    rankAlwaysLegal: rules.follow === 'suit-or-rank',
    bindingRanks: rules.follow === 'suit-first' ? WHOLE_SUIT : 0,
    winnerCollects: rules.scoring === 'collect',
    power,
    suitPoints,
  };
}
