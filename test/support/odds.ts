// Card-by-card odds of the hidden hands, for test/sampler.test.ts and bench/sampler.ts.
import { formatCard } from '../../src/engine/cards.js';
import type { Rng } from '../../src/engine/random.js';
import { Sampler } from '../../src/engine/sampler.js';
import { SUITS, suit } from '../model/cards.js';
import type { ModelRound } from '../model/round.js';
import { mirror, textOf } from './mirror.js';

/** Each call gives the hands of one world, by seat. */
export type Worlds = () => string[][];

export function sampledWorlds(position: ModelRound, rng: Rng): Worlds {
  const { view } = mirror(position);
  return () => {
    const world = view.sample(rng);
    return position.hands.map((_, seat) => textOf(world.hand(seat)));
  };
}

/** The worlds of `scoreCards`: a new series after every `length`. The first `skipped` of each are left out. */
export function seriesWorlds(position: ModelRound, rng: Rng, length: number, skipped = 0): Worlds {
  const { round, evidence } = mirror(position);
  const sampler = new Sampler();
  let given = 0;
  return () => {
    if (given++ % length === 0) {
      sampler.start(round, evidence, rng);
      for (let world = 0; world < skipped; world++) sampler.next();
    }
    sampler.next();
    const { handSlots, unseenCount, seats, cards } = sampler.puzzle;
    const hands = position.hands.map((): string[] => []);
    sampler.pieces.subarray(0, handSlots).forEach((piece, slot) => {
      if (piece < unseenCount) hands[seats[slot]].push(formatCard(cards[piece]));
    });
    return hands;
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
