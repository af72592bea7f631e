// Positions that people write down: a whole deal, or what one player knows.

import { sum } from '../stats/sums.js';
import { InputError } from '../support/errors.js';
import { counted } from '../support/text.js';
import { followsOf } from './card-rules.js';
import { type Card, DECK, formatCard, parseCard, rankOf, suitOf } from './cards.js';
import { Game, type Lacked, type Layout } from './game.js';
import type { Rng } from './random.js';
import { drawLimitOf, type Rules, type TableRules, tableRulesOf } from './rules.js';

/** `'10C AS QH'`, or the same as a list. */
export type CardsText = string | readonly string[];

/** A written position. With no `stockText` the stock is all other cards, shuffled; with one, they are out of play. */
export function parseLayout(
  { rules, players }: TableRules,
  handTexts: readonly CardsText[],
  stockText: CardsText | undefined,
  rng: Rng,
): Layout {
  if (handTexts.length !== players) {
    throw new InputError(`There are ${players} players but ${handTexts.length} hands. Give one hand for each.`);
  }
  const hands = handTexts.map(parseCards);
  const emptySeat = hands.findIndex((hand) => hand.length === 0);
  if (emptySeat >= 0) throw new InputError(`Seat ${emptySeat} has no cards, so the round would be over. Give it one.`);
  const stock = parseCards(stockText ?? '');
  const rest = cardsOtherThan([...hands.flat(), ...stock], rules);
  while (stockText === undefined && rest.length > 0) stock.push(...rest.splice(rng.below(rest.length), 1));
  if (rules.firstLead === 'stock' && stock.length === 0) {
    throw new InputError('With first-lead=stock the top card of the stock is turned up, but the stock is empty.');
  }
  return { hands, stock, outOfPlay: rest };
}

/** The rest of the decks, in ascending order. */
export function cardsOtherThan(named: readonly Card[], { decks }: Rules): Card[] {
  const copiesOf = (card: Card): number => named.filter((other) => other === card).length;
  for (const card of named) {
    if (copiesOf(card) <= decks) continue;
    const supply = decks === 1 ? 'one deck has only one' : 'two decks have only two';
    throw new InputError(`The position has ${formatCard(card)} ${copiesOf(card)} times, but ${supply}.`);
  }
  return DECK.flatMap((card): Card[] => new Array(decks - copiesOf(card)).fill(card));
}

export function splitCards(text: CardsText): string[] {
  return [text]
    .flat()
    .join(' ')
    .split(/[\s,]+/)
    .filter(Boolean);
}

export function parseCards(text: CardsText): Card[] {
  return splitCards(text).map(parseCard);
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
  /** The cards in the other hands and the stock, and any of earlier tricks that were forgotten. */
  readonly unseen: readonly Card[];
  readonly stockSize: number;
  // By seat.
  readonly handSizes: readonly number[];
  readonly lacked: readonly Lacked[];
  readonly totals: readonly number[];
}

export function forgottenIn({ unseen, handSizes, stockSize }: WrittenPosition): number {
  return unseen.length - sum(handSizes.slice(1)) - stockSize;
}

const leadOf = ({ turnedUp, turns }: WrittenPosition): Card | undefined => turnedUp ?? turns[0]?.card;

/** Where an unseen card must be: in another hand, since before this trick or drawn in it. */
interface HiddenCard {
  readonly seat: number;
  readonly isDrawn: boolean;
  allows(card: Card): boolean;
}

/** A deal as it stood before the trick. Throws if none fits, or seat 0 has no card to play. */
export function findLayout(position: WrittenPosition): Layout {
  const { hand, handSizes, turnedUp, turns, unseen } = position;
  checkFollowing(position);
  const hidden = hiddenCards(position);
  const holders = matchCards(hidden, unseen);
  const hands = handSizes.map((_, seat) => (seat === 0 ? [...hand] : []));
  const stock = turnedUp === undefined ? [] : [turnedUp];
  for (const { seat, card } of turns) if (card !== undefined) hands[seat].push(card);
  for (const place of hidden) (place.isDrawn ? stock : hands[place.seat]).push(unseen[holders.indexOf(place)]);
  const rest = unseen.filter((_, index) => !holders[index]);
  const forgotten = rest.splice(position.stockSize);
  return { hands, stock: [...stock, ...rest], forgotten, played: position.played };
}

export function gameAt({ rules, turnedUp, turns, totals, lacked }: WrittenPosition, layout: Layout): Game {
  // After the first trick, a turned-up lead changes nothing in the round.
  const rulesFromHere = turnedUp === undefined ? ({ ...rules, firstLead: 'player', leader: 'rotate' } as const) : rules;
  const game = new Game(tableRulesOf(rulesFromHere, totals.length)).start(totals);
  game.layOut(layout, turns[0]?.seat ?? 0);
  for (const { card } of turns) if (card !== undefined) game.play(card);
  game.tellLacked(lacked);
  return game;
}

