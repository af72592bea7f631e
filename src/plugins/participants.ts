// The strategies of a run or a job, each known by its index: those that are listed, then the field, then any judge.
import { findName, matchName } from '../support/names.js';

import { type StoredStrategy, UNREPEATABLE } from './strategy-ref.js';

export interface Participants<Item> {
  readonly strategies: readonly Item[];
  /** The pool that the other seats are drawn from. Without one, the listed strategies play each other. */
  readonly fields: readonly Item[];
  readonly judge?: Item;
}

/** Goes before a judge's label. */
export const JUDGE = 'The judge ';

/** By strategy index. */
export function allStrategies<Item>({ strategies, fields, judge }: Participants<Item>): Item[] {
  return [...strategies, ...fields, ...(judge ? [judge] : [])];
}

/** Undoes `allStrategies`, for items that stand for those of a listing with no judge. */
export function listedAs<Item>(
  listing: Participants<unknown>,
  items: readonly Item[],
): Omit<Participants<Item>, 'judge'> {
  const listed = listing.strategies.length;
  return { strategies: items.slice(0, listed), fields: items.slice(listed) };
}

/** The labels that results and faults use, by strategy index. */
export function labelsOf({ strategies, fields, judge }: Participants<{ readonly label: string }>): string[] {
  const others = [...fields.map(({ label }) => `field:${label}`), ...(judge ? [JUDGE + judge.label] : [])];
  return [...strategies.map(({ label }) => label), ...others];
}

/** The one of `labels` that `text` spells. One of a field may go without its `field:`. `kind` is as for `matchName`. */
export function matchLabel(text: string, labels: readonly string[], kind: string): string {
  return findName(text, labels) ?? findName(`field:${text}`, labels) ?? matchName(text, labels, kind);
}

export function unrepeatableLabels(participants: Participants<StoredStrategy>): string[] {
  const strategies = allStrategies(participants);
  return labelsOf(participants).filter((_, index) => strategies[index].moves === UNREPEATABLE);
}
