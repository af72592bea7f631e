// The games that `check` plays. Each is a game of the tournament that `tournamentOf` names.

import type { Rules } from '../../engine/rules.js';
import { parseVariant } from '../../player/variant-text.js';
import type { Seats } from '../../run/seating.js';
import { shellCommand } from '../../support/shell.js';

export interface CheckCell {
  /** As on the command line. */
  readonly variant: string;
  readonly rules: Rules;
  readonly players: number;
}

export interface CheckPlan {
  readonly seed: string;
  readonly cells: readonly CheckCell[];
  /** null: as many as there is time for. */
  readonly games: number | null;
}

/** Every named variant and option, the fewest and the most players, long hands, no draws and no stock. */
const USUAL_CELLS: readonly (readonly [variant: string, players: number])[] = [
  ['standard', 4],
  ['standard', 2],
  ['standard', 7],
  ['reverse-scoring', 3],
  ['double-deck', 12],
  ['suit-or-rank', 5],
  ['winner-collects', 3],
  ['single-round', 6],
  ['double-deck+suit-or-rank:hand-size=20,ace=low,rounds=2', 2],
  ['standard:max-draws=0,card-points=five-ten,target=40', 3],
  ['standard:hand-size=13,rounds=2', 4],
  ['turned-up', 4],
  ['standard:first-lead=stock,leader=winner,draw=one,card-points=face,ace-points=15', 3],
  ['standard:reshuffles=3,boom-bonus=10', 6],
];

export const USUAL_VARIANTS: readonly string[] = [...new Set(USUAL_CELLS.map(([variant]) => variant))];

export function usualCells(): CheckCell[] {
  return USUAL_CELLS.map(([variant, players]) => ({ variant, rules: parseVariant(variant).rulesAt(players), players }));
}

/** The cells take turns, so that a slow strategy meets them all. */
export function placeOf(index: number, cells: readonly CheckCell[]): { cell: number; game: number } {
  return { cell: index % cells.length, game: Math.floor(index / cells.length) };
}

/** At a small table it shares the seats with `random`, and so meets itself; at a large one, one seat is enough. */
export function seatsAt({ players }: CheckCell): Seats {
  const field = players > 4;
  return { players, listed: field ? 1 : 2, fields: Number(field) };
}

/** The command for a tournament that holds the check's game with this index, and those before it in its cell. */
export function tournamentOf(strategy: string, index: number, { cells, seed }: CheckPlan): string {
  const { cell, game } = placeOf(index, cells);
  const { variant, players } = cells[cell];
  const field = seatsAt(cells[cell]).fields > 0;
  return shellCommand('tournament', field ? [strategy] : [strategy, 'random'], {
    field: field && 'random',
    variant,
    players,
    seed,
    games: game + 1,
  });
}
