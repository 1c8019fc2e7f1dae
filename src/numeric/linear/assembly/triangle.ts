import { madd, PACKED_RIGHT } from './shared';

/** Overwrites the lower triangle with its Cholesky factor. False if a pivot is not positive. */
export function choleskyBlock(a: usize, step: i32, n: i32): bool {
  for (let j = 0; j < n; j++) {
    const pivotRow = a + j * step;
    const pivot = load<f64>(pivotRow + 8 * j) - dot(pivotRow, pivotRow, j);
    if (!(pivot > 0)) return false;
    const root = sqrt(pivot);
    store<f64>(pivotRow + 8 * j, root);
    for (let i = j + 1; i < n; i++) {
      const row = a + i * step;
      store<f64>(row + 8 * j, (load<f64>(row + 8 * j) - dot(row, pivotRow, j)) / root);
    }
  }
  return true;
}

function dot(x: usize, y: usize, length: i32): f64 {
  let sums = f64x2.splat(0);
  let k = 0;
  for (; k + 2 <= length; k += 2) sums = madd(v128.load(x + 8 * k), v128.load(y + 8 * k), sums);
  const sum = f64x2.extract_lane(sums, 0) + f64x2.extract_lane(sums, 1);
  return k < length ? sum + load<f64>(x + 8 * k) * load<f64>(y + 8 * k) : sum;
}

/** Columns solved at once, in eight vector registers. */
const STRIP = 16;

/** Overwrites b with L⁻¹·b. */
export function solveBlock(
  l: usize,
  step: i32,
  n: i32,
  b: usize,
  rowStep: i32,
  columnStep: i32,
  columns: i32,
): void {
  for (let first = 0; first < columns; first += STRIP) {
    const count = min(STRIP, columns - first);
    const strip = b + first * columnStep;
    if (count < STRIP) memory.fill(PACKED_RIGHT, 0, 8 * STRIP * n);
    copy(PACKED_RIGHT, 8 * STRIP, 8, strip, rowStep, columnStep, n, count);
    for (let i = 0; i < n; i++) solveRow(l + i * step, i);
    copy(strip, rowStep, columnStep, PACKED_RIGHT, 8 * STRIP, 8, n, count);
  }
}

function copy(
  to: usize,
  toRow: i32,
  toColumn: i32,
  from: usize,
  fromRow: i32,
  fromColumn: i32,
  rows: i32,
  columns: i32,
): void {
  for (let i = 0; i < rows; i++, to += toRow, from += fromRow) {
    for (let j = 0; j < columns; j++) store<f64>(to + j * toColumn, load<f64>(from + j * fromColumn));
  }
}

/** Forward substitution for row i of the packed strip, given that row of L. */
function solveRow(l: usize, i: i32): void {
  const zero = f64x2.splat(0);
  let s0 = zero,
    s1 = zero,
    s2 = zero,
    s3 = zero,
    s4 = zero,
    s5 = zero,
    s6 = zero,
    s7 = zero;
  let row = PACKED_RIGHT;
  for (let k = 0; k < i; k++, row += 8 * STRIP) {
    const x = v128.load64_splat(l + 8 * k);
    s0 = madd(x, v128.load(row, 0), s0);
    s1 = madd(x, v128.load(row, 16), s1);
    s2 = madd(x, v128.load(row, 32), s2);
    s3 = madd(x, v128.load(row, 48), s3);
    s4 = madd(x, v128.load(row, 64), s4);
    s5 = madd(x, v128.load(row, 80), s5);
    s6 = madd(x, v128.load(row, 96), s6);
    s7 = madd(x, v128.load(row, 112), s7);
  }
  const reciprocal = f64x2.splat(1 / load<f64>(l + 8 * i));
  finish(row, s0, reciprocal);
  finish(row + 16, s1, reciprocal);
  finish(row + 32, s2, reciprocal);
  finish(row + 48, s3, reciprocal);
  finish(row + 64, s4, reciprocal);
  finish(row + 80, s5, reciprocal);
  finish(row + 96, s6, reciprocal);
  finish(row + 112, s7, reciprocal);
}

function finish(at: usize, sum: v128, reciprocal: v128): void {
  v128.store(at, f64x2.mul(f64x2.sub(v128.load(at), sum), reciprocal));
}
