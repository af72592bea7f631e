import type { View } from 'go-boom';

/** The largest of the hands by which a trained network scales its ratings. */
const LARGE_HAND = 45;
const LEAST_WORTH = 1e-5;
/** What `outlook` adds to the chance for each point of margin. */
export const WORTH_OF_A_POINT = 0.0005;

/** What one point of margin over the others is worth to this seat's outlook, between going out and being caught. */
export function pointWorth(view: View): number {
  const { seat, totals } = view;
  const onlyOthers = totals.map((_, other) => (other === seat ? 0 : LARGE_HAND));
  const onlySelf = onlyOthers.map((points) => LARGE_HAND - points);
  // A variant's `total` may make the two endings the same.
  return Math.max(LEAST_WORTH, Math.abs(view.outlook(onlyOthers) - view.outlook(onlySelf)) / (2 * LARGE_HAND));
}
