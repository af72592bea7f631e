// What the seat to move can tell of each opponent, from the log and its own hand.

import { Action, CARD_LIMIT, CARDS_PER_DECK, MAX_CARDS, MAX_PLAYERS, NO_CARD, SUITS } from '../../constants';
import { Card, CardSet, Hand, suitOf } from '../cards';
import { placesOf } from '../evidence';
import { isSecondChoice } from '../knowledge';
import { Numbers, Objects, partOf } from '../memory';
import { Round, seatsAfter } from '../round';
import { claimOf, players } from '../rules';
import { stepsBetween } from './stakes';

/** Of an opponent's cards, those of which the same is known. A later group allows more. */
@unmanaged
export class Group {
  allowed: CardSet;
  size: i32;
  /** The unseen cards that it allows, less those that earlier groups take. */
  pool: i32;
}

/** How an opponent has played a suit, since they last showed that they had none. */
@unmanaged
export class Habits {
  leads: u8;
  follows: u8;
  lastCard: u8;
  /** The card that their last one failed to beat, if any. */
  stayedUnder: u8;
}

/** Each group has more cards ruled out than the next. */
const MOST_GROUPS = CARDS_PER_DECK;
const HABITS = 32;
const GROUPS = HABITS + SUITS * <i32>offsetof<Habits>();
const STUCK = GROUPS + MOST_GROUPS * <i32>offsetof<Group>();
const OPPONENT_BYTES = STUCK + 4 * CARD_LIMIT;
const OPPONENTS = memory.data(MAX_PLAYERS * OPPONENT_BYTES, 16);

export const unseen = changetype<Hand>(memory.data(offsetof<Hand>(), 16));

const WAYS_ROW = MAX_CARDS + 1;
/** Binomial coefficients, by how many are chosen and then from how many. */
const ways = changetype<Numbers<f32>>(memory.data(4 * WAYS_ROW * WAYS_ROW, 4));
for (let from = 0; from < WAYS_ROW; from++) {
  ways[from] = 1;
  for (let at = WAYS_ROW + from; at <= from * WAYS_ROW + from; at += WAYS_ROW) {
    ways[at] = ways[at - 1] + ways[at - 1 - WAYS_ROW];
  }
}

@unmanaged
export class Opponent {
  seat: i32;
  size: i32;
  groupCount: i32;
  lastLead: Card;
  /** Its share of 1 among the opponents, in proportion to 1 / the square of its hand size. */
  threat: f32;
  /** Whether it has yet to play to this trick. */
  isLater: bool;

  /** By suit. */
  get habits(): Objects<Habits> {
    return partOf<Opponent, Objects<Habits>>(this, HABITS);
  }

  get groups(): Objects<Group> {
    return partOf<Opponent, Objects<Group>>(this, GROUPS);
  }

  /** By card of the mover's: the chance that it could not follow it. */
  get stuckOn(): Numbers<f32> {
    return partOf<Opponent, Numbers<f32>>(this, STUCK);
  }

  /** The chance that it holds none of these cards, leaving aside what the other hands need. */
  lacks(cards: CardSet): f32 {
    let chance: f32 = 1;
    for (let index = 0; index < this.groupCount; index++) {
      const group = this.groups[index];
      const row = group.size * WAYS_ROW;
      chance *= ways[row + max(0, group.pool - unseen.count(group.allowed & cards))] / ways[row + group.pool];
    }
    return chance;
  }
}

/** `step` counts clockwise from the seat to move, from 1. */
export function opponentAt(step: i32): Opponent {
  return changetype<Opponent>(OPPONENTS + step * OPPONENT_BYTES);
}

/** Writes `unseen`, and all of each opponent but `stuckOn`. */
export function studyOpponents(round: Round): void {
  round.knowledge.unseenBy(round.hands[round.turn], unseen);
  let threats: f32 = 0;
  for (let seat = 0; seat < players; seat++) {
    const step = stepsBetween(round.turn, seat);
    if (step === 0) continue;
    const opponent = opponentAt(step);
    opponent.seat = seat;
    opponent.isLater = step <= seatsAfter(round);
    opponent.lastLead = NO_CARD;
    v128.store(changetype<usize>(opponent.habits), i32x4.splat(0));
    findGroups(round, opponent);
    opponent.threat = 1 / <f32>(opponent.size * opponent.size);
    threats += opponent.threat;
  }
  for (let step = 1; step < players; step++) opponentAt(step).threat /= threats;
  findHabits(round);
}

function findGroups(round: Round, opponent: Opponent): void {
  const places = placesOf(round, opponent.seat);
  let count = 0;
  let held = 0;
  for (let age = 0; age < places.count; age++) {
    if (places[age].emptiedBy !== NO_CARD) continue;
    const allowed = ~places[age].ruledOut;
    if (count === 0 || opponent.groups[count - 1].allowed !== allowed) {
      const group = opponent.groups[count++];
      group.allowed = allowed;
      group.size = 0;
      group.pool = unseen.count(allowed) - held;
    }
    opponent.groups[count - 1].size++;
    held++;
  }
  opponent.groupCount = count;
  opponent.size = held;
}

/** The mover's own go to step 0, which nothing reads. */
function findHabits(round: Round): void {
  let lead: Card = NO_CARD;
  let best: Card = NO_CARD;
  for (let index = 0; index < <i32>round.turnCount; index++) {
    const turn = round.log[index];
    const card = <Card>turn.card;
    const player = opponentAt(stepsBetween(round.turn, turn.seat));
    if (turn.startsTrick) {
      lead = card;
      best = NO_CARD;
    }
    if (turn.action === Action.turnUp) continue;
    const habits = player.habits[suitOf(lead)];
    const tops = claimOf(card, lead) > claimOf(best, lead);
    if (turn.action === Action.lead) {
      habits.leads++;
      habits.lastCard = <u8>card;
      player.lastLead = card;
    } else if (turn.isDraw || isSecondChoice(turn, lead)) {
      store<u32>(changetype<usize>(habits), 0);
    } else if (suitOf(card) === suitOf(lead)) {
      habits.follows++;
      habits.lastCard = <u8>card;
      habits.stayedUnder = <u8>select(NO_CARD, best, tops);
    }
    best = select(card, best, tops);
  }
}
