// What several cells show, in sentences. A change is claimed only where its adjusted p-value is significant.

import type { DifferenceRow } from '../results/row-types.js';
import { ALPHA, isSignificant } from '../stats/inference.js';
import { groupBy } from '../support/lists.js';
import { isRate } from '../tally/figures.js';
import type { CellRows } from './cells.js';
import { boundedValueOf, Digits, FIGURE_TITLES } from './digits.js';
import { clearWins } from './findings.js';
import type { ReportInput } from './input.js';
import { type Html, html, listed, named } from './markup.js';
import { effectFinding } from './option-findings.js';

const POINTS = ' percentage points';

/** The figures that are about the game and not a strategy, the most telling first. */
const CHANGES: Readonly<Record<string, { verb: string; up: string; down: string; unit: string }>> = {
  tricks_mean: { verb: 'makes rounds', up: 'longer', down: 'shorter', unit: ' tricks' },
  tricks_per_game: { verb: 'makes games', up: 'longer', down: 'shorter', unit: ' tricks' },
  rounds_per_game: { verb: 'makes games', up: 'longer', down: 'shorter', unit: ' rounds' },
  choice_rate: { verb: 'makes turns with a choice', up: 'more common', down: 'rarer', unit: POINTS },
  comeback_rate: { verb: 'makes comebacks', up: 'more common', down: 'rarer', unit: POINTS },
  margin_mean: { verb: 'makes the winning margin', up: 'wider', down: 'narrower', unit: ' points' },
  win_rate: { verb: 'lets the seat that starts win', up: 'more games', down: 'fewer games', unit: POINTS },
  loss_rate: { verb: 'makes the seat that starts lose', up: 'more games', down: 'fewer games', unit: POINTS },
  draws_mean: { verb: 'makes draws', up: 'more common', down: 'rarer', unit: ' a round' },
  stock_out_rate: { verb: 'empties the stock', up: 'more often', down: 'less often', unit: POINTS },
  round_win_rate: { verb: 'lets the first leader win', up: 'more rounds', down: 'fewer rounds', unit: POINTS },
  passes_mean: { verb: 'makes passes', up: 'more common', down: 'rarer', unit: ' a round' },
  plays_mean: { verb: 'puts', up: 'more cards in play', down: 'fewer cards in play', unit: ' a round' },
};

export function isClear({ p_value }: DifferenceRow): boolean {
  return isSignificant(p_value);
}

/** The rows of each variant against one baseline. */
export function comparisonsOf(differences: readonly DifferenceRow[]): DifferenceRow[][] {
  return [...groupBy(differences, (row) => JSON.stringify([row.variant, row.baseline])).values()];
}

/** `2, 3 and 5 to 7 players`. */
function playersPhrase(rows: readonly { players: number }[]): Html {
  const counts = rows.map((row) => row.players).sort((a, b) => a - b);
  const runs = [...groupBy(counts, (count) => count - counts.indexOf(count)).values()];
  return html`${listed(runs.flatMap((run) => (run.length > 2 ? [`${run[0]} to ${run.at(-1)}`] : run.map(String))))} players`;
}

/** `makes rounds longer with 4 to 7 players (by 0.31 to 2.10 tricks)`, from the clear rows of one figure. */
export function changePhrase(rows: readonly DifferenceRow[]): Html {
  const { figure, strategy } = rows[0];
  const { verb, up, down, unit } =
    strategy === null
      ? CHANGES[figure]
      : {
          verb: html`makes the ${isRate(figure) && 'share of '}${FIGURE_TITLES[figure].toLowerCase()} of ${named(strategy)}`,
          up: 'higher',
          down: 'lower',
          unit: isRate(figure) ? POINTS : '',
        };
  const directions = [...groupBy(rows, (row) => (Number(row.difference) > 0 ? up : down))].map(([word, group]) => {
    const sizes = group.map((row) => Math.abs(Number(row.difference)) * (isRate(figure) ? 100 : 1));
    const range = new Set(
      [Math.min(...sizes), Math.max(...sizes)].map((size) => (size < 10 ? size.toPrecision(2) : size.toFixed(0))),
    );
    return html`${word} with ${playersPhrase(group)} (by ${[...range].join(' to ')}${unit})`;
  });
  return html`${verb} ${listed(directions)}`;
}

