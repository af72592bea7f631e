import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Bench, type Figure, gamesPerCpuSecond, goBoom, interleave, mainIn, printFigures } from '../measure.js';

export function versions(bench: Bench): void {
  if (!bench.against) return;
  const main = mainIn(bench.against);
  const searcher = join(bench.scratch, 'searcher.ts');
  const [code] = /^\/\/ strategies\/searcher\.ts$[^`]*/m.exec(
    readFileSync('docs/tutorial/first-strategy.md', 'utf8'),
  ) as string[];
  writeFileSync(searcher, code);

  const loads: [name: string, lineup: string, games: number][] = [
    ['four random', 'random', 5e6],
    ['four of a plugin that picks at random', './bench/plugins/own-random.mjs', 4e6],
    ['random, greedy-shed and a plugin that reads arrays', 'random greedy-shed ./bench/plugins/array-reader.mjs', 2e6],
    ['four card-counter', 'card-counter', 5e5],
    ['monte-carlo among three random', 'monte-carlo --field random', 8000],
    ['ismcts among three random', 'ismcts --field random', 2400],
    ["the tutorial's search among three random", `${searcher} --field random`, 12_000],
  ];
  const figures = loads.flatMap(([name, lineup, games]): Figure[] => {
    const rate = (options: { main?: string }): number =>
      gamesPerCpuSecond(goBoom(bench, `tournament ${lineup} --players 4`, bench.scaled(games), options));
    const rounds = interleave(bench, () => ({ other: rate({ main }), ours: rate({}) }));
    return [
      [name, rounds.map(({ ours, other }) => ours / other)],
      [`${name}: games a second`, rounds.map(({ ours }) => ours)],
    ];
  });
  printFigures(`Against ${bench.against}: one worker, CPU time of the whole process, four players`, figures);
}
