// The costly part of the Muon optimiser: brings all of a matrix's singular values near 1, by Newton-Schulz iteration.
import { MAX_WEIGHTS, Matrix, TRUNK_UNITS } from '../../network-shape';
import { Numbers } from '../memory';
import { addScaled, clear, dot, multiply, UNITS_BYTES, Units, zeros } from './units';
import { columnsOf, MATRICES, rowsOf, Weights } from './weights';

const MATRIX_BYTES = 4 * TRUNK_UNITS * TRUNK_UNITS;

export const direction = changetype<Weights>(memory.data(4 * MAX_WEIGHTS, 64));
const spare = changetype<Numbers<f32>>(memory.data(MATRIX_BYTES, 64));
const gram = changetype<Numbers<f32>>(memory.data(MATRIX_BYTES, 64));
const factor = changetype<Numbers<f32>>(memory.data(MATRIX_BYTES, 64));
const line = changetype<Units>(memory.data(UNITS_BYTES, 64));

/** Does so to each matrix of `direction`. */
export function orthogonalise(): void {
  for (let matrix = 0; matrix < MATRICES; matrix++) {
    const numbers = direction.of(matrix);
    const size = rowsOf(matrix) * columnsOf(matrix);
    const shrink: f32 = 1 / sqrt(dot(numbers, numbers, size) + 1e-20);
    for (let index = 0; index < size; index++) numbers[index] *= shrink;
    iterate(matrix, numbers, spare, 4.0848, -6.8946, 2.927);
    iterate(matrix, spare, numbers, 3.7418, -5.5913, 2.3037);
    iterate(matrix, numbers, spare, 3.4445, -4.775, 2.0315);
    iterate(matrix, spare, numbers, 2.8366, -3.0525, 1.2012);
  }
}

/** Turns each singular value s into a s + b s^3 + c s^5. */
function iterate(matrix: Matrix, from: Numbers<f32>, to: Numbers<f32>, a: f32, b: f32, c: f32): void {
  const rows = rowsOf(matrix);
  const columns = columnsOf(matrix);
  for (let row = 0; row < columns; row++) {
    multiply(lineOf(from.from(row), columns, rows, 1), from, columns, zeros, gram.from(row * columns));
  }
  for (let row = 0; row < columns; row++) {
    const sums = factor.from(row * columns);
    multiply(lineOf(gram.from(row * columns), 1, columns, c), gram, columns, zeros, sums);
    addScaled(sums, gram.from(row * columns), b, columns);
    sums[row] += a;
  }
  for (let row = 0; row < rows; row++) {
    multiply(lineOf(from.from(row * columns), 1, columns, 1), factor, columns, zeros, to.from(row * columns));
  }
}

/** A row or a column, times `scale`. */
function lineOf(first: Numbers<f32>, stride: i32, length: i32, scale: f32): Units {
  clear(line.values, length);
  for (let index = 0; index < length; index++) line.values[index] = scale * first[index * stride];
  line.findActive(length, false);
  return line;
}
