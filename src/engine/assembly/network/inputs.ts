// What a trained network sees. Of the hands it reads only that of the seat to move.
// Weights fit these inputs and no others, so any change here needs a new format of the weights file.

import { ACE, SUITS } from '../../constants';
import { CARD_INPUTS, SITUATION_INPUTS, SUIT_INPUTS } from '../../network-shape';
import {
  ALL_CARDS,
  Card,
  CardSet,
  EACH_SUIT,
  Hand,
  lowestOf,
  rankSetOf,
  setOf,
  sizeOf,
  suitOf,
  suitSetOf,
  WHOLE_SUIT,
  withoutLowest,
} from '../cards';
import { Numbers } from '../memory';
import { drawsLeftOf } from '../reshuffle';
import { Round, seatsAfter, stockSizeOf, wouldTop } from '../round';
import {
  cardsAbove,
  decks,
  maxDraws,
  players,
  playsDrawnCard,
  pointsIn,
  pointsOf,
  rankAlwaysLegal,
  rulesOf,
  seatOfClaim,
  strengthOf,
  strengthsAgainst,
  winnerCollects,
} from '../rules';
import { Opponent, opponentAt, studyOpponents, unseen } from './opponents';
import { ENDINGS, endingBends, pointValues, weighOpponents, weighStakes } from './stakes';
import { clear } from './units';

// Opponents fill three positions: the next seat, the one before the mover, and a blend of all between those two.
// So one shape serves every table. Each list of inputs ends with a stretch for each position.
const POSITIONS = 3;
const SITUATION_STRETCH = 18;
const SUIT_STRETCH = 12;
const CARD_STRETCH = 2;
/** An input for each strength that a card can have, and two to spare. */
const BY_STRENGTH = 16;

const hand = changetype<Hand>(memory.data(offsetof<Hand>(), 16));
const rest = changetype<Hand>(memory.data(offsetof<Hand>(), 16));
/** The unseen cards that the hand could not follow. */
let exposed: CardSet = 0;
/** The cards that would be taking the trick. */
let aboveBest: CardSet = 0;
let middleThreat: f32 = 0;

// Inputs are added in order from `next` on, each times `share`.
let next = changetype<Numbers<f32>>(0);
let share: f32 = 1;

function startAt(inputs: Numbers<f32>, length: i32): void {
  clear(inputs, length);
  next = inputs;
  share = 1;
}

/** Moves to an opponent's stretch of the inputs that end at `end`. */
function startOpponent(step: i32, end: Numbers<f32>, stretch: i32): Opponent {
  const position = step === 1 ? 0 : step === players - 1 ? 1 : 2;
  next = end.from((position - POSITIONS) * stretch);
  share = position === 2 ? opponentAt(step).threat / middleThreat : 1;
  return opponentAt(step);
}

function put(value: f32): void {
  next[0] += share * value;
  next = next.from(1);
}

function putCount(count: i32, scale: f32): void {
  put(<f32>count * scale);
}

function putFlag(flag: bool): void {
  put(<f32>i32(flag));
}

/** One of eight inputs, the last for eight cards or more; then the size itself. */
function putHandSize(size: i32): void {
  next[min(size, 8) - 1] += share;
  next = next.from(8);
  putCount(min(size, 24), 0.125);
}

/** Adds `value` for each of the suit's cards among `cards`, at its strength. */
function addByStrength(inputs: Numbers<f32>, cards: CardSet, suit: i32, value: f32): void {
  const ranks = <i32>((cards >> (16 * suit)) & WHOLE_SUIT);
  const strengths = i32x4.splat((ranks & ~(1 << ACE)) | ((ranks >> ACE) << strengthOf(ACE)));
  for (let first = 0; first < BY_STRENGTH; first += 4) {
    const isIn = i32x4.ne(v128.and(strengths, i32x4.shl(i32x4(1, 2, 4, 8), first)), i32x4.splat(0));
    inputs.setVectorAt(first, f32x4.add(inputs.vectorAt(first), v128.and(f32x4.splat(value), isIn)));
  }
}

function putCards(cards: Hand, suit: i32): void {
  addByStrength(next, cards.cards, suit, 1);
  if (decks > 1) addByStrength(next, cards.twins, suit, 0.5);
  next = next.from(BY_STRENGTH);
}

