import type { Card } from './cards.js';
import { ASKED_SLOT, SERIES_LENGTH } from './constants.js';
import { describeIllegal } from './illegal.js';
import { engine } from './module.js';
import { modelOthers, Policy } from './policy.js';
import type { Rng } from './random.js';
import type { Round } from './round.js';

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

const MAX_SAMPLES = 1e9;
let scoring = false;

/** Whether the code that asks is a `value` function, and so runs inside sampled worlds. */
export const isScoring = (): boolean => scoring;

/** For each card, its mean value over sampled worlds. All cards are tried in the same worlds, with the same luck. */
export function scoreCards(round: Round, rng: Rng, options: ScoreOptions): number[] {
  const { samples = 64, policy, value, weighBy, temperature } = options;
  const cards = options.cards ? checkCards(round, options.cards) : round.legal();
  if (!Number.isInteger(samples) || samples < 1 || samples > MAX_SAMPLES) {
    throw new RangeError(`samples must be a whole number from 1 to ${MAX_SAMPLES}, not ${String(samples)}.`);
  }
  if (scoring) throw new Error('scoreCards cannot be called from its own value function.');
  const sums = cards.map(() => 0);
  scoring = true;
  try {
    // Each block of worlds is a new series, so that many samples do not all descend from one first deal.
    for (let left = samples; left > 0; ) {
      round.startSeries(rng);
      const worlds = Math.min(left, SERIES_LENGTH);
      engine.bytes.set(cards, engine.list);
      if (weighBy !== undefined) modelOthers(weighBy, temperature);
      const player = policy === undefined ? 0 : Policy.install(policy, ASKED_SLOT);
      engine.playWorlds(round.at, worlds, cards.length, player, Number(weighBy !== undefined));
      for (let index = 0; index < cards.length; index++) {
        sums[index] += value
          ? sumValues(index, worlds, round.table.players, value)
          : engine.sumOutlooks(round.at, index, worlds);
      }
      left -= worlds;
    }
  } finally {
    scoring = false;
  }
  if (sums.some(Number.isNaN)) throw new TypeError('The value function of scoreCards must return a number.');
  return sums.map((sum) => sum / samples);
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
