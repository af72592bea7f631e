import { InputError } from '../support/errors.js';
import { matchName } from '../support/names.js';
import {
  type Address,
  FEATURE_COUNT,
  FeatureIndex,
  MAX_HIDDEN_UNITS,
  MODEL_SLOT,
  POLICY_SLOTS,
  VALUER_SLOT,
} from './constants.js';
import { engine } from './module.js';

export type Feature = keyof typeof FeatureIndex;
export const FEATURES = Array.from({ length: FEATURE_COUNT }, (_, index) => FeatureIndex[index] as Feature);

/** A feature that is left out has the weight 0. */
export type FeatureWeights = Readonly<Partial<Record<Feature, number>>>;

/** Rates a card: the weighted sum of its features, plus `output * max(0, bias + weighted sum)` for each hidden unit. */
export interface Network {
  readonly weights?: FeatureWeights;
  readonly hidden?: readonly { readonly weights: FeatureWeights; readonly bias: number; readonly output: number }[];
}

/** By slot: the policy that the engine has there. */
const installed: Policy[] = [];
/** By use: the policy that the engine may still run for it, which must keep its slot. */
const inUse: Policy[] = [];
let lastSlot = 0;

/** A way to play that the engine can run: the legal card that its network rates highest. */
export class Policy {
  /**
   * A trained network's weights, or what unpacks them; or for leading and for following, the linear term and then each hidden unit, as
   * `setWeight` takes them.
   */
  #weights: Float32Array | (() => Float32Array) | number[][][];
  /** The second kind, as the engine lays it out. */
  #bytes: Uint8Array | undefined;
  #slot = 0;

  constructor(source: Float32Array | (() => Float32Array) | readonly Network[]) {
    this.#weights = source instanceof Float32Array || typeof source === 'function' ? source : source.map(unitsOf);
  }

  /** Puts a policy in one of the engine's slots, unless it is there. It stays until another is put to the same use. */
  static install(policy: Policy, use: number): Address {
    inUse[use] = checkPolicy(policy);
    if (installed[policy.#slot] !== policy) {
      if (typeof policy.#weights === 'function') policy.#weights = policy.#weights();
      do lastSlot = (lastSlot + 1) % POLICY_SLOTS;
      while (installed[lastSlot] && inUse.includes(installed[lastSlot]));
      installed[lastSlot] = policy;
      policy.#slot = lastSlot;
      policy.#copyTo(engine.policyAt(lastSlot));
    }
    return engine.policyAt(policy.#slot);
  }

  /** For its estimates of a position. */
  static installTrained(policy: Policy): Address {
    if (!Array.isArray(checkPolicy(policy).#weights)) return Policy.install(policy, VALUER_SLOT);
    throw new TypeError('Only a trained network can estimate a position. Take valueBy from trainedPolicy.');
  }

  #copyTo(address: Address): void {
    if (this.#weights instanceof Float32Array) {
      engine.floats.set(this.#weights, engine.markTrained(address) >> 2);
    } else {
      this.#bytes ??= layOut(this.#weights as number[][][], address);
      engine.bytes.set(this.#bytes, address);
    }
  }
}

function layOut(networks: number[][][], address: Address): Uint8Array {
  const size = engine.clearPolicy(address, Math.max(...networks.map(({ length }) => length - 1)));
  for (const [side, units] of networks.entries()) {
    for (const [unit, weights] of units.entries()) {
      for (const [input, weight] of weights.entries()) engine.setWeight(address, side, unit, input, weight);
    }
  }
  return Uint8Array.from(engine.bytes.subarray(address, address + size));
}

/** Checks a policy's weights. Call it once, in `setup`. */
export function definePolicy({ lead, follow }: { readonly lead: Network; readonly follow: Network }): Policy {
  if (!lead || !follow) throw new InputError('A policy needs two networks: { lead, follow }.');
  return new Policy([lead, follow]);
}

export function checkPolicy(policy: unknown): Policy {
  if (policy instanceof Policy) return policy;
  throw new TypeError('A policy must come from definePolicy.');
}

/** For ratings in points, and opponents who only roughly agree with them. */
const DEFAULT_TEMPERATURE = 3;

/** Tells the engine how the other seats are taken to have chosen their cards. */
export function modelOthers(policy: Policy, temperature = DEFAULT_TEMPERATURE): void {
  if (typeof temperature !== 'number' || !(Math.fround(temperature) > 0)) {
    throw new RangeError(`temperature must be a number above 0, not ${String(temperature)}.`);
  }
  engine.modelOthers(Policy.install(policy, MODEL_SLOT), temperature);
}

function unitsOf({ weights = {}, hidden = [] }: Network): number[][] {
  if (hidden.length > MAX_HIDDEN_UNITS) {
    throw new InputError(`A network may have ${MAX_HIDDEN_UNITS} hidden units, not ${hidden.length}.`);
  }
  const units = hidden.map((unit) => [
    ...inOrder(unit.weights),
    finite(unit.bias, 'bias'),
    finite(unit.output, 'output'),
  ]);
  return [inOrder(weights), ...units];
}

function inOrder(weights: FeatureWeights): number[] {
  const ordered = FEATURES.map(() => 0);
  for (const [name, weight] of Object.entries(weights)) {
    ordered[FeatureIndex[matchName(name, FEATURES, 'feature')]] = finite(weight, name);
  }
  return ordered;
}

function finite(weight: number, name: string): number {
  if (Number.isFinite(weight) && Number.isFinite(Math.fround(weight))) return weight;
  throw new InputError(`The weight ${name} must be a finite number, not ${String(weight)}.`);
}
