// Whether chances and costs are right: against the results of real games.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { newGame } from 'go-boom';
import { cardCounterPolicy } from 'go-boom/strategies';
import { indexes } from '../src/support/lists.js';
import { MAIN, run } from './measure.js';
import { printTable } from './table.js';

const PAIR = ['greedy-shed', 'card-counter'];
/** With the games to analyze, since one round says less than a game. */
const VARIANTS = { standard: 600, 'single-round': 2400, 'winner-collects': 600 };
/** A tenth with fewer says too little. */
const LEAST_CHANCES = 1000;

const scratch = mkdtempSync(join(tmpdir(), 'go-boom-bench-'));
const folder = join(scratch, 'run');
const goBoom = (line: string, ...more: string[]) =>
  JSON.parse(run([process.execPath, MAIN, ...line.split(' '), ...more, '--json']).stdout);
const percent = (value: number, reach: number): string => `${(100 * value).toFixed(1)} ± ${(100 * reach).toFixed(1)}`;

/** How far `outlook` is off, in its worst tenth, at the start of each round among card-counter. */
function worstTenth(variant: string, players: number): string {
  const tenths = indexes(10).map(() => ({ count: 0, error: 0 }));
  for (let deal = 0; deal < 40_000; deal++) {
    const game = newGame({ variant, players, seed: 'outlook', deal });
    const said: [seat: number, chance: number][] = [];
    const seen = new Set<string>();
    for (const view = game.view(); !game.over; game.play(view.bestCard(cardCounterPolicy))) {
      const place = `${view.round} ${view.seat}`;
      if (view.round > 0 && !seen.has(place)) said.push([view.seat, view.outlook(new Array(players).fill(0))]);
      seen.add(place);
    }
    const { totals } = game;
    const deciding = variant === 'reverse-scoring' ? Math.min(...totals) : Math.max(...totals);
    for (const [seat, chance] of said) {
      const share = totals[seat] === deciding ? 1 / totals.filter((total) => total === deciding).length : 0;
      const tenth = tenths[Math.min(9, Math.floor(10 * chance))];
      tenth.count++;
      tenth.error += chance - (variant === 'standard' ? 1 - share : share);
    }
  }
  const errors = tenths.flatMap(({ count, error }) => (count < LEAST_CHANCES ? [] : Math.abs(error / count)));
  return (100 * Math.max(...errors)).toFixed(1);
}

/** The real gap between the pair, that in their chance costs, and the second as a share of the first. */
function gaps(variant: string, games: number, players: number): string[] {
  const flags = `--field card-counter --variant ${variant} --players ${players} --games 100k --seed gap --no-report --force`;
  const { winRates } = goBoom(`tournament ${PAIR.join(' ')} ${flags} --out`, folder);
  const figure = variant === 'standard' ? 'loss_rate' : 'win_rate';
  const rates = PAIR.map((name) => winRates.find(({ strategy }: { strategy: string }) => strategy === name));
  const costs = PAIR.map((name) =>
    goBoom(
      'analyze',
      folder,
      ...`--strategy ${name} --games ${games} --mistakes 1 --out`.split(' '),
      join(scratch, 'why'),
    ),
  );
  // A strategy among copies of itself has an even share exactly, and so no interval.
  const reachOf = (row: Record<string, number>, name: string): number => (row[`${name}_high`] ?? row[name]) - row[name];
  const gapIn = ([first, second]: Record<string, number>[], name: string): [number, number] => [
    first[name] - second[name],
    Math.hypot(reachOf(first, name), reachOf(second, name)),
  ];
  const [[real, reach], cost] = [gapIn(rates, figure), gapIn(costs, 'chance_cost_per_game')];
  const gap = variant === 'standard' ? real : -real;
  return [percent(gap, reach), percent(...cost), `${((100 * cost[0]) / gap).toFixed(0)}%`];
}

try {
  printTable(
    "outlook's error in its worst tenth, in percentage points",
    ['Variant', '2 players', '4 players', '7 players'],
    ['standard', 'reverse-scoring', 'winner-collects'].map((variant) => [
      `\`${variant}\``,
      ...[2, 4, 7].map((players) => worstTenth(variant, players)),
    ]),
  );
  printTable(
    'Games in 100 that greedy-shed is behind card-counter',
    ['Variant', 'Players', 'Real gap', 'Gap in costs', 'Explained'],
    Object.entries(VARIANTS).flatMap(([variant, games]) =>
      [2, 4].map((players) => [`\`${variant}\``, String(players), ...gaps(variant, games, players)]),
    ),
  );
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
