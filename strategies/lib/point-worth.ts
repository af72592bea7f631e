import type { View } from 'go-boom';

/** The largest of the hands by which a trained network scales its ratings. */
const LARGE_HAND = 45;

/** What one point of margin over the others is worth to this seat's outlook, between going out and being caught. */
export function pointWorth(view: View): number {
  const { seat, totals } = view;
  const onlyOthers = totals.map((_, other) => (other === seat ? 0 : LARGE_HAND));
  const onlySelf = onlyOthers.map((points) => LARGE_HAND - points);
  return Math.abs(view.outlook(onlyOthers) - view.outlook(onlySelf)) / (2 * LARGE_HAND);
}
