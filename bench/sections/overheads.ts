import { type Bench, goBoom, interleave, MAIN, printFigures, run } from '../measure.js';
import { SWEEP } from './memory.js';

const PAIR = 'tournament random greedy-shed --players 4';
/** Checkpoints cost less than a run's noise, so they are made this many times as often, and the cost is divided. */
const HASTE = 100;

export function overheads(bench: Bench): void {
  const reportSeconds = (command: string, games: number): number[] =>
    interleave(bench, () => goBoom(bench, command, games, { report: true }).wall - goBoom(bench, command, games).wall);

  function checkpointPercent(command: string, games: number): number[] {
    const preload = { script: 'bench/hasty-timers.cjs', env: { HASTE: String(HASTE) } };
    return interleave(bench, () => {
      const [usual, hasty] = [{}, { preload }].map((options) => goBoom(bench, command, bench.scaled(games), options));
      return (100 * (hasty.cpu / usual.cpu - 1)) / (HASTE - 1);
    });
  }

  const often = { ...bench, runs: 3 * bench.runs };
  printFigures('Fixed costs', [
    ['seconds for Node to start and end', interleave(often, () => run([process.execPath, '-e', '0']).wall)],
    ['seconds for --help', interleave(often, () => run([process.execPath, MAIN, '--help']).wall), ['at most', 0.25]],
    [
      'seconds for 1,000 games with --no-report, two workers',
      interleave(often, () => goBoom(bench, PAIR, 1000, { workers: 2 }).wall),
      ['at most', 0.7],
    ],
    ['seconds that the report adds to a tournament', reportSeconds(PAIR, 1000), ['at most', 2]],
    ['seconds that the report adds to a sweep of 50 cells', reportSeconds(SWEEP, 400), ['at most', 2]],
    ['% of CPU time for checkpoints, with --games-csv', checkpointPercent(`${PAIR} --games-csv`, 2e5), ['at most', 2]],
    ['% of CPU time for checkpoints, 50 cells', checkpointPercent(SWEEP, 2000), ['at most', 2]],
  ]);
}
