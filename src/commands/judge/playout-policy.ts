import type { Policy } from '../../engine/policy.js';
import { resolveParams } from '../../player/params.js';
import { builtInNamed } from '../../plugins/built-ins.js';

let policy: Policy | undefined;

/** How every seat finishes the round in the worlds that measure a card, whoever the judge is. */
export function playoutPolicy(): Policy {
  const { strategy } = builtInNamed('card-counter');
  policy ??= strategy.setup?.(resolveParams(strategy)) as Policy;
  return policy;
}
