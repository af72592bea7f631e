// What several cells show, in sentences. A change is claimed only where its adjusted p-value is significant.

import type { Effect } from '../../results/effects.js';
import type { DifferenceRow } from '../../results/tables.js';
import { ALPHA, isSignificant } from '../../stats/inference.js';
import { distinct, groupBy } from '../../support/lists.js';
import { counted } from '../../support/text.js';
import { FIGURES, isRate, scopeOf, titleOf } from '../../tally/figures.js';
import { boundedValueOf, Digits } from '../digits.js';
import { listed, named, styled, type Words, words } from '../document.js';
import { type CellRows, type ReportInput, unclearWords } from './cells.js';
import { clearWins } from './findings.js';
import { measureOf, measuresOf } from './measures.js';

export function isClear({ p_value }: DifferenceRow): boolean {
  return isSignificant(p_value);
}

/** The rows of each variant against one baseline. */
export function comparisonsOf(differences: readonly DifferenceRow[]): DifferenceRow[][] {
  return [...groupBy(differences, (row) => JSON.stringify([row.variant, row.baseline])).values()];
}

/** `2, 3 and 5 to 7 players`. */
export function playersPhrase(rows: readonly { players: number }[]): Words {
  const counts = rows.map((row) => row.players).sort((a, b) => a - b);
  const runs = [...groupBy(counts, (count) => count - counts.indexOf(count)).values()];
  return words`${listed(runs.flatMap((run) => (run.length > 2 ? [`${run[0]} to ${run.at(-1)}`] : run.map(String))))} players`;
}

/** Such as "Games won by the first leader", or "Games won: random". */
export function differenceTitle({ figure, strategy }: Pick<DifferenceRow, 'figure' | 'strategy'>): Words {
  return strategy === null ? FIGURES[scopeOf(figure)][figure].title : words`${titleOf(figure)}: ${named(strategy)}`;
}

/** A comparison's rows by what they are about. */
export function bySubject(comparison: readonly DifferenceRow[]): DifferenceRow[][] {
  return [...groupBy(comparison, (row) => `${row.figure} ${row.strategy ?? ''}`).values()];
}

/** What a figure is the length of, and in which unit. */
const LENGTHS: Partial<Record<string, readonly [string, string]>> = {
  moves_per_game: ['games', ' moves'],
  tricks_mean: ['rounds', ' tricks'],
  rounds_per_game: ['games', ' rounds'],
};

/** `rounds longer with 4 to 7 players (by 0.31 to 2.10 tricks)`, from the clear rows of one figure. */
function changePhrase(rows: readonly DifferenceRow[]): Words {
  const [{ figure }] = rows;
  const [factor, points] = isRate(figure) ? [100, ' percentage points'] : [1, ''];
  const [subject, unit] = LENGTHS[figure] ?? [words`“${differenceTitle(rows[0])}”`, points];
  const [more, less] = LENGTHS[figure] ? ['longer', 'shorter'] : ['higher', 'lower'];
  const directions = [...groupBy(rows, (row) => (Number(row.difference) > 0 ? more : less))].map(([word, group]) => {
    const sizes = group.map((row) => Math.abs(Number(row.difference)) * factor);
    const range = [Math.min(...sizes), Math.max(...sizes)].map((size) =>
      size < 10 ? size.toPrecision(2) : size.toFixed(0),
    );
    return words`${word} with ${playersPhrase(group)} (by ${distinct(range).join(' to ')}${unit})`;
  });
  return words`${subject} ${listed(directions)}`;
}

/** Leads with the greatest relative change in the length of games, or else with any clear change. */
function differenceFinding(cells: readonly CellRows[], differences: readonly DifferenceRow[]): Words {
  const weightOf = (rows: DifferenceRow[]): number =>
    rows.reduce((sum, { figure, baseline, players, difference }) => {
      if (figure !== 'moves_per_game') return sum;
      const before = cells.find((cell) => cell.variant === baseline && cell.players === players)?.summary[figure];
      return sum + Math.abs(Number(difference) / (before ?? 1));
    }, 0);
  const changes = comparisonsOf(differences)
    .flatMap((comparison) => bySubject(comparison.filter(isClear)))
    .map((change) => ({ change, weight: weightOf(change) }))
    .sort((a, b) => b.weight - a.weight);
  const change = changes.at(0)?.change;
  if (change) {
    const [{ baseline, variant }] = change;
    const others = distinct(changes.map(({ change: [row] }) => row.variant)).length - 1;
    const more = others > 0 && ` The report also marks clear changes by ${counted(others, 'other variant')}.`;
    return words`Compared with ${named(baseline)}, ${named(variant)} makes ${changePhrase(change)}.${more}`;
  }
  if (differences.some((row) => row.p_value !== null))
    return words`No difference between the variants stands out from the noise.`;
  return differences.every((row) => row.difference === 0)
    ? words`The variants gave the same figures in these deals.`
    : words`There are too few deals to test a difference between the variants.`;
}

