// What a policy sees. Of the hands it reads only that of the seat to move.
// docs/reference/policies.md defines each feature.
import { ACE, FEATURE_COUNT, FeatureIndex as Feature, SUITS } from '../constants';
import { ALL_CARDS, Card, CardSet, EACH_SUIT, Hand, rankSetOf, setOf, suitOf, suitSetOf, WHOLE_SUIT } from './cards';
import { Knowledge } from './knowledge';
import { Numbers } from './memory';
import { Round, seatsAfter, stockSizeOf, wouldTop } from './round';
import { decks, higherThan, maxDraws, players, playsDrawnCard, pointsOf, seatOfClaim, strengthOf } from './rules';

export const features = changetype<Numbers<f32>>(memory.data(4 * FEATURE_COUNT, 16));

// What the cards of one situation share. These have a number for each suit.
const unseenBySuit = changetype<Numbers<f32>>(memory.data(4 * SUITS, 16));
/** The mean chance that an opponent lacks the suit. */
const voidBySuit = changetype<Numbers<f32>>(memory.data(4 * SUITS, 16));
/** The same, counting most the opponents with the fewest cards. */
const threatVoidBySuit = changetype<Numbers<f32>>(memory.data(4 * SUITS, 16));
/** The cards of the suit that the seats still to play in this trick are expected to hold or draw. */
const contestingBySuit = changetype<Numbers<f32>>(memory.data(4 * SUITS, 16));
/** The suit's share of the opponents' cards. */
const shareBySuit = changetype<Numbers<f32>>(memory.data(4 * SUITS, 16));
/** `threatVoidBySuit` where this seat holds the suit, else 0. */
const attackBySuit = changetype<Numbers<f32>>(memory.data(4 * SUITS, 16));

const hand = changetype<Hand>(memory.data(offsetof<Hand>(), 16));
const unseen = changetype<Hand>(memory.data(offsetof<Hand>(), 16));
let heldSuits: CardSet = 0;
let heldRanks: CardSet = 0;
let perUnseenCard: f32 = 0;
let meanHandShare: f32 = 0;
let threatHandShare: f32 = 0;
let drawsPossible: f32 = 0;

function countUnseen(cards: CardSet): f32 {
  return <f32>unseen.count(cards);
}

function least(a: f32, b: f32): f32 {
  return f32x4.extract_lane(f32x4.pmin(f32x4.splat(a), f32x4.splat(b)), 0);
}

function most(a: f32, b: f32): f32 {
  return f32x4.extract_lane(f32x4.pmax(f32x4.splat(a), f32x4.splat(b)), 0);
}

/** About exp(-expected): the chance that none of an expected number turns up. */
function chanceOfNone(expected: f32): f32 {
  return 1 / (1 + expected * (1 + expected * (0.7 + expected * 0.3)));
}

/** Raises each lane to its own power, of at most 7. */
function raise(base: v128, exponents: v128): v128 {
  const one = f32x4.splat(1);
  const square = f32x4.mul(base, base);
  const byOne = v128.bitselect(base, one, i32x4.shr_s(i32x4.shl(exponents, 31), 31));
  const byTwo = v128.bitselect(square, one, i32x4.shr_s(i32x4.shl(exponents, 30), 31));
  const byFour = v128.bitselect(f32x4.mul(square, square), one, i32x4.shr_s(i32x4.shl(exponents, 29), 31));
  return f32x4.mul(f32x4.mul(byOne, byTwo), byFour);
}

function sumOfLanes(lanes: v128): v128 {
  const pairs = f32x4.add(lanes, f32x4.shuffle(lanes, lanes, 1, 0, 3, 2));
  return f32x4.add(pairs, f32x4.shuffle(pairs, pairs, 2, 3, 0, 1));
}

function countBySuit(among: Hand): v128 {
  const halves = i16x8.extadd_pairwise_i8x16_u(i8x16.popcnt(i64x2(among.cards, among.twins)));
  return f32x4.convert_i32x4_s(i32x4.add(i32x4.extend_low_i16x8_u(halves), i32x4.extend_high_i16x8_u(halves)));
}