const mayReshuffle = (position: WrittenPosition): boolean =>
  position.rules.reshuffles > 0 && position.played.length + forgottenIn(position) > 0;

function checkFollowing(position: WrittenPosition): void {
  const lead = leadOf(position);
  if (lead === undefined) return;
  const { rules, turns, turnedUp } = position;
  const follows = (card: Card): boolean => followsOf(card, lead, rules) !== 'never';
  const stray = turns
    .slice(turnedUp === undefined ? 1 : 0)
    .find(({ card }) => card !== undefined && !follows(card))?.card;
  const theLead = `the lead, ${formatCard(lead)}`;
  if (stray) throw new InputError(`${formatCard(stray)} cannot be in this trick: it may not follow ${theLead}.`);
  if (position.hand.some(follows)) return;
  const mustDraw = (position.stockSize > 0 || mayReshuffle(position)) && rules.maxDraws !== 0;
  throw new InputError(
    `You have no choice: none of your cards may follow ${theLead}, so you ${mustDraw ? 'draw' : 'pass'}.`,
  );
}

const isLacked = ({ suits, ranks }: Lacked, card: Card): boolean =>
  (((suits >> suitOf(card)) | (ranks >> rankOf(card))) & 1) === 1;

/** Seat by seat, so that the drawn ones are in the order of the stock. */
function hiddenCards(position: WrittenPosition): HiddenCard[] {
  const { rules, handSizes, lacked, turns } = position;
  const lead = leadOf(position) as Card;
  const draws = drawsOfPasses(position);
  return handSizes.flatMap((size, seat) => {
    const turn = turns.find((turn) => turn.seat === seat);
    const passed = turn !== undefined && turn.card === undefined;
    const hasLed = position.turnedUp === undefined && turn === turns[0];
    const isSecondChoice = !hasLed && turn?.card !== undefined && followsOf(turn.card, lead, rules) === 'second';
    return Array.from({ length: seat === 0 ? 0 : size }, (_, index): HiddenCard => {
      const isDrawn = index < draws[seat];
      const isMiss = passed && !(isDrawn && rules.draw === 'one');
      const isRuledOut = (card: Card): boolean =>
        isMiss ? followsOf(card, lead, rules) !== 'never' : isSecondChoice && followsOf(card, lead, rules) === 'first';
      return { seat, isDrawn, allows: (card) => !isLacked(lacked[seat], card) && !isRuledOut(card) };
    });
  });
}

/** By seat: the cards that it drew before it passed. Where that is open, the number that gives away least. */
function drawsOfPasses(position: WrittenPosition): number[] {
  const { rules, handSizes, turns, stockSize } = position;
  const limit = drawLimitOf(rules);
  const draws = handSizes.map(() => 0);
  for (const { seat } of turns.filter(({ card }) => card === undefined)) {
    const couldDraw = handSizes[seat] > limit;
    if (stockSize > 0 && !couldDraw) {
      const stock = `it would have ${counted(stockSize, 'card')}`;
      throw new InputError(`Seat ${seat} can have passed only on an empty stock, but ${stock}. Give --stock 0.`);
    }
    if (!couldDraw && mayReshuffle(position)) {
      const fix =
        'Set reshuffles to the number that the round has left, and give as --played only the cards out of play';
      throw new InputError(`Seat ${seat} would have reshuffled before it passed. ${fix}.`);
    }
    if (!couldDraw || (stockSize === 0 && rules.draw !== 'one' && !mayReshuffle(position))) break;
    draws[seat] = limit;
  }
  return draws;
}

/** By unseen card: where it is, if in a hand. Kuhn's augmenting paths. */
function matchCards(hidden: readonly HiddenCard[], unseen: readonly Card[]): (HiddenCard | undefined)[] {
  const holders: (HiddenCard | undefined)[] = unseen.map(() => undefined);
  const fill = (place: HiddenCard, tried: Set<number>): boolean =>
    unseen.some((card, index) => {
      if (tried.has(index) || !place.allows(card)) return false;
      const holder = holders[index];
      tried.add(index);
      if (holder && !fill(holder, tried)) return false;
      holders[index] = place;
      return true;
    });
  const unfilled = hidden.find((place) => !fill(place, new Set()));
  if (!unfilled) return holders;
  throw new InputError(
    `No world fits: too few unseen cards are left for seat ${unfilled.seat}, given --lacks and what this trick shows.`,
  );
}
