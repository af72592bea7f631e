// A job because it needs WebAssembly, which the command's own process may lack the address space for.

import { engine } from '../../engine/module.js';
import { Round } from '../../engine/round.js';
import { STANDARD_RULES, tableRulesOf } from '../../engine/rules.js';
import { defineJob } from '../../workers/job.js';

export default defineJob<Float32Array, Float32Array>(import.meta.url, async (matrices) => {
  // Any rules start the engine.
  Round.useRules(tableRulesOf(STANDARD_RULES, 2));
  const direction = engine.floats.subarray(engine.direction >> 2).subarray(0, matrices.length);
  direction.set(matrices);
  engine.orthogonalise();
  return direction.slice();
});
