import { MATRIX_SIZES, Matrix } from '../../network-shape';
import { Numbers } from '../memory';
import { multiply, Units } from './units';

export const MATRICES = Matrix.rating + 1;

/** By matrix: the index of its first weight, and last the number of all weights. */
export const matrixStarts = changetype<Numbers<i32>>(memory.data(4 * (MATRICES + 1), 4));
for (let matrix = 0; matrix < MATRICES; matrix++) {
  matrixStarts[matrix + 1] = matrixStarts[matrix] + rowsOf(matrix) * columnsOf(matrix);
}

export function rowsOf(matrix: Matrix): i32 {
  return unchecked(MATRIX_SIZES[2 * matrix]);
}

export function columnsOf(matrix: Matrix): i32 {
  return unchecked(MATRIX_SIZES[2 * matrix + 1]);
}

/** A number for each weight of a network. */
@unmanaged
export class Weights extends Numbers<f32> {
  of(matrix: Matrix): Numbers<f32> {
    return this.from(matrixStarts[matrix]);
  }

  /** `sums` = `start` + `inputs` times the matrix. */
  apply(matrix: Matrix, inputs: Units, start: Numbers<f32>, sums: Numbers<f32>): void {
    multiply(inputs, this.of(matrix), columnsOf(matrix), start, sums);
  }
}