/** Who did best where; undefined if there is no one to rank. */
export function leaderFinding(cells: readonly CellRows[]): Words {
  if (cells.every((cell) => cell.pairs.length === 0)) return undefined;
  const isTested = (cell: CellRows): boolean => cell.pairs.some((pair) => pair.p_value !== null);
  if (!cells.some(isTested))
    return words`No lead could be tested: the deals are too few, or the strategies did the same in all.`;
  const won = cells.filter((cell) => clearWins(cell));
  // Among many cells a few leads pass by chance, so a leader needs one that survives Bonferroni's correction.
  const isBeyondChance = (cell: CellRows): boolean =>
    clearWins(cell)?.every(({ p_value }) => p_value !== null && p_value * cells.length <= ALPHA) ?? false;
  const leaders = [...groupBy(won, (cell) => clearWins(cell)?.[0].better ?? '')]
    .filter(([, led]) => led.some(isBeyondChance))
    .sort(([, a], [, b]) => b.length - a.length);
  if (leaders.length === 0)
    return words`No strategy's lead stands out from the noise across the ${cells.length} cells.`;
  const oneVariant = cells.every((cell) => cell.variant === cells[0].variant);
  const where = (led: CellRows[]): Words =>
    oneVariant
      ? words`with ${playersPhrase(led)}`
      : words`in ${led.length === cells.length ? (led.length === 2 ? 'both' : `all ${led.length}`) : `${led.length} of the ${cells.length}`} cells`;
  const claims = leaders.map(
    ([label, led], index) => words`${named(label)} ${index === 0 && 'did best '}${where(led)}`,
  );
  const isEverywhere = leaders.reduce((sum, [, led]) => sum + led.length, 0) === cells.length;
  return words`${listed(claims)}${!isEverywhere && `; elsewhere the lead may be noise${cells.every(isTested) ? '' : ' or could not be tested'}`}.`;
}

export function sweepFinding(cells: readonly CellRows[], input: ReportInput): Words {
  const { differences } = input;
  const effect = effectFinding(cells, input);
  if (effect) return effect;
  if (differences.length > 0) return differenceFinding(cells, differences);
  const means = cells.map((cell) => boundedValueOf(cell.summary, 'tricks_mean'));
  const digits = new Digits('tricks_mean', means);
  const values = means.map(({ value }) => value);
  const [least, most] = [Math.min(...values), Math.max(...values)].map((value) => digits.value(value));
  return (
    leaderFinding(cells) ?? words`The average round lasted ${least} to ${most} tricks across the ${cells.length} cells.`
  );
}

const isClearEffect = ({ p_value }: Effect): boolean => isSignificant(p_value);

/** The means at the two ends of an effect. */
function endsOf({ extremes, figure, difference }: Effect): string[] {
  // A clear effect must show in the digits, though it may be far smaller than either end's interval.
  const digits = measureOf(figure).digits([{ value: difference, low: 0, high: Math.abs(difference) }]);
  return extremes.map(({ mean }) => digits.value(Number(mean)));
}

/** For a table's cell. `effects` are those of one option on one measure: over all table sizes, then at each. */
export function effectWords([overall, ...bySize]: readonly Effect[]): Words {
  const shown = isClearEffect(overall) ? overall : bySize.find(isClearEffect);
  if (!shown)
    return styled('muted', `${overall.p_value === null ? 'the change' : 'any change'} ${unclearWords(overall)}`);
  const change = ({ levels }: Effect): number => {
    const [from, to] = shown.extremes.map(({ value }) => levels.find((level) => level.value === value)?.mean);
    return Number(to) - Number(from);
  };
  const isMixed = bySize.some((effect) => isClearEffect(effect) && change(effect) * shown.difference < 0);
  const caveats = [
    shown !== overall && `with ${shown.players} players; not clear over all table sizes`,
    isMixed && 'the other way at some table sizes',
  ].filter((caveat) => caveat !== false);
  const [from, to] = endsOf(shown).map((mean, end) => words`${styled('strong', mean)} at ${shown.extremes[end].value}`);
  return words`${shown.difference > 0 ? '▲' : '▼'} ${from} → ${to}${caveats.length > 0 && styled('small', caveats.join('; '))}`;
}

/** The greatest clear effect on the first measure that has one. */
export function effectFinding(cells: readonly CellRows[], input: ReportInput): Words {
  const { main, more } = measuresOf(cells[0], input.rankBy);
  const overall = input.effects.filter(({ players }) => players === null);
  for (const { figure, title } of [...main, ...more]) {
    const own = overall.filter((effect) => effect.figure === figure);
    const shown = own.sort((a, b) => Math.abs(b.difference) - Math.abs(a.difference)).find(isClearEffect);
    if (!shown) continue;
    const [from, to] = endsOf(shown).map(
      (mean, end) => words`${mean} with ${named(`${shown.option}=${shown.extremes[end].value}`)}`,
    );
    return words`${title}: on average ${from}, and ${to}.${own.length > 1 && shown === own[0] && ' No other option changed it as much.'}`;
  }
  return undefined;
}
