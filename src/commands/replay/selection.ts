// Which games of a stored run `replay` is asked for.

import { MAX_PLAYERS } from '../../engine/constants.js';
import { MIN_PLAYERS } from '../../engine/rules.js';
import { seatsOf } from '../../run/batch.js';
import { type Cell, labelsOf } from '../../run/plan.js';
import { dealsFor, gamesPerDeal } from '../../run/seating.js';
import type { RunFile } from '../../store/run-file.js';
import { readCheckpoint, readRunFile } from '../../store/stored-run.js';
import { InputError } from '../../support/errors.js';
import { findName, matchName } from '../../support/names.js';
import { parseNumber, parseWhole } from '../../support/notation.js';
import { formatWhole, quoted } from '../../support/text.js';

const MAX_ROUND = 1_000_000;

export interface Selection {
  readonly folder: string;
  readonly run: RunFile;
  readonly cell: Cell;
  readonly first: number;
  readonly last: number;
  /** Of those games, only the ones with this ending. */
  readonly wanted?: Wanted;
  /** Of each game, only this round. */
  readonly round?: number;
}

export interface Wanted {
  /** Its index in the run. */
  readonly strategy: number;
  /** A seat of its own is among these, alone or not. */
  readonly among: 'winners' | 'losers';
  /** Whether one game is enough. */
  readonly onlyFirst: boolean;
}

type SelectionFlags = Partial<Record<'game' | 'lost-by' | 'won-by' | 'round' | 'variant' | 'players', string>>;

/** Takes the flags as typed. */
export function select(folder: string, flags: SelectionFlags): Selection {
  const run = readRunFile(folder);
  const cell = selectCell(run, flags.variant, flags.players);
  const end = gamesIn(folder, run, cell) - 1;
  const wanted = selectEnding(run, flags);
  const games = wanted?.onlyFirst ? { first: 0, last: end } : selectGames(end, flags.game);
  const round = flags.round === undefined ? undefined : parseWhole(flags.round, '--round', 0, MAX_ROUND);
  return { folder, run, cell, wanted, round, ...games };
}

function selectEnding(run: RunFile, { game, 'lost-by': loser, 'won-by': winner }: SelectionFlags): Wanted | undefined {
  if (loser !== undefined && winner !== undefined) throw new InputError('Give --lost-by or --won-by, not both.');
  const label = loser ?? winner;
  if (label === undefined) return undefined;
  const among = loser === undefined ? 'winners' : 'losers';
  return { strategy: selectStrategy(run, label), among, onlyFirst: game === undefined };
}

/** The index of the strategy with this label. The field's needs no `field:` unless a listed strategy has it too. */
export function selectStrategy(run: RunFile, text: string): number {
  const labels = labelsOf(run);
  const label = findName(text, labels) ?? findName(`field:${text}`, labels);
  return labels.indexOf(label ?? matchName(text, labels, 'strategy of this run'));
}

export function selectCell(run: RunFile, variantText?: string, playersText?: string): Cell {
  let { cells } = run;
  if (variantText !== undefined) {
    const labels = [...new Set(cells.map(({ variant }) => variant))];
    const byText = run.variants.find(({ text }) => findName(variantText, [text]))?.label;
    const label = findName(variantText, labels) ?? byText ?? matchName(variantText, labels, 'variant of this run');
    cells = cells.filter(({ variant }) => variant === label);
  }
  const counts = [...new Set(cells.map(({ players }) => players))];
  if (playersText !== undefined) {
    const count = parseWhole(playersText, '--players', MIN_PLAYERS, MAX_PLAYERS);
    cells = cells.filter(({ players }) => players === count);
  }
  if (cells.length === 0) {
    throw new InputError(`The run has no such cell. Give --players as one of: ${counts.join(', ')}.`);
  }
  const open = (['variant', 'players'] as const).flatMap((key) => {
    const values = [...new Set(cells.map((cell) => cell[key]))];
    return values.length > 1 ? `--${key} (${values.join(', ')})` : [];
  });
  if (open.length > 0) throw new InputError(`The run has several cells. Pick one with ${open.join(' and ')}.`);
  return cells[0];
}

export function gamesIn(folder: string, run: RunFile, cell: Cell): number {
  // A duel stops once it knows. Any other run's games all belong to it, whether or not it has reached them.
  const isDecided = run.command === 'duel' && run.status === 'finished';
  const deals = isDecided ? readCheckpoint(folder, run).tallies[0].deals : dealsFor(run.games, cell.players);
  return deals * gamesPerDeal(seatsOf({ ...run, players: cell.players }));
}

/** Reads `17` or `0-999`. */
function selectGames(end: number, text?: string): { first: number; last: number } {
  const range = `from 0 to ${formatWhole(end)}`;
  if (text === undefined) {
    throw new InputError(`Say which game to replay, ${range}: --game 0, --game 0-9, or --lost-by STRATEGY.`);
  }
  const numbers = text.split(/[-–]/).map((part) => parseNumber(part) ?? Number.NaN);
  const [first, last = first] = numbers;
  if (numbers.length > 2 || !numbers.every(Number.isInteger)) {
    throw new InputError(`--game takes a number or a range, such as 17 or 0-999, not ${quoted(text)}.`);
  }
  if (last < first) throw new InputError(`The range ${quoted(text)} runs backwards. Write ${last}-${first}.`);
  if (last > end) throw new InputError(`The run has no game ${formatWhole(last)}. Its games are numbered ${range}.`);
  return { first, last };
}