/** A comparison's clear rows by figure, those about the game before those about a strategy. */
export function clearChanges(comparison: readonly DifferenceRow[]): DifferenceRow[][] {
  const order = Object.keys(CHANGES);
  const rank = ([{ figure, strategy }]: DifferenceRow[]): number =>
    strategy === null ? order.indexOf(figure) : order.length;
  const groups = groupBy(comparison.filter(isClear), (row) => `${row.figure} ${row.strategy ?? ''}`);
  return [...groups.values()].sort((a, b) => rank(a) - rank(b));
}

/** Leads with the greatest relative change in the length of rounds or games, or else with any clear change. */
function differenceFinding(cells: readonly CellRows[], differences: readonly DifferenceRow[]): Html {
  const weightOf = (rows: DifferenceRow[]): number =>
    rows.reduce((sum, { figure, baseline, players, difference }) => {
      if (figure !== 'tricks_mean' && figure !== 'rounds_per_game') return sum;
      const before = cells.find((cell) => cell.variant === baseline && cell.players === players)?.summary[figure];
      return sum + Math.abs(Number(difference) / (before ?? 1));
    }, 0);
  const changes = comparisonsOf(differences)
    .flatMap(clearChanges)
    .map((change) => ({ change, weight: weightOf(change) }))
    .sort((a, b) => b.weight - a.weight);
  const change = changes.at(0)?.change;
  if (change)
    return html`Compared with ${named(change[0].baseline)}, ${named(change[0].variant)} ${changePhrase(change)}.`;
  if (differences.some((row) => row.p_value !== null))
    return html`No difference between the variants stands out from the noise.`;
  return differences.every((row) => row.difference === 0)
    ? html`The variants gave the same figures in these deals.`
    : html`There are too few deals to test a difference between the variants.`;
}

/** Who did best where; undefined if there is no one to rank. */
export function leaderFinding(cells: readonly CellRows[]): Html | undefined {
  if (cells.every((cell) => cell.pairs.length === 0)) return undefined;
  const isTested = (cell: CellRows): boolean => cell.pairs.some((pair) => pair.p_value !== null);
  if (!cells.some(isTested))
    return html`No lead could be tested: the deals are too few, or the strategies did the same in all.`;
  const won = cells.filter((cell) => clearWins(cell));
  // Among many cells a few leads pass by chance, so a leader needs one that survives Bonferroni's correction.
  const isBeyondChance = (cell: CellRows): boolean =>
    clearWins(cell)?.every(({ p_value }) => p_value !== null && p_value * cells.length <= ALPHA) ?? false;
  const leaders = [...groupBy(won, (cell) => clearWins(cell)?.[0].better ?? '')]
    .filter(([, led]) => led.some(isBeyondChance))
    .sort(([, a], [, b]) => b.length - a.length);
  if (leaders.length === 0)
    return html`No strategy's lead stands out from the noise across the ${cells.length} settings.`;
  const oneVariant = cells.every((cell) => cell.variant === cells[0].variant);
  const where = (led: CellRows[]): Html =>
    oneVariant
      ? html`with ${playersPhrase(led)}`
      : html`in ${led.length === cells.length ? (led.length === 2 ? 'both' : `all ${led.length}`) : `${led.length} of the ${cells.length}`} settings`;
  const claims = leaders.map(([label, led], index) => html`${named(label)} ${index === 0 && 'did best '}${where(led)}`);
  const isEverywhere = leaders.reduce((sum, [, led]) => sum + led.length, 0) === cells.length;
  return html`${listed(claims)}${!isEverywhere && `; elsewhere the lead may be noise${cells.every(isTested) ? '' : ' or could not be tested'}`}.`;
}

export function sweepFinding(cells: readonly CellRows[], input: ReportInput): Html {
  const { differences = [] } = input.results;
  const effect = effectFinding(cells, input);
  if (effect) return effect;
  if (differences.length > 0) return differenceFinding(cells, differences);
  const means = cells.map((cell) => boundedValueOf(cell.summary, 'tricks_mean'));
  const digits = new Digits('tricks_mean', means);
  const values = means.map(({ value }) => value);
  const [least, most] = [Math.min(...values), Math.max(...values)].map((value) => digits.value(value));
  return (
    leaderFinding(cells) ??
    html`The average round lasted ${least} to ${most} tricks across the ${cells.length} settings.`
  );
}
