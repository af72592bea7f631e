// A trained network as a file: JSON, so that a plugin imports it and it goes wherever the plugin's code does.
import { hash } from 'node:crypto';
import { InputError } from '../support/errors.js';
import { quoted } from '../support/text.js';
import { MATRIX_SIZES } from './network-shape.js';
import { Policy } from './policy.js';

/** Stands for the network's shape and the meaning of its inputs too. */
const FORMAT = 1;
const LARGEST_WHOLE = 0x7fff;

export interface MatrixPlace {
  readonly rows: number;
  readonly columns: number;
  /** The indexes of its first weight, and of the next matrix's. */
  readonly start: number;
  readonly end: number;
}

export const MATRICES: MatrixPlace[] = [];
for (let index = 0, start = 0; index < MATRIX_SIZES.length; index += 2) {
  const [rows, columns] = MATRIX_SIZES.slice(index);
  MATRICES.push({ rows, columns, start, end: start + rows * columns });
  start += rows * columns;
}
export const WEIGHT_COUNT = MATRICES[MATRICES.length - 1].end;

export interface WeightsFile {
  readonly format: number;
  /** For people: how it was trained. */
  readonly training: object;
  readonly checksum: string;
  /** In base64, for each matrix: a 32-bit float, then each weight as a 16-bit multiple of that. Little-endian. */
  readonly weights: string;
}

export function packWeights(weights: Float32Array, training: object): WeightsFile {
  const bytes = Buffer.alloc(4 * MATRICES.length + 2 * WEIGHT_COUNT);
  let at = 0;
  for (const { start, end } of MATRICES) {
    const matrix = weights.subarray(start, end);
    const unit = Math.fround(matrix.reduce((most, weight) => Math.max(most, Math.abs(weight)), 1e-9) / LARGEST_WHOLE);
    at = bytes.writeFloatLE(unit, at);
    for (const weight of matrix) at = bytes.writeInt16LE(Math.round(weight / unit), at);
  }
  const text = bytes.toString('base64');
  return { format: FORMAT, training, checksum: hash('sha256', text), weights: text };
}

/** `content` is the file's, parsed. Errors call it `name`. */
export function unpackWeights(content: unknown, name: string): Float32Array {
  const { format, checksum, weights: text } = Object(content) as Partial<WeightsFile>;
  if (typeof format === 'number' && format > FORMAT) {
    throw new InputError(
      `${quoted(name)} has a newer format (${format}) than this go-boom reads (${FORMAT}). Upgrade go-boom.`,
    );
  }
  const damaged = (reason: string): InputError =>
    new InputError(`${quoted(name)} is damaged: ${reason}. Restore it from a copy, or train again.`);
  if (format !== FORMAT || typeof text !== 'string') throw damaged('it does not hold the weights of a network');
  if (checksum !== hash('sha256', text)) throw damaged('its checksum does not match');
  const bytes = Buffer.from(text, 'base64');
  if (bytes.length !== 4 * MATRICES.length + 2 * WEIGHT_COUNT) throw damaged('it has the wrong number of weights');
  const data = new DataView(bytes.buffer, bytes.byteOffset);
  const weights = new Float32Array(WEIGHT_COUNT);
  for (const [matrix, { start, end }] of MATRICES.entries()) {
    const unit = data.getFloat32(4 * matrix + 2 * start, true);
    for (let index = start; index < end; index++)
      weights[index] = unit * data.getInt16(4 * (matrix + 1) + 2 * index, true);
  }
  if (!weights.every(Number.isFinite)) throw damaged('some of its weights are not numbers');
  return weights;
}

/** The policy in a file that `go-boom train` wrote, given its parsed content. Errors call the file `name`. */
export function trainedPolicy(content: unknown, name = 'the weights file', { lazy = false } = {}): Policy {
  // Unpacking takes some milliseconds, which a command that never plays by it need not pay.
  return new Policy(lazy ? () => unpackWeights(content, name) : unpackWeights(content, name));
}
