import { type Bench, type Figure, goBoom, interleave, printFigures } from '../measure.js';

const LOADS = [
  ['fast games', 'tournament random --players 4', 2.4e7],
  ['slow and fast games mixed', 'tournament monte-carlo random greedy-shed --field random', 48_000],
  ['a few slow games', 'tournament monte-carlo:samples=16384 --field random', 200],
] as const;

export function workers(bench: Bench): void {
  const figures = LOADS.flatMap(([name, command, games]): Figure[] => {
    const rounds = interleave(bench, () =>
      [1, 2].map((workers) => goBoom(bench, command, bench.scaled(games), { workers })),
    );
    return [
      [name, rounds.map(([one, two]) => one.wall / two.wall), ['at least', 1.8]],
      [`${name}: cores that the two keep busy`, rounds.map(([, two]) => two.cpu / two.wall)],
    ];
  });
  printFigures('Two workers against one, by the clock', figures);
}
