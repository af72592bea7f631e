// Runs programs as whole processes, in turn, and sums up their times.
import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { printTable } from './table.js';

export interface Bench {
  /** A folder that is removed at the end. */
  readonly scratch: string;
  readonly runs: number;
  /** The folder of another version, built, to compare with. */
  readonly against?: string;
  /** A count of games at the chosen scale. */
  scaled(games: number): number;
}

export interface Run {
  /** Seconds of user and system time, over all threads and the processes that it waited for. */
  readonly cpu: number;
  readonly wall: number;
  readonly stdout: string;
}

export interface Played extends Run {
  readonly games: number;
  readonly cards: number;
  readonly moves: number;
  readonly decisions: number;
  /** What the strategies spent on their decisions, over all threads. */
  readonly decisionSeconds: number;
  readonly tricksMean: number;
  readonly tricksSd: number;
  /** Of the strategy that was listed first. */
  readonly winRate: number;
}

export const mainIn = (folder: string): string => resolve(folder, 'dist/src/cli/main.js');
export const MAIN = mainIn('.');

export function run(words: string[], env: Record<string, string> = {}): Run {
  const start = performance.now();
  // Node cannot tell a child's CPU time, but the shell can.
  const { status, output } = spawnSync('sh', ['-c', '"$@" && times >&3', 'sh', ...words], {
    encoding: 'utf8',
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    maxBuffer: 1 << 28,
  });
  const wall = (performance.now() - start) / 1000;
  const [, stdout, stderr, times] = output as string[];
  if (status !== 0) throw new Error(`${words.join(' ')}\nended with status ${status}: ${stderr}`);
  const [, , user, system] = [...times.matchAll(/(\d+)m([\d.]+)s/g)].map(([, min, s]) => 60 * Number(min) + Number(s));
  return { cpu: user + system, wall, stdout };
}

export interface PlayOptions {
  readonly workers?: number;
  readonly report?: boolean;
  /** The command of another version. */
  readonly main?: string;
  /** A script to load into each process, and the variables that it reads. */
  readonly preload?: { readonly script: string; readonly env: Record<string, string> };
}

/** Runs `go-boom COMMAND`, by default on one worker and without the report. */
export function goBoom(bench: Bench, command: string, games: number, options: PlayOptions = {}): Played {
  const { workers = 1, report = false, main = MAIN, preload } = options;
  const out = join(bench.scratch, 'run');
  const words = command.split(' ');
  const flags = `--games ${games} --workers ${workers} --seed bench --json${report ? '' : ' --no-report'}`.split(' ');
  const env = preload && { ...preload.env, NODE_OPTIONS: `--require ${JSON.stringify(resolve(preload.script))}` };
  const ended = run([process.execPath, main, ...words, ...flags, '--out', out], env);
  const timings: { decisions: number; secondsPerDecision: number }[] = JSON.parse(
    readFileSync(join(out, 'run.json'), 'utf8'),
  ).timings.strategies;
  rmSync(out, { recursive: true });
  const { summary, winRates } = JSON.parse(ended.stdout);
  const [cell] = summary;
  return {
    ...ended,
    games: cell.games,
    cards: cell.rounds * cell.plays_mean,
    moves: cell.games * cell.moves_per_game,
    decisions: timings.reduce((sum, timing) => sum + timing.decisions, 0),
    decisionSeconds: timings.reduce((sum, timing) => sum + timing.decisions * timing.secondsPerDecision, 0),
    tricksMean: cell.tricks_mean,
    tricksSd: cell.tricks_sd,
    winRate: winRates.find(({ strategy }: { strategy: string }) => strategy === words[1])?.win_rate,
  };
}

export const gamesPerCpuSecond = ({ games, cpu }: { games: number; cpu: number }): number => games / cpu;

/** Calls `round`, which runs each program once, again and again: a drift in the machine's speed then meets them all. */
export const interleave = <Round>(bench: Bench, round: () => Round): Round[] =>
  Array.from({ length: bench.runs }, round);

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export const rough = (value: number): string => value.toLocaleString('en', { maximumSignificantDigits: 3 });

export type Target = readonly [relation: 'at least' | 'at most', bound: number];
export type Figure = readonly [name: string, values: number[], target?: Target];

export function printFigures(title: string, figures: Figure[]): void {
  const rows = figures.map(([name, values, target]) => {
    const middle = median(values);
    const spread = values.length > 1 ? `${rough(Math.min(...values))} to ${rough(Math.max(...values))}` : '';
    if (!target) return [name, rough(middle), spread, '', ''];
    const [relation, bound] = target;
    const met = relation === 'at least' ? middle >= bound : middle <= bound;
    return [name, rough(middle), spread, `${relation} ${bound}`, met ? 'met' : 'MISSED'];
  });
  printTable(title, ['figure', 'median', 'range', 'target', ''], rows);
}
