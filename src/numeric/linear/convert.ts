import { Matrix } from 'ml-matrix';
import { indexOf, view, type View } from './view.js';

/** `lower` and `symmetric` read the lower triangle only. */
export function toMatrix(a: View, read: 'full' | 'lower' | 'symmetric' = 'full'): Matrix {
  const matrix = new Matrix(a.rows, a.columns);
  for (let i = 0; i < a.rows; i++) {
    const end = read === 'full' ? a.columns : i + 1;
    for (let j = 0; j < end; j++) {
      const entry = a.data[indexOf(a, i, j)];
      matrix.set(i, j, entry);
      if (read === 'symmetric') matrix.set(j, i, entry);
    }
  }
  return matrix;
}

export function fromMatrix(matrix: Matrix, into: Float64Array): View {
  const { rows, columns } = matrix;
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < columns; j++) into[i * columns + j] = matrix.get(i, j);
  }
  return view(into, rows, columns);
}
