// Measures the sampler's odds. docs/explanation/sampler.md describes the method.
import { parseArgs } from 'node:util';
import { SERIES_LENGTH } from '../src/engine/constants.js';
import { parseVariant } from '../src/player/variant-text.js';
import { firstFit, shuffleUnseen } from '../test/model/rejection.js';
import type { ModelRound } from '../test/model/round.js';
import { randomOf, randomPosition, rngOf } from '../test/support/mirror.js';
import { laneWorlds, oddsOf, sampledWorlds, seriesWorlds, type Worlds } from '../test/support/odds.js';
import { printTable } from './table.js';

const { values } = parseArgs({
  options: { positions: { type: 'string', default: '12' }, worlds: { type: 'string', default: '2048' } },
});
const [positionCount, worldCount] = [Number(values.positions), Number(values.worlds)];
if (!(positionCount >= 1 && worldCount >= 128)) throw new Error('Give --positions from 1 and --worlds from 128.');

type Table = [variant: string, players: number];
const CROWDED: Table[] = [
  ['standard', 4],
  ['standard', 7],
  ['double-deck', 10],
];
const TABLES: Table[] = [['standard', 2], ...CROWDED, ['double-deck', 4]];
/** Rejection is too slow where fewer shuffles than one in this many fit. */
const MOST_TRIES = 40;
/** Worlds after which a series has forgotten its start. */
const SETTLING = 128;
const random = randomOf(1);
const rng = rngOf(2);

type Source = (position: ModelRound) => Worlds;
const SUBJECTS: Record<string, Source> = {
  sample: (position) => sampledWorlds(position, rng),
  series: (position) => seriesWorlds(position, rng, SERIES_LENGTH),
  lanes: (position) => laneWorlds(position, rng),
};

const hasEvidence = ({ events, turn }: ModelRound): boolean =>
  events.some(({ type, seat }) => seat !== turn && (type === 'draw' || type === 'pass'));

function rejectionReaches(position: ModelRound): boolean {
  const attempt = shuffleUnseen(position, random);
  return Array.from({ length: 5 * MOST_TRIES }, attempt).filter(Boolean).length >= 5;
}

function positionsAt(variant: string, players: number, count: number, usable: (position: ModelRound) => boolean) {
  const positions: ModelRound[] = [];
  while (positions.length < count) {
    const position = randomPosition(parseVariant(variant).rulesAt(4), players, random);
    if (hasEvidence(position) && usable(position)) positions.push(position);
  }
  return positions;
}

/** Each chance is measured twice, on half the worlds each time, which tells noise from bias. */
function halvesOf(positions: ModelRound[], source: Source) {
  return [0, 1].map(() => positions.map((position) => oddsOf(position, source(position), worldCount / 2)));
}

/** Root mean squares in percentage points: of the gap, of the gap that noise alone gives, and of what is left. */
function gaps(subject: number[][], reference: number[][]): string[] {
  const [first, second] = subject.map((half, index) => half.map((chance, at) => chance - reference[index][at]));
  const meanOf = (term: (a: number, b: number) => number) =>
    first.reduce((sum, gap, at) => sum + term(gap, second[at]), 0) / first.length;
  const squares = [meanOf((a, b) => (a + b) ** 2 / 4), meanOf((a, b) => (a - b) ** 2 / 4), meanOf((a, b) => a * b)];
  return squares.map((square) => (100 * Math.sqrt(Math.max(0, square))).toFixed(2));
}

function compare(
  title: string,
  tables: Table[],
  count: number,
  usable: (position: ModelRound) => boolean,
  reference: Source,
): void {
  const rows = tables.flatMap(([variant, players]) => {
    const positions = positionsAt(variant, players, count, usable);
    const truth = halvesOf(positions, reference);
    return Object.entries(SUBJECTS).map(([name, source]) => {
      const measured = halvesOf(positions, source);
      const figures = (['holds', 'voids'] as const).flatMap((kind) => {
        const chances = (halves: typeof truth) => halves.map((half) => half.flatMap((odds) => odds[kind]));
        return gaps(chances(measured), chances(truth));
      });
      return [variant, String(players), name, ...figures];
    });
  });
  const head = ['variant', 'players', 'worlds', 'card: gap', 'noise', 'bias', 'void: gap', 'noise', 'bias'];
  printTable(`${title} (${count} positions, ${worldCount} worlds each; percentage points)`, head, rows);
}

const byRejection: Source = (position) => {
  const attempt = shuffleUnseen(position, random);
  return () => firstFit(attempt);
};
const settled: Source = (position) => seriesWorlds(position, rng, SETTLING, SETTLING);
const isHard = (position: ModelRound): boolean => !rejectionReaches(position);
const hasNoStock = ({ stock }: ModelRound): boolean => stock.length === 0;

compare('Against rejection', TABLES, positionCount, rejectionReaches, byRejection);
compare('Where rejection is too slow, against settled series', TABLES, 2 * positionCount, isHard, settled);
compare('With an empty stock, against settled series', CROWDED, 2 * positionCount, hasNoStock, settled);
