import type { View } from 'go-boom';

/** A hand that is typical of those caught at the end of a round. */
const TYPICAL_HAND = 15;

/** What one point of margin over the others is worth to this seat's outlook, between going out and being caught. */
export function pointWorth(view: View): number {
  const { seat, totals } = view;
  const onlyOthers = totals.map((_, other) => (other === seat ? 0 : TYPICAL_HAND));
  const onlySelf = onlyOthers.map((points) => TYPICAL_HAND - points);
  return Math.abs(view.outlook(onlyOthers) - view.outlook(onlySelf)) / (2 * TYPICAL_HAND);
}