/** Fills the tables by suit, and returns the fewest cards that an opponent holds. */
function readOpponents(knowledge: Knowledge, seat: i32, stillToPlay: i32): i32 {
  const one = f32x4.splat(1);
  const bySuit = countBySuit(unseen);
  const canDraw = f32x4.splat(playsDrawnCard ? least(drawsPossible, 1) : 0);
  let voids = f32x4.splat(0);
  let threatVoids = voids;
  let contesting = voids;
  let holdings = voids;
  let threats: f32 = 0;
  let cards = 0;
  let fewest = 255;
  for (let step = 1; step < players; step++) {
    const other = seat + step - (seat + step >= players ? players : 0);
    const size = <i32>knowledge.handSizes[other];
    const places = i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(i32x4.splat(knowledge.suitPlaces[other])));
    const placeCounts = f32x4.convert_i32x4_s(places);
    // A card that could be of a suit is so in proportion to the suit's unseen cards.
    const room = sumOfLanes(f32x4.mul(placeCounts, bySuit));
    const chance = f32x4.pmin(f32x4.div(f32x4.mul(f32x4.splat(<f32>size), bySuit), room), one);
    const expected = f32x4.mul(chance, placeCounts);
    const lacks = raise(f32x4.sub(one, chance), i32x4.min_s(places, i32x4.splat(7)));
    const threat: f32 = 1 / (<f32>size * <f32>size);
    voids = f32x4.add(voids, lacks);
    threatVoids = f32x4.add(threatVoids, f32x4.mul(lacks, f32x4.splat(threat)));
    holdings = f32x4.add(holdings, expected);
    const contests = i32x4.splat((step - 1 - stillToPlay) >> 31);
    contesting = f32x4.add(contesting, v128.and(f32x4.add(expected, f32x4.mul(lacks, canDraw)), contests));
    threats += threat;
    cards += size;
    fewest = min(fewest, size);
  }
  const opponents = <f32>(players - 1);
  const threatVoid = f32x4.div(threatVoids, f32x4.splat(threats));
  unseenBySuit.setVectorAt(0, bySuit);
  voidBySuit.setVectorAt(0, f32x4.div(voids, f32x4.splat(opponents)));
  threatVoidBySuit.setVectorAt(0, threatVoid);
  contestingBySuit.setVectorAt(0, contesting);
  shareBySuit.setVectorAt(0, f32x4.div(holdings, f32x4.splat(<f32>cards)));
  attackBySuit.setVectorAt(
    0,
    v128.andnot(threatVoid, i32x4.eq(i32x4.extend_low_i16x8_u(i64x2.splat(hand.cards)), i32x4.splat(0))),
  );
  meanHandShare = (<f32>cards / opponents) * perUnseenCard;
  threatHandShare = <f32>fewest * perUnseenCard;
  return fewest;
}

/** Writes the features that all the seat's cards share, and prepares for `describeCard`. */
export function describeSituation(round: Round): void {
  const knowledge = round.knowledge;
  const cards = round.hands[round.turn].cards;
  hand.set(cards, round.hands[round.turn].twins);
  knowledge.unseenBy(hand, unseen);
  perUnseenCard = 1 / countUnseen(ALL_CARDS);
  drawsPossible = <f32>min(stockSizeOf(round), maxDraws);
  // Adding a full suit carries into a suit's top bit exactly when the suit is held.
  heldSuits = (((cards + ALL_CARDS) >> 15) & EACH_SUIT) * WHOLE_SUIT;
  heldRanks = ((cards | (cards >> 16) | (cards >> 32) | (cards >> 48)) & WHOLE_SUIT) * EACH_SUIT;
  const fewest = readOpponents(knowledge, round.turn, seatsAfter(round));
  const size = hand.size;

  features[Feature.handSize] = <f32>min(size, 14) * 0.125;
  features[Feature.twoCards] = <f32>i32(size === 2);
  features[Feature.threeCards] = <f32>i32(size === 3);
  features[Feature.fewestCards] = <f32>min(fewest, 14) * 0.125;
  features[Feature.danger] = 1 / <f32>fewest;
  features[Feature.opponentOnLastCard] = <f32>i32(fewest === 1);
  features[Feature.ahead] = <f32>i32(size < fewest);
  features[Feature.level] = <f32>i32(size === fewest);
  features[Feature.drawsLeft] = least(drawsPossible, 10) * 0.1;
  features[Feature.noDraws] = <f32>i32(drawsPossible === 0);
  features[Feature.seatsAfter] = <f32>seatsAfter(round) / (<f32>players - 1);
  features[Feature.perOpponent] = 1 / <f32>(players - 1);
  features[Feature.handPoints] = <f32>min(pointsOf(cards), 100) * 0.02;
  features[Feature.exposed] = countUnseen(~(heldSuits | heldRanks)) * perUnseenCard;
  features[Feature.trickLeaderDanger] = round.lead ? 1 / <f32>knowledge.handSizes[seatOfClaim(round.best)] : 0;
  features[Feature.suitsHeld] = <f32>(<i32>popcnt(heldSuits & rankSetOf(ACE))) * 0.25;
}

