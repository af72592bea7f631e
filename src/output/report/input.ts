import type { Variant } from '../../engine/variants.js';
import type { Metric, Results } from '../results.js';

export interface ReportInput {
  /** Its `out` is never shown, so that equal runs in different folders give equal bytes. */
  readonly results: Results;
  readonly description?: string;
  /** The shell command that repeats the run. */
  readonly command: string;
  /** In the order listed, each with the metric that ranks its cells. */
  readonly variants: readonly (Variant & { readonly metric: Metric })[];
  /** The labels in the order listed, without the field. A duel's verdict is said of the first. */
  readonly strategies: readonly string[];
  /** The field's label, without `field:`. */
  readonly field?: string;
  /** A duel's margin. */
  readonly margin?: number;
  /** What a reader must know, a sentence each: cells that were skipped, strategies that were excluded, faults. */
  readonly notes?: readonly string[];
}
