// A judge is any strategy. It names its card, and fresh worlds then say what the other cards give up against that.

import type { Card } from '../../engine/cards.js';
import { type Key, keysOf, type Rng, Stream } from '../../engine/random.js';
import type { RoundRecord } from '../../engine/records.js';
import type { Rules } from '../../engine/rules.js';
import type { View } from '../../engine/view.js';
import { callHook, callStrategy, faultOfChoice } from '../../player/calls.js';
import type { Heartbeat } from '../../player/heartbeat.js';
import { recordNothing } from '../../player/recorder.js';
import type { Context, ReadyStrategy } from '../../player/strategy.js';
import { type Decision, decisionsOf } from './decisions.js';
import { type CardCost, measureCards } from './measure.js';

export interface Judge extends ReadyStrategy {
  /** Among the strategies that the job prepared. Its faults carry it. */
  readonly index: number;
  readonly heartbeat: Heartbeat;
}

export interface Judgement {
  /** The judge's card. */
  readonly best: Card;
  /** One for each of `view.legal`, in that order. */
  readonly cards: readonly CardCost[];
}

export interface JudgedDecision extends Decision, Judgement {}

/** A game to judge. The seed and the number fix all chance, so every command is told the same cards by a judge. */
export interface GameToJudge {
  readonly seed: string;
  readonly game: number;
  readonly rules: Rules;
  readonly rounds: readonly RoundRecord[];
  /** Default: all. */
  readonly seats?: readonly number[];
}

/** For a game that a person will read: a card's cost is then known to within a point or two. */
export const REVIEW_WORLDS = 256;
/** The least cost that is worth a reader's attention, in points. */
const COSTLY_POINTS = 2;

/** What the card that was played cost. */
export function costOfPlayed({ cards, played }: JudgedDecision): CardCost {
  return cards.find(({ card }) => card === played) as CardCost;
}

/** Whether the card that was played cost a good deal, and clearly more than nothing. */
export function isCostly(decision: JudgedDecision): boolean {
  return isCostlyCard(costOfPlayed(decision));
}

export function isCostlyCard({ cost, costLow }: Pick<CardCost, 'cost' | 'costLow'>): boolean {
  return cost >= COSTLY_POINTS && costLow > 0;
}

/** The judge's card, and each legal card's cost against it in `worlds` worlds. Throws a FaultError. */
export function judgeDecision(judge: Judge, view: View, rng: Rng, worlds: number): Judgement {
  const best = view.legalCount === 1 ? view.legalAt(0) : chooseAfresh(judge, view, rng);
  return { best, cards: measureCards(view, view.legal, best, rng, worlds, judge.heartbeat) };
}

/** The same for each decision of a game. */
export function judgeGame(judge: Judge, game: GameToJudge, worlds = REVIEW_WORLDS): JudgedDecision[] {
  return Array.from(judgedCards(judge, game), ({ decision, view, best }) => {
    const rng = worldsOf(game, decision, 'all cards');
    return { ...decision, best, cards: measureCards(view, view.legal, best, rng, worlds, judge.heartbeat) };
  });
}

/** The judge's card at each decision. It sits beside each seat for the whole game, with a memory and an rng for each. */
export function* judgedCards(
  judge: Judge,
  { seed, game, rules, rounds, seats }: GameToJudge,
): Generator<{ decision: Decision; view: View; best: Card }> {
  const key = keysOf(`judge ${seed}`).strategies;
  const bySeat: { context: Context; roundsTold: number }[] = [];
  judge.heartbeat.markGame(game);
  for (const [decision, view] of decisionsOf(rounds, rules)) {
    const { seat } = decision;
    if (seats && !seats.includes(seat)) continue;
    bySeat[seat] ??= { context: contextFor(judge, view, new Stream().seed(key, game, seat)), roundsTold: 0 };
    const { context, roundsTold } = bySeat[seat];
    if (roundsTold < decision.round) tellRounds(judge, view, roundsTold, context);
    bySeat[seat].roundsTold = decision.round;
    yield { decision, view, best: ask(judge, view, context) };
  }
}

let last: { id: string; key: Key } | undefined;

/** The chance for a decision's worlds. Each `purpose` gets other worlds, and none gets those that the judge saw. */
export function worldsOf(
  { seed, game }: Pick<GameToJudge, 'seed' | 'game'>,
  { round, event }: Decision,
  purpose: string,
): Rng {
  const id = `worlds ${purpose} ${seed}`;
  // Keys take longer to make than a few worlds take to play.
  if (last?.id !== id) last = { id, key: keysOf(id).cards };
  return new Stream().seed(last.key, game, round, event);
}

/** A strategy's card in a position outside any game of its own, so with a new memory. Throws a FaultError. */
export function chooseAfresh(judge: Judge, view: View, rng: Rng): Card {
  return ask(judge, view, contextFor(judge, view, rng));
}

function contextFor(judge: Judge, { seat, rules }: View, rng: Rng): Context {
  const { strategy, params, shared, index, heartbeat } = judge;
  heartbeat.markSeat(seat, index);
  heartbeat.markMemory(seat);
  const memory = callStrategy(heartbeat, () => strategy.memory?.({ params, seat, rules }));
  return { params, rng, memory, shared, record: recordNothing };
}

/** Tells the judge how the rounds ended, from `first` to the one before the view's. */
function tellRounds({ strategy, heartbeat }: Judge, view: View, first: number, context: Context): void {
  if (!strategy.onRoundEnd) return;
  const { seat } = view;
  let totals = view.totals.fill(0);
  for (const [round, past] of view.pastRounds.entries()) {
    totals = totals.map((total, other) => total + past.points[other]);
    if (round < first) continue;
    heartbeat.markHook('onRoundEnd', seat, round);
    callHook(heartbeat, () => strategy.onRoundEnd?.({ ...past, seat, totals: [...totals] }, context));
  }
}

function ask({ strategy, index, heartbeat }: Judge, view: View, context: Context): Card {
  const { seat, round, hand, legal } = view;
  heartbeat.markSeat(seat, index);
  heartbeat.markPosition({ seat, round, hand, legal });
  const card: unknown = callStrategy(heartbeat, () => strategy.choose(view, context));
  if (legal.includes(card as Card)) return card as Card;
  throw faultOfChoice(card).during(heartbeat.call());
}
