// Made-up results, for the shapes of report that real games would take too long to reach.

import { parseVariant } from '../../src/player/variant-text.js';
import { pageFiles } from '../../src/report/page.js';
import type { ReportInput } from '../../src/report/run/cells.js';
import { runDocument } from '../../src/report/run/document.js';
import { factorsOf } from '../../src/results/factors.js';

export interface Shape {
  /** Each strategy's loss rate less an even share, best first. */
  edges?: Record<string, number>;
  variants?: string[];
  players?: number[];
  /** Half the width of every interval; null for none. A gap is clear if it is over twice this. */
  noise?: number | null;
  /** What the nth variant adds to the baseline's tricks per round, n times. */
  change?: (players: number) => number;
  /** Whether it has ratings and match-ups, as a run of format 1 does not. */
  isRated?: boolean;
}

const UNRANKED = { rank: null, best_rank: null, worst_rank: null };

export function madeUpInput(shape: Shape = {}, overrides: Partial<ReportInput> = {}): ReportInput {
  const { edges = { good: -0.05, bad: 0.05 }, variants = ['standard'], players = [2], noise = 0.004 } = shape;
  const around = (name, value) => ({
    [name]: value,
    [`${name}_low`]: noise === null ? null : value - noise,
    [`${name}_high`]: noise === null ? null : value + noise,
  });
  const pOf = (gap) => (noise === null ? null : Math.abs(gap) > 2 * noise ? 0.00001 : 0.4);
  const parsed = variants.map(parseVariant).map(({ label, rulesAt }) => ({ label, rules: rulesAt(2) }));
  const cells = parsed.flatMap(({ label }, index) =>
    players.map((count) => ({ variant: label, players: count, index })),
  );
  const rowsOf = (make) =>
    cells.flatMap(({ index, ...cell }) =>
      make(cell.players, index * (shape.change?.(cell.players) ?? 0), index).map((row) => ({ ...cell, ...row })),
    );
  const entries = Object.entries(edges);
  const listed = entries.filter(([label]) => !label.startsWith('field:')).map(([, edge]) => edge);
  const isClear = (gap) => pOf(gap) === 0.00001;
  const ranksOf = (edge) => ({
    rank: 1 + listed.filter((other) => other < edge).length,
    best_rank: 1 + listed.filter((other) => other < edge && isClear(edge - other)).length,
    worst_rank: listed.filter((other) => other <= edge || !isClear(edge - other)).length,
  });
  const rated = shape.isRated ? entries : [];
  const results = {
    seed: '007',
    out: 'results/somewhere',
    partial: false,
    winRates: rowsOf((count) =>
      entries.map(([strategy, edge]) => ({
        strategy,
        games: 10_000,
        faults: 0,
        ...(strategy.startsWith('field:') ? UNRANKED : ranksOf(edge)),
        ...around('win_rate', 1 / count - edge),
        ...around('loss_rate', 1 / count + edge),
        ...around('round_win_rate', 1 / count + edge / 2),
        ...around('points_per_round', 15 + 40 * edge),
      })),
    ),
    headToHead: rowsOf(() =>
      entries.flatMap(([strategy, ours], index) =>
        entries.slice(index + 1).map(([opponent, theirs]) => ({
          strategy,
          opponent,
          metric: 'loss',
          ...around('difference', ours - theirs),
          p_value: pOf(ours - theirs),
          better: pOf(ours - theirs) === 0.00001 ? strategy : null,
        })),
      ),
    ),
    records: [],
    matchups: rowsOf(() =>
      rated.flatMap(([strategy, ours]) =>
        rated
          .filter(([opponent]) => opponent !== strategy)
          .map(([opponent, theirs]) => ({
            strategy,
            opponent,
            meetings: 10_000,
            ...around('ahead_rate', 0.5 + theirs - ours),
            p_value: pOf(ours - theirs),
          })),
      ),
    ),
    ratings: rowsOf(() =>
      rated.map(([strategy, edge], place) => ({
        strategy,
        rank: place + 1,
        ...around('rating', -700 * edge),
        best_rank: Math.max(1, place),
        worst_rank: Math.min(rated.length, place + 2),
      })),
    ),
    roundLengths: rowsOf((_, change) =>
      Array.from({ length: 12 }, (_, step) => ({
        tricks: 7 + step + Math.round(change),
        rounds: 2 ** (11 - step),
        share: 2 ** (11 - step) / 4095,
      })),
    ),
    summary: rowsOf((count, change) => [
      {
        ...{ deals: noise === null ? 12 : 5000, games: 10_000, rounds: 4095 },
        ...{ tricks_sd: 1.4, tricks_p50: 7, tricks_p90: 10, tricks_p99: 13, tricks_max: 18 },
        ...around('tricks_mean', 9 - count / 10 + change),
        ...around('rounds_per_game', 4 + 4 / count),
        ...around('tricks_per_game', 40 + 5 * change),
        ...around('moves_per_game', 200 + change),
        ...around('choice_rate', 0.5),
        ...around('comeback_rate', 0.4),
        ...around('margin_mean', 80 / count),
        ...around('plays_mean', 8 * count),
        ...around('draws_mean', 3 * count),
        ...around('passes_mean', count / 4),
        ...around('stock_out_rate', count / 13),
      },
    ]),
    seats: rowsOf((count) =>
      Array.from({ length: count }, (_, position) => ({
        position,
        ...around('round_win_rate', 1 / count + ((count - 1) / 2 - position) / 100),
        ...around('win_rate', 1 / count),
        ...around('loss_rate', 1 / count),
      })),
    ),
    differences: rowsOf((_, change, index) =>
      [
        { figure: 'tricks_mean', strategy: null, gap: change },
        { figure: 'moves_per_game', strategy: null, gap: change },
        { figure: 'round_win_rate', strategy: null, gap: 0.001 },
        ...entries.map(([strategy]) => ({ figure: 'loss_rate', strategy, gap: -0.001 })),
      ]
        .filter(() => index > 0)
        .map(({ gap, ...row }) => ({
          baseline: parsed[0].label,
          ...row,
          ...around('difference', gap),
          p_value: pOf(gap),
        })),
    ),
  };
  return {
    command: 'go-boom tournament good bad --seed 007',
    variants: parsed.map(({ label, rules }) => ({
      label,
      cells: players.map((count) => ({ variant: label, players: count, rules, metric: 'loss' })),
    })),
    factors: factorsOf({
      variants: parsed.map((variant, index) => ({ ...variant, text: variants[index] })),
      sweeps: [],
    }),
    differences: overrides.results?.differences ?? results.differences,
    effects: [],
    standouts: [],
    isPaired: true,
    rankBy: null,
    margin: null,
    description: null,
    strategies: Object.keys(edges).filter((label) => !label.startsWith('field:')),
    fields: [],
    looks: [],
    notes: [],
    labels: Object.keys(edges),
    ...overrides,
    results: { ...results, ...overrides.results },
  };
}

/** `count` strategies, evenly spread, each clearly apart from all but its neighbours. */
export function spread(count: number, labelOf = (place: number): string => `bot-${place}`): Record<string, number> {
  return Object.fromEntries(
    Array.from({ length: count }, (_, index) => [labelOf(index + 1), (index - count / 2) * 0.005]),
  );
}

export const reportFilesOf = (input: ReportInput) => pageFiles(runDocument(input), 'report.html');
