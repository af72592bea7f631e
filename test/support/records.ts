// Puts the output of `replay --json` and the rows of games.csv in one form, to compare them.
import type { Outcome } from './cli.js';

export const recordsOf = ({ stdout }: Outcome) =>
  stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

export const seatRows = (record) =>
  record.strategies.map((strategy, seat) =>
    [record.game, record.deal, strategy, record.totals[seat], record.rounds.length].join(),
  );

export const storedRows = (rows) => rows.map((row) => [row.game, row.deal, row.strategy, row.total, row.rounds].join());
