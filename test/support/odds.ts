// Card-by-card odds of the hidden hands, for sampler.test.ts and bench/sampler.ts.
import { SERIES_LENGTH } from '../../src/engine/constants.js';
import { engine, readBytes } from '../../src/engine/module.js';
import type { Rng } from '../../src/engine/random.js';
import { SUITS, suit } from '../model/cards.js';
import type { ModelRound } from '../model/round.js';
import { mirror, textOf } from './mirror.js';

const HAND_BYTES = 16;

/** Each call gives the hands of one world, by seat. */
export type Worlds = () => string[][];

export function sampledWorlds(position: ModelRound, rng: Rng): Worlds {
  const { view } = mirror(position);
  return () => {
    const world = view.sample(rng);
    return position.hands.map((_, seat) => textOf(world.hand(seat)));
  };
}

/** Worlds as `scoreCards` makes them for random playouts: a series at a time, in lanes. */
export function laneWorlds(position: ModelRound, rng: Rng): Worlds {
  const { round } = mirror(position);
  const series: string[][][] = [];
  const handIn = (world: number, seat: number) =>
    textOf(readBytes(engine.listHand(engine.list, engine.dealtHandsOf(seat) + HAND_BYTES * world)));
  return () => {
    if (series.length === 0) {
      round.startSeries(rng);
      engine.dealWorlds(round.at, SERIES_LENGTH);
      for (let world = 0; world < SERIES_LENGTH; world++) series.push(round.bySeat((seat) => handIn(world, seat)));
    }
    return series.shift() as string[][];
  };
}

/** Worlds as `sampleSeries` makes them: a new series after every `length`, less its first `skipped`. */
export function seriesWorlds(position: ModelRound, rng: Rng, length: number, skipped = 0): Worlds {
  const { round } = mirror(position);
  let given = 0;
  return () => {
    if (given++ % length === 0) {
      round.startSeries(rng);
      for (let world = 0; world < skipped; world++) round.nextWorld();
    }
    const world = round.nextWorld();
    return world.bySeat((seat) => textOf(world.hand(seat)));
  };
}

/** For each other seat: the chance that it holds each unseen card, and that it is void in each suit. */
export function oddsOf(position: ModelRound, worlds: Worlds, count: number) {
  const others = [...position.hands.keys()].filter((seat) => seat !== position.turn);
  const unseen = [...new Set([...others.flatMap((seat) => position.hands[seat]), ...position.stock])];
  const indices = new Map(unseen.map((card, index) => [card, index]));
  const holds = others.map(() => unseen.map(() => 0));
  const voids = others.map(() => SUITS.map(() => 0));
  for (let world = 0; world < count; world++) {
    const hands = worlds();
    others.forEach((seat, other) => {
      for (const card of new Set(hands[seat])) holds[other][indices.get(card) as number]++;
      SUITS.forEach((name, index) => {
        if (!hands[seat].some((card) => suit(card) === name)) voids[other][index]++;
      });
    });
  }
  const shares = (counts: number[][]) => counts.flat().map((seen) => seen / count);
  return { holds: shares(holds), voids: shares(voids) };
}
