// Solves a round of two players in which no card is hidden, by minimax with a table of the positions between tricks.

import { CARD_LIMIT, MAX_SOLVED_CARDS, NO_SEAT } from '../constants';
import { Card, Hand, listHand, lowestOf, withoutLowest } from './cards';
import { list, Numbers } from './memory';
import { outlookOf, setAddedPoints } from './outlook';
import { copyRound, HANDS, pointsAdded, ROUND_BYTES, Round, stockSizeOf } from './round';
import { maxReshuffles, players, winnerCollects } from './rules';
import { step } from './stepping';

/** The points that the round adds, and below 0 if the other seat goes out. It is never 0. */
type Ending = i32;
const MOST_POINTS = 100 * MAX_SOLVED_CARDS;
const SAVED_BYTES = HANDS + 2 * <i32>offsetof<Hand>();

const world = changetype<Round>(memory.data(ROUND_BYTES, 64));
/** By depth: the start of a round, which is all that play changes. */
const SAVED = memory.data((MAX_SOLVED_CARDS + 1) * (SAVED_BYTES + 64), 64);
/** By the cards left and the leader; 0 until it is known. */
const endings = changetype<Numbers<i16>>(memory.data(4 << MAX_SOLVED_CARDS, 64));
/** By ending: the solver's outlook; NaN until it is known. */
const worths = changetype<Numbers<f64>>(memory.data(8 * (2 * MOST_POINTS + 1), 8) + 8 * MOST_POINTS);
/** By seat and card: a bit for each copy in the hand, among all the cards left. */
const copyBits = changetype<Numbers<i32>>(memory.data(4 * 2 * CARD_LIMIT, 16));
let solver = 0;
let allCards = 0;

/** False if the round cannot be solved. It reads nothing but what the seat to move knows. */
export function startSolving(round: Round): bool {
  if (players !== 2 || stockSizeOf(round) > 0 || <i32>round.reshuffles < maxReshuffles || round.deck.forgotten)
    return false;
  if (round.hands[0].size + round.hands[1].size > MAX_SOLVED_CARDS) return false;
  solver = round.turn;
  copyRound(world, round);
  round.knowledge.unseenBy(round.hands[solver], world.hands[1 - solver]);
  memory.fill(changetype<usize>(copyBits), 0, 4 * 2 * CARD_LIMIT);
  let count = 0;
  for (let seat = 0; seat < 2; seat++) {
    for (let index = 0, size = listHand(list, world.hands[seat]); index < size; index++) {
      copyBits[seat * CARD_LIMIT + list[index]] |= 1 << count++;
    }
  }
  allCards = (1 << count) - 1;
  memory.fill(changetype<usize>(endings), 0, 4 << count);
  memory.fill(changetype<usize>(worths.from(-MOST_POINTS)), 0xff, 8 * (2 * MOST_POINTS + 1));
  return true;
}

/** How the round ends if the seat plays `card`, and both then play their best. It leaves its points in `addedPoints`. */
export function solveCard(card: Card): Ending {
  const ending = endingAfter(card, allCards);
  addPointsOf(ending);
  return ending;
}

function endingAfter(card: Card, left: i32): Ending {
  const saved = changetype<Round>(SAVED + popcnt(left) * (SAVED_BYTES + 64));
  const copies = left & copyBits[<i32>world.turn * CARD_LIMIT + card];
  saved.rewind(world, false);
  step(world, card);
  const points = world.winner === NO_SEAT ? 0 : pointsAdded(world, 0) + pointsAdded(world, 1);
  const ending = points ? select(points, -points, world.winner === solver) : bestEnding(left ^ (copies & -copies));
  world.rewind(saved, false);
  return ending;
}

function bestEnding(left: i32): Ending {
  const key = 2 * left + world.turn;
  const isLead = !world.lead;
  if (isLead && endings[key]) return endings[key];
  const sign: f64 = world.turn === solver ? 1 : -1;
  let best = 0;
  for (let cards = world.legal; cards; cards = withoutLowest(cards)) {
    const ending = endingAfter(lowestOf(cards), left);
    if (!best || sign * worthOf(ending) > sign * worthOf(best)) best = ending;
  }
  if (isLead) endings[key] = <i16>best;
  return best;
}

function worthOf(ending: Ending): f64 {
  if (F64.isNaN(worths[ending])) {
    addPointsOf(ending);
    worths[ending] = outlookOf(world, solver);
  }
  return worths[ending];
}

function addPointsOf(ending: Ending): void {
  const adder = ending > 0 === winnerCollects ? solver : 1 - solver;
  setAddedPoints(adder, abs(ending));
  setAddedPoints(1 - adder, 0);
}
