// What the options of a sweep do and which rules stand out, in words.

import type { Effect } from '../../results/effects.js';
import { nameBy } from '../../results/factors.js';
import type { Standout, Virtue } from '../../results/standouts.js';
import { isSignificant } from '../../stats/inference.js';
import { distinct } from '../../support/lists.js';
import { counted } from '../../support/text.js';
import { named, styled, type Words, words } from '../document.js';
import { type CellRows, type ReportInput, unclearWords } from './cells.js';
import { measureOf, measuresOf } from './measures.js';

export const VIRTUE_WORDS: Readonly<Record<Virtue, { title: string; unit: string; alike: string }>> = {
  shortest: { title: 'Shortest', unit: 'tricks a game', alike: 'as short' },
  fairest: { title: 'Fairest', unit: 'first-lead edge', alike: 'as fair' },
  richest: { title: 'Most choices', unit: 'of turns', alike: 'as rich' },
};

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

/** The variant by what sets it apart, its figure, and how sure its place is. */
export function standoutWords(
  { virtue, figure, players, variant, rivals }: Standout,
  cells: readonly CellRows[],
  { factors }: ReportInput,
): Words {
  const { of, digits } = measureOf(figure);
  const { unit, alike } = VIRTUE_WORDS[virtue];
  const group = cells.filter((cell) => cell.players === players);
  const { value } = of(group.find((cell) => cell.variant === variant) as CellRows);
  const written = digits(group.map(of));
  const said = (name: string, detail: string): Words => [styled('strong', named(name)), styled('small', detail)];
  const size = `${written.value(value)} ${unit}`;
  if (rivals === null) return said('Not known', 'too few deals for a test');
  if (rivals === group.length - 1) {
    const range = distinct(
      [Math.min, Math.max].map((end) => written.value(end(...group.map((cell) => of(cell).value)))),
    );
    return said('None stands out', `${range.join(' to ')} ${unit}, too close to tell`);
  }
  return said(nameBy(factors, variant), rivals > 0 ? `${size}; ${counted(rivals, 'other')} may be ${alike}` : size);
}
