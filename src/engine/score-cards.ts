import type { Card } from './cards.js';
import { ASKED_SLOT, SERIES_LENGTH } from './constants.js';
import { describeIllegal } from './illegal.js';
import { engine } from './module.js';
import { modelOthers, Policy } from './policy.js';
import type { Rng } from './random.js';
import type { Round } from './round.js';
import { marginOf } from './rules.js';

/** The worth of a round's end. `points` has what each seat adds, and is reused for the next call. */
export type OutcomeValue = (points: readonly number[], winner: number) => number;

export interface ScoreOptions {
  /** How many worlds. Default: 64. */
  readonly samples?: number;
  /** The legal cards to score. Default: `view.legal`. */
  readonly cards?: readonly Card[];
  /** How all seats play after the card. Default: at random. */
  readonly policy?: Policy;
  /** Favours the worlds in which this policy would have played the others' cards. Default: none are favoured. */
  readonly weighBy?: Policy;
  /** For `weighBy`, as in `World.likelihood`. */
  readonly temperature?: number;
  /** Default: this seat's rough chance of reaching the rules' goal, as `World.outlook` gives it. */
  readonly value?: OutcomeValue;
}

export interface EvaluateOptions extends Omit<ScoreOptions, 'value'> {
  /** A trained network. Its estimate at this seat's next choice counts for half of each world's chance. */
  readonly valueBy?: Policy;
}

/** What a card leads to. */
export interface CardOutcome {
  /** Of reaching the rules' goal. */
  readonly chance: number;
  /** The others' mean points for the round less the seat's own; the other way round under `scoring=collect`. */
  readonly margin: number;
  /** The chance of going out first. */
  readonly goesOut: number;
}

const MAX_SAMPLES = 1e9;
let scoring = false;

/** Whether the code that asks is a `value` function, and so runs inside sampled worlds. */
export const isScoring = (): boolean => scoring;

/** For each card, its mean value over sampled worlds. All cards are tried in the same worlds, with the same luck. */
export function scoreCards(round: Round, rng: Rng, options: ScoreOptions): number[] {
  const { value } = options;
  const [means] = meansOver(round, rng, options, (index, worlds) => [
    value ? sumValues(index, worlds, round.table.players, value) : engine.sumOutlooks(round.at, index, worlds),
  ]);
  if (means.some(Number.isNaN)) throw new TypeError('The value function of scoreCards must return a number.');
  return means;
}

/** The same worlds, told in the seat's chance and in points. */
export function evaluateCards(round: Round, rng: Rng, options: EvaluateOptions): CardOutcome[] {
  if (options.valueBy && !options.policy) throw new TypeError('valueBy needs a policy to play by.');
  const [seat, { players, rules }] = [round.turn, round.table];
  const [chances, margins, wins] = meansOver(round, rng, options, (index, worlds) => [
    engine.sumChances(round.at, index, worlds),
    sumValues(index, worlds, players, (points) => marginOf(points, seat, rules)),
    sumValues(index, worlds, players, (_, winner) => Number(winner === seat)),
  ]);
  return chances.map((chance, index) => ({ chance, margin: margins[index], goesOut: wins[index] }));
}

/** By legal card; undefined where a card is hidden, or the hands are too large. */
export function solveCards(round: Round): CardOutcome[] | undefined {
  if (!engine.startSolving(round.at)) return undefined;
  return round.legal().map((card) => {
    const margin = engine.solveCard(card);
    return { chance: engine.chanceOf(round.at, round.turn), margin, goesOut: Number(margin > 0) };
  });
}

/** For each of the sums that `sumsOf` gives of a card's playouts in one series: its mean by card. */
function meansOver(
  round: Round,
  rng: Rng,
  options: EvaluateOptions,
  sumsOf: (index: number, worlds: number) => number[],
): number[][] {
  const { samples = 64, policy, weighBy, temperature, valueBy } = options;
  const cards = options.cards ? checkCards(round, options.cards) : round.legal();
  if (!Number.isInteger(samples) || samples < 1 || samples > MAX_SAMPLES) {
    throw new RangeError(`samples must be a whole number from 1 to ${MAX_SAMPLES}, not ${String(samples)}.`);
  }
  if (scoring) throw new Error('scoreCards cannot be called from its own value function.');
  const sums = [cards.map(() => 0), cards.map(() => 0), cards.map(() => 0)];
  scoring = true;
  try {
    // Each block of worlds is a new series, so that many samples do not all descend from one first deal.
    for (let left = samples; left > 0; ) {
      round.startSeries(rng);
      const worlds = Math.min(left, SERIES_LENGTH);
      engine.bytes.set(cards, engine.list);
      if (weighBy !== undefined) modelOthers(weighBy, temperature);
      const player = policy === undefined ? 0 : Policy.install(policy, ASKED_SLOT);
      engine.valueBy(round.at, valueBy ? Policy.installTrained(valueBy) : 0);
      engine.playWorlds(round.at, worlds, cards.length, player, Number(weighBy !== undefined));
      for (let index = 0; index < cards.length; index++) {
        for (const [kind, sum] of sumsOf(index, worlds).entries()) sums[kind][index] += sum;
      }
      left -= worlds;
    }
  } finally {
    scoring = false;
  }
  return sums.map((byCard) => byCard.map((sum) => sum / samples));
}

function sumValues(candidate: number, worlds: number, players: number, value: OutcomeValue): number {
  const points: number[] = new Array(players).fill(0);
  let sum = 0;
  for (let world = 0; world < worlds; world++) {
    for (let seat = 0; seat < players; seat++) points[seat] = engine.playoutPoints(candidate, world, seat);
    sum += value(points, engine.playoutWinner(candidate, world));
  }
  return sum;
}

function checkCards(round: Round, given: readonly Card[]): Card[] {
  const cards = [...given];
  for (const card of cards) if (!round.isLegal(card)) throw new Error(`scoreCards was given ${describeIllegal(card)}.`);
  if (new Set(cards).size < cards.length) throw new Error('scoreCards was given a card twice. List each once.');
  return cards;
}
