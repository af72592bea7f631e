// A strategy is known by how it plays, as well as by its code: that catches data which it reads by itself.

import { allStrategies, listedAs } from '../plugins/participants.js';
import { type StoredStrategy, type StrategyRef, UNREPEATABLE } from '../plugins/strategy-ref.js';
import type { Session } from '../workers/session.js';
import movesJob from './moves-job.js';
import type { Cell, PlayablePlan } from './plan.js';

/** The strategies, each with the `moves` that it makes now at this table. One that hangs or fails to load has none. */
export async function withMoves(
  strategies: readonly StrategyRef[],
  { rules, players }: Pick<Cell, 'rules' | 'players'>,
  session: Session,
): Promise<StrategyRef[]> {
  const moves: (string | undefined)[] = strategies.map(({ moves }) => (moves === UNREPEATABLE ? moves : undefined));
  const lists = [[...strategies.entries()].filter(([index]) => !moves[index])];
  for (const list of lists) {
    if (list.length === 0) continue;
    const outcome = await session.attempt(movesJob, { rules, players, strategies: list }, 'none');
    if ('fault' in outcome) {
      await session.endWorkers();
      const at = list.findIndex(([index]) => index === outcome.fault.strategy);
      if (at >= 0) lists.push(list.slice(0, at), list.slice(at + 1));
    } else for (const [place, [index]] of list.entries()) moves[index] = outcome[place];
  }
  return strategies.map((strategy, index) => ({ ...strategy, moves: moves[index] }));
}

/** For new work. Its strategies are sampled in its first cell. */
export async function planWithMoves(plan: PlayablePlan, session: Session): Promise<PlayablePlan> {
  const unknown = allStrategies(plan).map((strategy) => ({ ...strategy, moves: undefined }));
  return { ...plan, ...listedAs(plan, await withMoves(unknown, plan.cells[0], session)) };
}

/** False where either is not known. One that seldom takes a chance may have repeated its games before, and not now. */
export function playsOtherwise(before: Pick<StoredStrategy, 'moves'>, now: Pick<StoredStrategy, 'moves'>): boolean {
  return (
    [before, now].every(({ moves }) => moves !== undefined && moves !== UNREPEATABLE) && before.moves !== now.moves
  );
}
