import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Bench, goBoom, printFigures } from '../measure.js';

/** Five variants at ten table sizes. */
export const SWEEP = [
  'compare random greedy-shed --players 2-11',
  ...['', '+suit-or-rank', '+winner-collects', ':ace=low', ':hand-size=5'].map(
    (rest) => `--variant double-deck${rest}`,
  ),
].join(' ');

export function memory(bench: Bench): void {
  function peakMegabytes(command: string, games: number): number {
    const file = join(bench.scratch, 'peak');
    const preload = { script: 'bench/peak-memory.cjs', env: { PEAK_FILE: file } };
    goBoom(bench, command, games, { workers: 2, report: true, preload });
    const kilobytes = readFileSync(file, 'utf8').trim().split('\n').map(Number);
    rmSync(file);
    if (kilobytes.length !== 2) throw new Error(`Expected the peaks of two processes, not ${kilobytes.length}.`);
    return (kilobytes[0] + kilobytes[1]) / 1024;
  }

  const [few, many] = [bench.scaled(1e6), bench.scaled(1e7)];
  const command = 'tournament random greedy-shed --players 4 --games-csv';
  const [small, large] = [peakMegabytes(command, few), peakMegabytes(command, many)];
  printFigures('Peak resident memory, both processes added up: two workers, with the report, one run each', [
    [`MB at ${few} games with --games-csv`, [small], ['at most', 300]],
    [`MB at ${many} games with --games-csv`, [large]],
    ['the second against the first', [large / small], ['at most', 1.1]],
    ['MB for a sweep of 50 cells', [peakMegabytes(SWEEP, bench.scaled(10_000))], ['at most', 400]],
    ['MB for 200 strategies', [peakMegabytes(`tournament${' random'.repeat(200)}`, few)], ['at most', 400]],
  ]);
}
