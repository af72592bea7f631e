import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Bench, MAIN, printFigures, run } from '../measure.js';

/** Five variants at ten table sizes. */
export const SWEEP = [
  'compare random greedy-shed --players 2-11',
  ...['', '+suit-or-rank', '+winner-collects', ':ace=low', ':hand-size=5'].map(
    (rest) => `--variant double-deck${rest}`,
  ),
].join(' ');

export function memory(bench: Bench): void {
  function peakMegabytes(command: string, games: number): number {
    const out = join(bench.scratch, 'run');
    const words = [MAIN, ...command.split(' '), '--games', String(games), '--workers', '2', '--out', out];
    const kilobytes = Number(run(['tsx', 'bench/peak-memory.ts', process.execPath, ...words]).stdout);
    rmSync(out, { recursive: true });
    if (!(kilobytes > 0)) throw new Error('The section memory needs the /proc of Linux.');
    return kilobytes / 1024;
  }

  const [few, many] = [bench.scaled(1e6), bench.scaled(1e7)];
  const command = 'tournament random greedy-shed --players 4 --games-csv';
  const [small, large] = [peakMegabytes(command, few), peakMegabytes(command, many)];
  printFigures('Peak memory of all processes by PSS: two workers, with the report, one run each', [
    [`MB at ${few} games with --games-csv`, [small], ['at most', 250]],
    [`MB at ${many} games with --games-csv`, [large], ['at most', 250]],
    ['the second against the first', [large / small], ['at most', 1.1]],
    ['MB for a sweep of 50 cells', [peakMegabytes(SWEEP, bench.scaled(10_000))], ['at most', 400]],
    ['MB for 200 strategies', [peakMegabytes(`tournament${' random'.repeat(200)}`, few)], ['at most', 400]],
  ]);
}