/** As if there were one deck. */
function countUnseen(cards: CardSet): f32 {
  return <f32>unseen.count(cards) * select<f32>(0.5, 1, decks > 1);
}

function pointsAmong(cards: Hand, among: CardSet): i32 {
  return pointsOf(cards.cards & among) + (decks > 1 ? pointsOf(cards.twins & among) : 0);
}

function ranksOf(cards: CardSet): CardSet {
  return ((cards | (cards >> 16) | (cards >> 32) | (cards >> 48)) & WHOLE_SUIT) * EACH_SUIT;
}

function suitsOf(cards: CardSet): CardSet {
  // Adding a full suit carries into a suit's top bit exactly when the suit is held.
  return (((cards + ALL_CARDS) >> 15) & EACH_SUIT) * WHOLE_SUIT;
}

function exposedBy(cards: CardSet): CardSet {
  let leads = ALL_CARDS;
  for (let left = cards; left; left = withoutLowest(left)) leads &= ~rulesOf(lowestOf(left)).answers;
  return leads;
}

/** The cards that beat `card` when it is led. */
function higherThan(card: Card): CardSet {
  return rulesOf(card).higher;
}

/** The cards that beat all of `cards`. */
function aboveAll(cards: CardSet): CardSet {
  let above = ALL_CARDS;
  for (let left = cards; left; left = withoutLowest(left)) above &= higherThan(lowestOf(left));
  return above;
}

/** The cards that beat any of them. */
function aboveAny(cards: CardSet): CardSet {
  let above: CardSet = 0;
  for (let left = cards; left; left = withoutLowest(left)) above |= higherThan(lowestOf(left));
  return above;
}

/** Writes the inputs of the situation, and those of each suit. It prepares for `describeLegalCard`. */
export function describePosition(round: Round, situation: Numbers<f32>, suits: Numbers<f32>, suitStride: i32): void {
  hand.set(round.hands[round.turn].cards, round.hands[round.turn].twins);
  exposed = exposedBy(hand.cards);
  aboveBest = cardsAbove(strengthsAgainst(round.lead), round.best >> 4);
  studyOpponents(round);
  weighStakes(round, round.turn);
  weighOpponents(round, round.turn);
  middleThreat = 0;
  for (let step = 2; step < players - 1; step++) middleThreat += opponentAt(step).threat;
  describeTable(round, situation);
  for (let suit = 0; suit < SUITS; suit++) describeOwnSuit(round, suit, suits.from(suit * suitStride));
  for (let step = 1; step < players; step++) describeOpponent(round, step, situation, suits, suitStride);
}

function describeTable(round: Round, inputs: Numbers<f32>): void {
  const stock = stockSizeOf(round);
  startAt(inputs, SITUATION_INPUTS);
  put(1);
  putHandSize(hand.size);
  putCount(stock, 0.025);
  putFlag(drawsLeftOf(round) === 0);
  putCount(max(0, 8 - stock), 0.125);
  putFlag(!round.lead);
  putCount(min(pointsIn(hand), 200), 0.02);
  putCount(sizeOf(ranksOf(hand.cards)), 1.0 / 28);
  put((2 * countUnseen(exposed)) / countUnseen(ALL_CARDS));
  putCount(sizeOf(suitsOf(hand.cards)), 1.0 / 52);
  putCount(max(0, seatsAfter(round) - 3), 0.25);
  // Each of these is 0 under the standard rules with up to four players.
  putCount(max(0, players - 4), 0.25);
  putFlag(decks > 1);
  putFlag(rankAlwaysLegal);
  putFlag(winnerCollects);
  putFlag(!playsDrawnCard);
  putCount(max(0, 8 - maxDraws), 0.125);
  putCount(pointsOf(setOf(ACE)) - 1, 0.05);
  for (let ending = 0; ending < ENDINGS; ending++) put(endingBends[ending]);
}

