// Picks a cell and a strategy of a stored run.

import { MAX_PLAYERS } from '../engine/constants.js';
import { MIN_PLAYERS } from '../engine/rules.js';
import { anyText, type Values, whole } from '../options/option.js';
import { labelsOf, matchLabel } from '../plugins/participants.js';
import { seatsOf } from '../run/batch.js';
import type { Cell } from '../run/plan.js';
import { dealsFor, gamesPerDeal } from '../run/seating.js';
import { readCheckpoint, type StoredRun } from '../store/stored-run.js';
import { InputError } from '../support/errors.js';
import { distinct } from '../support/lists.js';
import { findName, matchName } from '../support/names.js';

export const CELL_OPTIONS = {
  variant: anyText('Picks the cell, if the run has several variants.'),
  players: whole('Picks the cell, if the run has several numbers of players.', MIN_PLAYERS, MAX_PLAYERS),
};

/** The index of the strategy with this label. */
export function selectStrategy({ plan }: StoredRun, text: string): number {
  return labelsOf(plan).indexOf(matchLabel(text, labelsOf(plan), 'strategy of this run'));
}

export function selectCell({ plan }: StoredRun, { variant: text, players }: Values<typeof CELL_OPTIONS>): Cell {
  const valuesOf = <Key extends 'variant' | 'players'>(cells: readonly Cell[], key: Key): Cell[Key][] =>
    distinct(cells.map((cell) => cell[key]));
  let { cells } = plan;
  if (text !== null) {
    const labels = valuesOf(cells, 'variant');
    const byText = plan.variants.find((variant) => findName(text, [variant.text]))?.label;
    const label = findName(text, labels) ?? byText ?? matchName(text, labels, 'variant of this run');
    cells = cells.filter(({ variant }) => variant === label);
  }
  const picked = cells.filter((cell) => cell.players === (players ?? cell.players));
  if (picked.length === 1) return picked[0];
  if (picked.length === 0)
    throw new InputError(
      `The run has no such cell. Give --players as one of: ${valuesOf(cells, 'players').join(', ')}.`,
    );
  const open = (['variant', 'players'] as const).flatMap((key) => {
    const values = valuesOf(picked, key);
    return values.length > 1 ? `--${key} (${values.join(', ')})` : [];
  });
  throw new InputError(`The run has several cells. Pick one with ${open.join(' and ')}.`);
}

export function gamesIn(folder: string, { plan, status }: StoredRun, { players }: Cell): number {
  // A duel stops once it knows. Any other run's games all belong to it, whether or not it has reached them.
  const isDecided = plan.command === 'duel' && status === 'finished';
  const deals = isDecided ? readCheckpoint(folder, plan).tallies[0].deals : dealsFor(plan.games, players);
  return deals * gamesPerDeal(seatsOf({ ...plan, players }));
}
