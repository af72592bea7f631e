export { cardCounterPolicy, default as cardCounter } from '../card-counter.js';
export { default as champion } from '../champion.js';
export { default as greedyShed } from '../greedy-shed.js';
export { default as ismcts } from '../ismcts.js';
export { default as monteCarlo } from '../monte-carlo.js';
export { default as random } from '../random.js';
export { default as rulesOfThumb } from '../rules-of-thumb.js';
export { championEvaluation, championPolicy } from './evaluation.js';