/** Writes the features of one legal card. */
export function describeCard(round: Round, card: Card): void {
  const danger = features[Feature.danger];
  const suit = suitSetOf(card);
  const rank = rankSetOf(card);
  const higher = higherThan(card);
  const points = <f32>pointsOf(setOf(card & 15)) * 0.1;
  const length = hand.count(suit);
  const sameRank = hand.count(rank) - 1;
  const ownHigher = hand.count(higher);
  const isLast = <f32>i32(length === 1);
  const suitUnseen = unseenBySuit[suitOf(card)];
  const perSuitCard: f32 = 1 / (suitUnseen + 0.01);
  const rankUnseen = countUnseen(rank & ~suit);
  const higherShare = countUnseen(higher) * perSuitCard;
  const tops = <f32>i32(wouldTop(round, card));
  const wins = tops * chanceOfNone(contestingBySuit[suitOf(card)] * higherShare);
  const stuck = voidBySuit[suitOf(card)] * chanceOfNone(rankUnseen * meanHandShare);
  const threatStuck = threatVoidBySuit[suitOf(card)] * chanceOfNone(rankUnseen * threatHandShare);
  const draws = least(drawsPossible, 1 / ((suitUnseen + rankUnseen + 1) * perUnseenCard));

  // The hand that the card leaves behind.
  const suitsLeft = heldSuits & ~(suit & -(<u64>(length === 1)));
  const ranksLeft = heldRanks & ~(rank & -(<u64>(sameRank === 0)));
  const coverLost = countUnseen((heldSuits | heldRanks) & ~(suitsLeft | ranksLeft)) * perUnseenCard;
  const suitLeft = (hand.cards ^ (setOf(card) & ~hand.twins)) & suit;
  // Where aces are low, the top bit is not the best card.
  const aboveAce = suitLeft & higherThan((card & 48) | ACE);
  const bestLeft = 63 - <i32>clz((aboveAce ? aboveAce : suitLeft) | 1);
  const controlLeft: f32 = (1 - isLast) * (1 - countUnseen(higherThan(bestLeft)) * perSuitCard);
  const emptied = v128.and(i32x4.eq(i32x4(0, 1, 2, 3), i32x4.splat(suitOf(card))), i32x4.splat(-i32(length === 1)));
  const attacks = v128.andnot(attackBySuit.vectorAt(0), emptied);
  const pairs = f32x4.pmax(attacks, f32x4.shuffle(attacks, attacks, 1, 0, 3, 2));
  const nextAttack = most(f32x4.extract_lane(pairs, 0), f32x4.extract_lane(pairs, 2));

  features[Feature.points] = points;
  features[Feature.pointsInDanger] = points * danger;
  features[Feature.strength] = <f32>strengthOf(card) * 0.0625;
  features[Feature.tops] = tops;
  features[Feature.wins] = wins;
  features[Feature.winsThenAttack] = wins * nextAttack;
  features[Feature.winsThenOut] = wins * features[Feature.twoCards];
  features[Feature.winsInDanger] = wins * danger;
  features[Feature.higherUnseen] = higherShare;
  features[Feature.stuck] = stuck;
  features[Feature.threatStuck] = threatStuck;
  features[Feature.threatStuckInDanger] = threatStuck * danger;
  features[Feature.drawsForced] = stuck * draws * 0.25;
  features[Feature.suitLength] = <f32>min(length, 8) * 0.25;
  features[Feature.lastOfSuit] = isLast;
  features[Feature.lastOfCommonSuit] = isLast * shareBySuit[suitOf(card)];
  features[Feature.higherHeld] = <f32>min(ownHigher, 4) * 0.5;
  features[Feature.controlLeft] = controlLeft;
  features[Feature.coverLost] = coverLost * 4;
  features[Feature.nextAttack] = nextAttack;
  features[Feature.suitUnseen] = suitUnseen / (13 * <f32>decks);
  features[Feature.sameRankHeld] = <f32>min(sameRank, 2) * 0.5;
}
