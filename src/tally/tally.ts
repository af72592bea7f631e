import { PositionCount, StrategyCount, TableCount } from '../engine/constants.js';
import { PAIR_SUMS, type Packed, RATIO_SUMS, Sums } from '../stats/sums.js';
import { FIGURES, type Scope } from './figures.js';

/**
 * All that results need from some deals of one cell. Whole numbers only, so batch borders leave no trace. Checkpoints
 * store the sections by name, so a run that began before one was added just lacks it.
 */
export interface Tally {
  readonly deals: number;
  readonly sections: Readonly<Record<string, Packed>>;
}

export interface TallyShape {
  readonly players: number;
  /** Deal `d` is in group `d` mod this. */
  readonly dealGroups: number;
  /** Whether it will be set against other variants or against latecomers, deal by deal. */
  readonly isPaired: boolean;
}

const COUNTS = { table: TableCount, position: PositionCount, strategy: StrategyCount };
export const SCOPES = Object.keys(COUNTS) as Scope[];

/** An enum has its numbers as keys too. */
export const countsOf = (scope: Scope): string[] =>
  Object.values(COUNTS[scope]).filter((name) => typeof name === 'string');

/** A ratio for the table, for each position or for each strategy. */
export const ratioSection = (scope: Scope, figure: string): string => `${scope}/${figure}`;
/** For each group of deals: the table's count, the first leader's, or that of each strategy. */
export const groupSection = (scope: Scope, count: string): string => `groups/${scope}/${count}`;

/** The sections whose length the match decides. Beside them, `lengths` counts rounds by their number of tricks. */
export function sectionLengths(
  { players, dealGroups, isPaired }: TallyShape,
  strategies: number,
): Record<string, number> {
  const subjects = { table: 1, position: players, strategy: strategies };
  const byScope = SCOPES.flatMap((scope) => [
    ...Object.keys(FIGURES[scope]).map((figure) => [ratioSection(scope, figure), subjects[scope] * RATIO_SUMS]),
    ...(isPaired ? countsOf(scope) : []).map((count) => [
      groupSection(scope, count),
      dealGroups * (scope === 'strategy' ? strategies : 1),
    ]),
  ]);
  return {
    ...Object.fromEntries(byScope),
    /** The products of the cell's metric at each `pairIndex`. */
    pairs: pairIndex(0, strategies) * PAIR_SUMS,
    /** By strategy: the faults that were played on from. */
    faults: strategies,
    /** A ratio at each `pairIndex`: the meetings that the first ends ahead in, of all theirs, both in halves. */
    meetings: pairIndex(0, strategies) * RATIO_SUMS,
    /** For each group: each strategy's halves ahead, then the meetings at each `pairIndex`. */
    meetingsByGroup: dealGroups * meetingsWidth(strategies),
  };
}

export function meetingsWidth(strategies: number): number {
  return strategies + pairIndex(0, strategies);
}

/** `first` < `second`. */
export function pairIndex(first: number, second: number): number {
  return ((second * (second - 1)) >> 1) + first;
}

/** Tallies, added up in place. */
export class TallyTotal {
  deals = 0;
  readonly sections = new Map<string, Sums>();
  #json: string | undefined;

  add({ deals, sections }: Tally): this {
    this.deals += deals;
    this.#json = undefined;
    for (const [name, packed] of Object.entries(sections)) {
      if (!this.sections.has(name)) this.sections.set(name, new Sums());
      this.sections.get(name)?.addPacked(packed);
    }
    return this;
  }

  /** As a Tally. It is kept, since a checkpoint mostly finds a cell as the last one left it. */
  get json(): string {
    this.#json ??= JSON.stringify({
      deals: this.deals,
      sections: Object.fromEntries([...this.sections].map(([name, sums]) => [name, sums.toPacked()])),
    } satisfies Tally);
    return this.#json;
  }
}
