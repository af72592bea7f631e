import { MODEL_SLOT } from './constants.js';
import { engine } from './module.js';
import { Policy } from './policy.js';

/** For ratings in points, and opponents who only roughly agree with them. */
const DEFAULT_TEMPERATURE = 3;

/** Tells the engine how the other seats are taken to have chosen their cards. */
export function modelOthers(policy: Policy, temperature = DEFAULT_TEMPERATURE): void {
  if (typeof temperature !== 'number' || !(Math.fround(temperature) > 0)) {
    throw new RangeError(`temperature must be a number above 0, not ${String(temperature)}.`);
  }
  engine.modelOthers(Policy.install(policy, MODEL_SLOT), temperature);
}
