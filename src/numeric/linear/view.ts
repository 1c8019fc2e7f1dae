/** A matrix inside a buffer: entry (i, j) is at offset + i·stride + j, or if transposed, offset + j·stride + i. */
export interface View {
  readonly data: Float64Array;
  readonly offset: number;
  readonly rows: number;
  readonly columns: number;
  readonly stride: number;
  readonly transposed: boolean;
  /** A promise that the other triangle holds zeros, which products then skip. */
  readonly shape: 'full' | 'lower' | 'upper';
}

export function view(data: Float64Array, rows: number, columns: number, shape: View['shape'] = 'full'): View {
  return { data, offset: 0, rows, columns, stride: Math.max(columns, 1), transposed: false, shape };
}

export function indexOf(a: View, i: number, j: number): number {
  return a.offset + (a.transposed ? j * a.stride + i : i * a.stride + j);
}

/** The block that starts at (i, j). */
export function part(
  a: View,
  i: number,
  j: number,
  rows: number,
  columns: number,
  shape: View['shape'] = 'full',
): View {
  const { data, stride, transposed } = a;
  return { data, offset: indexOf(a, i, j), rows, columns, stride, transposed, shape };
}

const FLIPPED = { full: 'full', lower: 'upper', upper: 'lower' } as const;

export function transpose({ data, offset, rows, columns, stride, transposed, shape }: View): View {
  return {
    data,
    offset,
    rows: columns,
    columns: rows,
    stride,
    transposed: !transposed,
    shape: FLIPPED[shape],
  };
}

/** The first `length` entries of row i of a matrix stored by rows, without a copy. */
export function row(a: View, i: number, length = a.columns): Float64Array {
  const start = indexOf(a, i, 0);
  return a.data.subarray(start, start + length);
}

/** A matrix of zeros at the start of a buffer. */
export function zeros(data: Float64Array, rows: number, columns: number, shape?: View['shape']): View {
  return view(data.fill(0, 0, rows * columns), rows, columns, shape);
}

export function addToDiagonal(a: View, amount: number): void {
  for (let i = 0; i < a.rows; i++) a.data[indexOf(a, i, i)] += amount;
}

export function trace(a: View): number {
  let sum = 0;
  for (let i = 0; i < a.rows; i++) sum += a.data[indexOf(a, i, i)];
  return sum;
}

/** Over the length of x. */
export function dot(x: Float64Array, y: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < x.length; i++) sum += x[i] * y[i];
  return sum;
}

/** y += scale·x, over the length of x. */
export function addScaled(y: Float64Array, scale: number, x: Float64Array): void {
  for (let i = 0; i < x.length; i++) y[i] += scale * x[i];
}
