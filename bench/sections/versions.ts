import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Bench, type Figure, gamesPerCpuSecond, goBoom, interleave, mainIn, printFigures } from '../measure.js';

const PAIR = 'random greedy-shed';
const SEARCH = 'monte-carlo --field random';

export function versions(bench: Bench): void {
  if (!bench.against) return;
  const main = mainIn(bench.against);
  const searcher = join(bench.scratch, 'searcher.ts');
  const [code] = /^\/\/ strategies\/searcher\.ts$[^`]*/m.exec(
    readFileSync('docs/tutorial/first-strategy.md', 'utf8'),
  ) as string[];
  writeFileSync(searcher, code);

  const loads = [
    ['four random', 'random --players 4', 4e6],
    ...[2, 5, 7].map((players) => [`random and greedy-shed at ${players}`, `${PAIR} --players ${players}`, 2.5e6]),
    ['the same with two decks at 10', `${PAIR} --variant double-deck --players 10`, 2e6],
    ['four of a plugin that picks at random', './bench/plugins/own-random.mjs --players 4', 2e6],
    ['a plugin that reads arrays among those two', `${PAIR} ./bench/plugins/array-reader.mjs --players 4`, 1.5e6],
    ['four card-counter', 'card-counter --players 4', 5e5],
    ...[2, 6].map((players) => [`monte-carlo among random at ${players}`, `${SEARCH} --players ${players}`, 8000]),
    ['the same at 4 under suit-or-rank', `${SEARCH} --variant suit-or-rank --players 4`, 12_000],
    ['champion among three random', 'champion --field random --players 4', 800],
    ["the tutorial's search among three random", `${searcher} --field random --players 4`, 6000],
  ] as [name: string, table: string, games: number][];
  const figures = loads.flatMap(([name, table, games]): Figure[] => {
    const rate = (options: { main?: string }): number =>
      gamesPerCpuSecond(goBoom(bench, `tournament ${table}`, bench.scaled(games), options));
    const rounds = interleave(bench, () => ({ other: rate({ main }), ours: rate({}) }));
    return [
      [name, rounds.map(({ ours, other }) => ours / other)],
      [`${name}: games a second`, rounds.map(({ ours }) => ours)],
    ];
  });
  const seconds = (options: { main?: string }): number =>
    goBoom(bench, `tournament ${PAIR}`, 1000, { workers: 2, ...options }).wall;
  const starts = interleave({ ...bench, runs: 5 * bench.runs }, () => seconds({ main }) / seconds({}));
  printFigures(`Times as fast as ${bench.against}: one worker, CPU time of the whole process`, [
    ...figures,
    ['1,000 games with no report, two workers, by the clock', starts],
  ]);
}
