import { type Bench, type Figure, goBoom, interleave, printFigures } from '../measure.js';

const LOADS = [
  ['fast games', 'tournament random --players 4', 4e6],
  ['slow and fast games mixed', 'tournament monte-carlo random greedy-shed --field random', 8000],
  ['a short run of slow games', 'tournament monte-carlo:samples=16384 --field random', 40],
] as const;

export function workers(bench: Bench): void {
  const figures = LOADS.map(([name, command, games]): Figure => {
    const seconds = (workers: number): number => goBoom(bench, command, bench.scaled(games), { workers }).wall;
    return [name, interleave(bench, () => seconds(1) / seconds(2)), ['at least', 1.8]];
  });
  printFigures('Two workers against one, by the clock', figures);
}
