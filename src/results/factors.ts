// What tells the variants of a comparison apart.

import { optionValue, RULE_OPTIONS } from '../engine/rules.js';
import { inOrder } from '../options/sweep.js';
import type { Settings, StoredVariant } from '../run/plan.js';
import { distinct } from '../support/lists.js';
import { splitLabel } from '../support/notation.js';

export interface Factor {
  /** A rule option, a variant's parameter, or `variant`. */
  readonly name: string;
  readonly isOption: boolean;
  readonly values: readonly string[];
  /** By the variant's label. */
  readonly byVariant: ReadonlyMap<string, string>;
}

/** Up to this many variants go by their labels, and fit side by side. */
export const FEW_VARIANTS = 4;
/** The value of a parameter that a variant does not have. */
const LACKED = '–';
const MAX_OPTIONS_IN_PLACE_OF_LABELS = 3;

/** Together their values name each variant once. There is none with only one variant. */
export function factorsOf({ variants, sweeps }: Pick<Settings, 'variants' | 'sweeps'>): Factor[] {
  const factor = (name: string, valueIn: (variant: StoredVariant) => string): Factor[] => {
    const byVariant = new Map(variants.map((variant) => [variant.label, valueIn(variant)]));
    const isOption = name !== 'variant';
    const values = (isOption ? inOrder : distinct)([...byVariant.values()]);
    return values.length > 1 ? [{ name, isOption, values, byVariant }] : [];
  };
  const byOption = (option: string): Factor[] =>
    factor(option, ({ rules, params }) =>
      Object.hasOwn(RULE_OPTIONS, option) ? optionValue(rules, option) : String(params?.[option] ?? LACKED),
    );
  const byLabel = factor('variant', ({ label, base }) => base?.label ?? label);
  if (sweeps.length > 0) return [...byLabel, ...sweeps.flatMap(({ option }) => byOption(option))];
  // Options would take the credit for what else such variants change.
  if (
    variants.length <= FEW_VARIANTS ||
    variants.some(({ rules, rulesByPlayers }) => rules.overrides || rulesByPlayers)
  )
    return byLabel;

  // Variants that were listed one by one may still be a sweep.
  const options = Object.keys(RULE_OPTIONS).flatMap(byOption);
  const names = variants.map(({ label }) => nameBy(options, label));
  const hasOwnLabel = ({ text }: StoredVariant): boolean => splitLabel(text).label !== undefined;
  const isNamed = distinct(names).length === variants.length && !variants.some(hasOwnLabel);
  if (isNamed && options.length <= MAX_OPTIONS_IN_PLACE_OF_LABELS) return options;
  return byLabel;
}

/** `hand-size=4, follow=suit-first`. */
export function nameBy(factors: readonly Factor[], variant: string): string {
  const parts = factors
    .filter(({ byVariant }) => byVariant.get(variant) !== LACKED)
    .map(({ name, isOption, byVariant }) => `${isOption ? `${name}=` : ''}${byVariant.get(variant)}`);
  return parts.join(', ') || variant;
}
