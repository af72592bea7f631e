// A position as one player knows it, read from what they typed.
import { type Card, formatCard, parseCard, parseSuit, rankOf, suitOf } from '../../engine/cards.js';
import { MAX_CARDS } from '../../engine/constants.js';
import { type Rules, seatingProblem } from '../../engine/rules.js';
import { parseVariant } from '../../engine/variants.js';
import { cardsOtherThan, parseCards, splitCards } from '../../engine/written-deal.js';
import { checkTotals } from '../../player/new-game.js';
import { InputError } from '../../support/errors.js';
import { parseWhole, splitList } from '../../support/notation.js';
import { counted, quoted } from '../../support/text.js';

export interface PositionText {
  readonly hand?: string;
  readonly trick?: string;
  readonly others?: string;
  readonly played?: string;
  readonly lacks?: readonly string[];
  readonly totals?: string;
  readonly variant?: string;
}

/** Seat 0 is to move. */
export interface WrittenPosition {
  readonly rules: Rules;
  readonly hand: readonly Card[];
  /** The first trick's lead, where the rules take that from the stock. */
  readonly turnedUp: Card | undefined;
  /** The turns of this trick so far, which are those of the last seats. A pass has no card. */
  readonly turns: readonly { readonly seat: number; readonly card: Card | undefined }[];
  /** The cards of earlier tricks. */
  readonly played: readonly Card[];
  /** The cards in the other hands and the stock. */
  readonly unseen: readonly Card[];
  readonly stockSize: number;
  // By seat.
  readonly handSizes: readonly number[];
  /** A bit for each suit. */
  readonly lackedSuits: readonly number[];
  readonly totals: readonly number[];
}

export const leadOf = ({ turnedUp, turns }: WrittenPosition): Card | undefined => turnedUp ?? turns[0]?.card;

export const matches = (card: Card, lead: Card): boolean =>
  suitOf(card) === suitOf(lead) || rankOf(card) === rankOf(lead);

export function parsePosition(text: PositionText): WrittenPosition {
  const { rules } = parseVariant(text.variant ?? 'standard');
  const hand = parseCards(text.hand ?? '');
  if (hand.length === 0) throw new InputError('Give your cards, as in --hand "KH 4H 9S 2C".');
  if (!text.others?.trim())
    throw new InputError("Give the other hands' sizes, clockwise from you, as in --others 3,5.");
  const others = splitList(text.others).map((size) => parseWhole(size, 'Each size in --others', 1, MAX_CARDS));
  const players = others.length + 1;
  const problem = seatingProblem(rules, players);
  if (problem) throw new InputError(problem);

  const played = parseCards(text.played ?? '');
  const trick = splitCards(text.trick ?? '').map((word) => (/^[-–—]$/.test(word) ? undefined : parseCard(word)));
  if (trick.length > 0 && trick[0] === undefined) throw new InputError('A trick starts with a card, not with a pass.');
  const unseen = cardsOtherThan([...hand, ...played, ...trick.filter((card) => card !== undefined)], rules);
  const turnedUp = rules.firstLead === 'stock' && played.length === 0 ? trick.shift() : undefined;
  if (trick.length >= players) {
    const turns = counted(trick.length, 'turn');
    throw new InputError(`--trick has ${turns} before yours, but --others has ${counted(others.length, 'player')}.`);
  }
  const held = others.reduce((sum, size) => sum + size);
  if (held > unseen.length) {
    throw new InputError(
      `The other hands have ${held} cards, but only ${unseen.length} are left that you did not name.`,
    );
  }
  const totals = text.totals === undefined ? new Array(players).fill(0) : parseTotals(text.totals);
  const position: WrittenPosition = {
    rules,
    hand,
    turnedUp,
    turns: trick.map((card, index) => ({ seat: players - trick.length + index, card })),
    played,
    unseen,
    stockSize: unseen.length - held,
    handSizes: [hand.length, ...others],
    lackedSuits: parseLacks(text.lacks ?? [], players),
    totals: checkTotals(totals, { rules, players }),
  };
  checkFollowing(position);
  return position;
}

const parseTotals = (text: string): number[] =>
  splitList(text).map((total) => parseWhole(total, 'Each total in --totals', 0, Number.MAX_SAFE_INTEGER));

function parseLacks(texts: readonly string[], players: number): number[] {
  const suitsBySeat = new Array(players).fill(0);
  for (const text of splitCards(texts.map((text) => text.replace(/\s*:\s*/g, ':')))) {
    const [seat, suit, ...rest] = text.split(':');
    if (suit === undefined || rest.length > 0) {
      throw new InputError(`Cannot read --lacks ${quoted(text)}. Write SEAT:SUIT for each, as in 1:H.`);
    }
    suitsBySeat[parseWhole(seat, 'The seat in --lacks (you are seat 0)', 1, players - 1)] |= 1 << parseSuit(suit);
  }
  return suitsBySeat;
}

function checkFollowing(position: WrittenPosition): void {
  const lead = leadOf(position);
  if (lead === undefined) return;
  const stray = position.turns.find(({ card }) => card !== undefined && !matches(card, lead))?.card;
  const neither = `the suit or the rank of the lead, ${formatCard(lead)}`;
  if (stray) throw new InputError(`${formatCard(stray)} cannot be in this trick: it does not have ${neither}.`);
  if (position.hand.some((card) => matches(card, lead))) return;
  const mustDraw = position.stockSize > 0 && position.rules.maxDraws !== 0;
  throw new InputError(`You have no choice: none of your cards has ${neither}, so you ${mustDraw ? 'draw' : 'pass'}.`);
}