function describeOwnSuit(round: Round, suit: i32, inputs: Numbers<f32>): void {
  const cards = suitSetOf(16 * suit);
  const held = hand.cards & cards;
  const length = hand.count(cards);
  const isLed = round.lead !== 0 && suitOf(round.lead) === suit;
  // As the others see this hand.
  const places = <i32>(round.knowledge.suitPlaces[round.turn] >> (8 * suit)) & 0xff;
  startAt(inputs, SUIT_INPUTS);
  putCards(hand, suit);
  putCards(round.knowledge.played, suit);
  // `describeOpponent` adds the ranks that are ruled out.
  next = next.from(BY_STRENGTH);
  putFlag(isLed);
  putCount(min(length, 8), 0.25);
  putFlag(length === 0);
  putFlag(length === 1);
  putFlag(length === 2);
  put(countUnseen(cards) * (1.0 / 13));
  putCount(pointsAmong(hand, cards), 0.05);
  put(countUnseen(exposed & cards) * (1.0 / 6));
  putFlag(places === 0);
  put(1 - <f32>places / <f32>hand.size);
  putCount(select(min(<i32>round.best >> 4, ACE + 1), 0, isLed), 1.0 / 14);
  put(held ? countUnseen(aboveAll(held)) * (1.0 / 6) : 0);
  put(countUnseen(cards & ~ranksOf(hand.cards & ~cards)) * (1.0 / 6));
  putFlag(isLed && (held & aboveBest) !== 0);
  putCount(sizeOf(held & ranksOf(hand.cards & ~cards)), 0.5);
  put(isLed ? countUnseen(aboveBest) * (1.0 / 6) : 0);
}

const expectedLengths = changetype<Numbers<f32>>(memory.data(4 * SUITS, 16));

function describeOpponent(
  round: Round,
  step: i32,
  situation: Numbers<f32>,
  suits: Numbers<f32>,
  suitStride: i32,
): void {
  const opponent = startOpponent(step, situation.from(SITUATION_INPUTS), SITUATION_STRETCH);
  // A card that a group is the first to allow may be in that group or any later one.
  let missed: f32 = 1;
  let points: f32 = 0;
  clear(expectedLengths, SUITS);
  for (let index = opponent.groupCount - 1; index >= 0; index--) {
    const group = opponent.groups[index];
    const cards = unseen.cards & group.allowed & ~(index > 0 ? opponent.groups[index - 1].allowed : 0);
    const ruledOut = unseen.cards & ~group.allowed;
    missed *= 1 - <f32>group.size / <f32>group.pool;
    points += (1 - missed) * <f32>pointsAmong(unseen, cards);
    for (let suit = 0; suit < SUITS; suit++) {
      expectedLengths[suit] += (1 - missed) * <f32>unseen.count(cards & suitSetOf(16 * suit));
      if (group.allowed & suitSetOf(16 * suit) && ruledOut) {
        const weight = (opponent.threat * <f32>group.size) / <f32>opponent.size;
        addByStrength(suits.from(suit * suitStride + 2 * BY_STRENGTH), ruledOut, suit, weight);
      }
    }
  }
  const lead = opponent.size - hand.size;
  putHandSize(opponent.size);
  putFlag(lead > 0);
  putFlag(lead === 0);
  putFlag(lead === 1);
  putCount(max(-3, min(3, lead)), 1.0 / 3);
  put(min(points, 200) * 0.02);
  putFlag(round.lead !== 0 && seatOfClaim(round.best) === opponent.seat);
  putFlag(opponent.isLater);
  put(1 - opponent.lacks(exposed));
  put(pointValues[step]);
  for (let suit = 0; suit < SUITS; suit++) {
    startOpponent(step, suits.from(suit * suitStride + SUIT_INPUTS), SUIT_STRETCH);
    describeTheirSuit(opponent, suit);
  }
}

