// Published results depend on a seed's cards and on the play of random and greedy-shed. If a test here fails, mend
// the code. Only a new column or a mended statistic may change a hash, and then only that of its own CSV file.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { beforeAll, expect, test } from 'vitest';
import { workspace } from '../../support/cli.js';

const VARIANTS = [
  'standard',
  'double-deck+suit-or-rank:ace=low,max-draws=2',
  'winner-collects:hand-size=5,card-points=five-ten',
];
const w = workspace();
const golden = (name: string) => readFileSync(new URL(`../../golden/${name}`, import.meta.url), 'utf8');
const sha256 = (text: string) => createHash('sha256').update(text).digest('hex');

beforeAll(async () => {
  const variants = VARIANTS.map((variant) => `--variant ${variant}`).join(' ');
  await w.succeed(
    `compare random greedy-shed ${variants} --players 2,3,7 --games 420 --seed 42 --games-csv --no-report --out run`,
  );
});

async function replay(variant: string, players: number, games: string) {
  return (await w.succeed(`replay run --variant ${variant} --players ${players} --game ${games} --json`)).stdout;
}

/** A record in few lines, with a trick on each. */
function readable({ strategies, totals, rounds }) {
  const lines = rounds.flatMap(({ leader, hands, stock, events, winner, points }, index) => [
    `\nRound ${index}: seat ${leader} leads`,
    ...hands.map((hand, seat) => `  seat ${seat}: ${hand.join(' ')}`),
    `  stock: ${stock.join(' ')}`,
    events
      .map(({ type, seat, card }) => `${type === 'lead' ? '\n  ' : ', '}${[seat, type, card].join(' ').trim()}`)
      .join('')
      .slice(1),
    `  seat ${winner} is out; points ${points.join(' ')}`,
  ]);
  return [`Seats: ${strategies.join(', ')}`, ...lines, `\nTotals: ${totals.join(' ')}\n`].join('\n');
}

test('a game goes as it always has', async () => {
  expect(readable(JSON.parse(await replay('standard', 3, '4')))).toBe(golden('game.txt'));
});

/** Of the tables that may grow or whose intervals were corrected: how many columns still stand. */
const FIRST_COLUMNS = { 'summary.csv': 26, 'seats.csv': 6, 'differences.csv': 6 };
/** The columns that a table has gained at its end, where all the others stand. */
const GAINED = { 'win-rates.csv': /(?:,[^,\n]*){3}$/gm };
const FIRST_FIGURES = /^(figure|rounds_per_game|(tricks|plays|draws|passes)_mean|(stock_out|round_win)_rate)$/;

function firstPart([name, text]) {
  if (!FIRST_COLUMNS[name]) return [name, GAINED[name] ? text.replace(GAINED[name], '') : text];
  const rows = parse(text).filter((row) => name !== 'differences.csv' || row[4] || FIRST_FIGURES.test(row[3]));
  return [name, rows.map((row) => row.slice(0, FIRST_COLUMNS[name])).join('\n')];
}

test("a run's records and CSV files have the bytes that they always had", async () => {
  const records = await Promise.all(
    VARIANTS.map(async (variant) => [`records of ${variant}`, await replay(variant, 7, '0-99')]),
  );
  const tables = Object.entries(w.csvFiles('run')).filter(([name]) => golden('hashes.txt').includes(`  ${name}`));
  const hashes = [...tables.map(firstPart), ...records].map(([name, text]) => `${sha256(text)}  ${name}\n`);
  expect(hashes.join('')).toBe(golden('hashes.txt'));
});
