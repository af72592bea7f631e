// A designer's answer: which variant is best at what, and how to go on where the games cannot tell.

import { LIMITS } from '../../options/table.js';
import { nameBy } from '../../results/factors.js';
import type { Standout, Virtue } from '../../results/standouts.js';
import { distinct, groupBy } from '../../support/lists.js';
import { shellCommand } from '../../support/shell.js';
import { counted, formatWhole } from '../../support/text.js';
import {
  type Block,
  columnsFor,
  commandLine,
  listed,
  named,
  type Section,
  section,
  sentence,
  styled,
  table,
  tableKey,
  type Words,
  words,
} from '../document.js';
import type { CellRows, ReportInput } from './cells.js';
import { measureOf } from './measures.js';

const VIRTUE_WORDS: Readonly<Record<Virtue, { title: string; unit: string; alike: string }>> = {
  shortest: { title: 'Shortest', unit: 'moves a game', alike: 'as short' },
  fairest: { title: 'Fairest', unit: 'first-lead edge', alike: 'as fair' },
  richest: { title: 'Most choices', unit: 'of turns', alike: 'as rich' },
};

export function standoutSection(cells: readonly CellRows[], input: ReportInput): Block {
  const rows = [...groupBy(input.standouts, ({ players }) => players).values()];
  const { text } = columnsFor(rows);
  const columns = Object.values(VIRTUE_WORDS).map(({ title }, index) =>
    text(title, (own) => standoutWords(own[index], cells, input)),
  );
  const overall = input.standouts.find(({ players }) => players === null);
  const key = [
    'Moves are cards played, cards drawn and passes. Fairest is where the seat that starts wins nearest to an even share of the games.',
    overall && ' All sizes is the mean over them, with each edge taken by its size.',
    overall &&
      overall.values.length < input.variants.length &&
      ' It leaves out the variants that were not played at each.',
  ];
  return (
    rows.length > 0 &&
    section(
      'Shortest, fairest, richest in choices',
      table([text('Table', ([{ players }]) => (players === null ? 'All sizes' : `${players} players`))], columns),
      tableKey(key),
    )
  );
}

/** The variant by what sets it apart, its figure, and how sure its place is. */
function standoutWords(
  { virtue, figure, variant, values, rivals }: Standout,
  cells: readonly CellRows[],
  { factors }: ReportInput,
): Words {
  const { of, digits } = measureOf(figure);
  const { unit, alike } = VIRTUE_WORDS[virtue];
  const written = digits(cells.map(of));
  const said = (name: string, detail: string): Words => [styled('strong', named(name)), styled('small', detail)];
  if (Number.isNaN(values[0])) return said('Not known', 'this run did not count it');
  if (rivals === null) return said('Not known', 'too few deals for a test');
  if (rivals === values.length - 1) {
    const range = distinct([Math.min, Math.max].map((end) => written.value(end(...values))));
    return said('None stands out', `${range.join(' to ')} ${unit}, too close to tell`);
  }
  const size = `${written.value(values[0])} ${unit}`;
  return said(nameBy(factors, variant), rivals > 0 ? `${size}; ${counted(rivals, 'other')} may be ${alike}` : size);
}

/** For each virtue in which none stands out: over all table sizes if that is so there, else at the size that needs fewest. */
export function moreGamesSection(standouts: readonly Standout[], folder: string): Section | false {
  const open = [
    ...groupBy(
      standouts.filter(({ gamesToTell }) => gamesToTell),
      ({ virtue }) => virtue,
    ).values(),
  ].map(
    (own) =>
      own.find(({ players }) => players === null) ??
      own.reduce((a, b) => (Number(b.gamesToTell) < Number(a.gamesToTell) ? b : a)),
  );
  const needs = open.map(({ virtue, players, gamesToTell }) => {
    const where = standouts.some((other) => other.players !== players)
      ? ` ${players ? `with ${players} players` : 'over all sizes'}`
      : '';
    return `${formatWhole(Number(gamesToTell))} games for the ${virtue}${where}`;
  });
  const games = Math.min(LIMITS.games, ...open.map(({ gamesToTell }) => Number(gamesToTell)));
  return (
    open.length > 0 &&
    section(
      'Go on with it',
      sentence(
        words`Where none stands out, more games may tell. If the widest gap is as large as it measured, each cell needs about ${listed(needs)}. To go on:`,
      ),
      commandLine(shellCommand('resume', [folder], { games })),
    )
  );
}