/** Also writes `stuckOn`. */
function describeTheirSuit(opponent: Opponent, suit: i32): void {
  const cards = suitSetOf(16 * suit);
  const held = hand.cards & cards;
  const habits = opponent.habits[suit];
  let mostStuck: f32 = 0;
  for (let left = held; left; left = withoutLowest(left)) {
    const stuck = opponent.lacks(rulesOf(lowestOf(left)).playable);
    opponent.stuckOn[lowestOf(left)] = stuck;
    mostStuck = select(stuck, mostStuck, stuck > mostStuck);
  }
  put(opponent.lacks(cards));
  put(expectedLengths[suit] * (1.0 / 3));
  put(held ? opponent.lacks(aboveAll(held)) : 0);
  put(held ? opponent.lacks(aboveAny(held)) : 0);
  put(mostStuck);
  putCount(min(habits.leads, 4), 0.5);
  putFlag(opponent.lastLead !== 0 && suitOf(opponent.lastLead) === suit);
  putCount(min(habits.follows, 4), 0.5);
  // No card is higher than NO_CARD, and its strength is 0.
  putCount(strengthOf(habits.lastCard), 1.0 / 14);
  put(countUnseen(higherThan(habits.lastCard)) * (1.0 / 6));
  putFlag(habits.stayedUnder !== 0);
  put(countUnseen(higherThan(habits.stayedUnder)) * (1.0 / 6));
}

/** The chance that the opponents, weighted by threat, could not follow a card of the hand. */
function attackOf(card: Card): f32 {
  let attack: f32 = 0;
  for (let step = 1; step < players; step++) attack += opponentAt(step).threat * opponentAt(step).stuckOn[card];
  return attack;
}

export function describeLegalCard(round: Round, card: Card, inputs: Numbers<f32>): void {
  const suit = suitSetOf(card);
  const rank = rankSetOf(card);
  const higher = higherThan(card);
  rest.set(hand.cards, hand.twins);
  rest.remove(card);
  const exposedAfter = exposedBy(rest.cards);
  const tops = wouldTop(round, card);
  const matches = <f32>unseen.count(rulesOf(card).playable);
  const drawsPossible = <f32>drawsLeftOf(round);
  const draws = min(drawsPossible, (<f32>unseen.size - matches) / (matches + 1));
  const drawsHigher: f32 = playsDrawnCard && drawsPossible > 0 ? <f32>unseen.count(higher) / (matches + 0.01) : 0;
  let nextAttack: f32 = 0;
  for (let left = rest.cards; left; left = withoutLowest(left)) {
    const attack = attackOf(lowestOf(left));
    nextAttack = select(attack, nextAttack, attack > nextAttack);
  }

  startAt(inputs, CARD_INPUTS);
  let wins = <f32>i32(tops);
  let danger: f32 = 0;
  for (let step = 1; step < players; step++) {
    const opponent = startOpponent(step, inputs.from(CARD_INPUTS), CARD_STRETCH);
    const lacksHigher = opponent.lacks(higher);
    put(opponent.stuckOn[card]);
    put(lacksHigher);
    if (opponent.isLater) wins *= lacksHigher - opponent.stuckOn[card] * drawsHigher;
    danger += opponent.threat * (1 - opponent.lacks(exposedAfter));
  }
  inputs[strengthOf(card)] = share = 1;
  next = inputs.from(BY_STRENGTH);
  putCount(pointsOf(setOf(card)), 0.1);
  putFlag(tops);
  put(wins);
  put(attackOf(card) * draws * 0.25);
  put(draws * 0.125);
  putCount(min(hand.count(higher), 4), 0.5);
  putCount(min(rest.count(suit & ~higher), 4), 0.5);
  putFlag(!(hand.cards & higher));
  putFlag(!(rest.cards & suit & ~higher));
  putCount(min(rest.count(rank), 2), 0.5);
  put(countUnseen(rank) * (1.0 / 3));
  put((4 * countUnseen(exposedAfter & ~exposed)) / countUnseen(ALL_CARDS));
  put(countUnseen(higher) * (1.0 / 6));
  put(countUnseen(suit & ~higher) * (1.0 / 6));
  // The cheapest card that takes the trick so far.
  putFlag(round.lead !== 0 && tops && !(hand.cards & aboveBest & ~higher & ~setOf(card)));
  put(nextAttack);
  put(wins * nextAttack);
  put(danger);
  put((1 - wins) * danger);
  put(rest.cards & suit ? 1 - countUnseen(aboveAll(rest.cards & suit)) / (countUnseen(suit) + 0.01) : 0);
  putFlag((hand.twins & setOf(card)) !== 0);
  putFlag(round.lead !== 0 && suitOf(card) !== suitOf(round.lead));
}
