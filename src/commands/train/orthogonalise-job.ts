// A job because it needs WebAssembly, which the command's own process may lack the address space for.

import { orthogonalised } from '../../engine/learning.js';
import { defineJob } from '../../workers/job.js';

export default defineJob<Float32Array, Float32Array>(import.meta.url, async (matrices) => orthogonalised(matrices));
