// The tree of single-observer information-set MCTS (Cowling, Powley and Whitehouse, 2012).
import type { Card, Rng, World } from 'go-boom';

/** What a move's confidence bound is made of. `logs` is by its availability. */
export interface Bounds {
  readonly exploration: number;
  readonly logs: readonly number[];
}

/** How Math.log rounds is up to the platform, so each logarithm is made from the last by a series. */
export function boundsFor(exploration: number, mostAvailability: number): Bounds {
  const logs = [-Infinity, 0];
  for (let next = 2; next <= mostAvailability; next++) {
    const ratio = 1 / (2 * next - 1);
    let series = 0;
    for (let power = 31; power > 0; power -= 2) series = 1 / power + series * ratio * ratio;
    logs.push(logs[next - 1] + 2 * ratio * series);
  }
  return { exploration, logs };
}

/** A card played by a seat, after the moves that lead to it. Its figures pool every world in which that could be. */
export class Move {
  visits = 0;
  /** The iterations in which it could have been chosen. */
  availability = 0;
  /** The sum of its own seat's results. */
  reward = 0;
  /** By seat as well as by card: who moves next depends on the world, since draws and passes play themselves. */
  #replies: Map<number, Move> | undefined;

  constructor(
    readonly seat: number,
    readonly card: Card,
  ) {}

  get mean(): number {
    return this.reward / this.visits;
  }

  reply(seat: number, card: Card): Move {
    this.#replies ??= new Map();
    const key = (seat << 6) | card;
    let move = this.#replies.get(key);
    if (move === undefined) {
      move = new Move(seat, card);
      this.#replies.set(key, move);
    }
    return move;
  }
}

/** Descends from `root` in one world, tries one new move, plays the round out at random and credits the path. */
export function iterate(root: Move, world: World, bounds: Bounds, rng: Rng): void {
  const path: Move[] = [];
  let move = root;
  do {
    move = select(move, world, bounds, rng);
    path.push(move);
    world.play(move.card);
  } while (!world.over && move.visits > 0);
  world.playOut(rng);
  const results: number[] = [];
  for (const played of path) {
    results[played.seat] ??= world.outlook(played.seat);
    played.visits++;
    played.reward += results[played.seat];
  }
}

/** An untried move at random if this world has any, else the one with the highest upper confidence bound. */
function select(parent: Move, world: World, { exploration, logs }: Bounds, rng: Rng): Move {
  const { turn, legalCount } = world;
  let best = parent;
  let bestBound = -Infinity;
  let untried = 0;
  for (let index = 0; index < legalCount; index++) {
    const move = parent.reply(turn, world.legalAt(index));
    move.availability++;
    if (move.visits === 0) {
      if (rng.below(++untried) === 0) best = move;
    } else if (untried === 0) {
      // Against its own availability, not its parent's visits, or a card that is seldom held would look neglected.
      const bound = move.mean + exploration * Math.sqrt(logs[move.availability] / move.visits);
      if (bound > bestBound) [best, bestBound] = [move, bound];
    }
  }
  return best;
}
