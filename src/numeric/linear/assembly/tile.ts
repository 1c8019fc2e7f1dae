import { madd } from './shared';

function addRow(c: usize, scale: v128, left: v128, right: v128): void {
  v128.store(c, madd(scale, left, v128.load(c)));
  v128.store(c, madd(scale, right, v128.load(c, 16)), 16);
}

/** Adds scale times the product of two packed strips to a 4 × 4 tile of c, summed in eight vector registers. */
export function addTile(c: usize, step: i32, scale: f64, a: usize, b: usize, depth: i32): void {
  const zero = f64x2.splat(0);
  let left0 = zero,
    left1 = zero,
    left2 = zero,
    left3 = zero;
  let right0 = zero,
    right1 = zero,
    right2 = zero,
    right3 = zero;
  let left: v128, right: v128, x: v128;
  const end = a + 32 * depth;
  do {
    left = v128.load(b, 0);
    right = v128.load(b, 16);
    x = v128.load64_splat(a, 0);
    left0 = madd(x, left, left0);
    right0 = madd(x, right, right0);
    x = v128.load64_splat(a, 8);
    left1 = madd(x, left, left1);
    right1 = madd(x, right, right1);
    x = v128.load64_splat(a, 16);
    left2 = madd(x, left, left2);
    right2 = madd(x, right, right2);
    x = v128.load64_splat(a, 24);
    left3 = madd(x, left, left3);
    right3 = madd(x, right, right3);
    a += 32;
    b += 32;
  } while (a !== end);
  const factor = f64x2.splat(scale);
  addRow(c, factor, left0, right0);
  addRow(c + step, factor, left1, right1);
  addRow(c + 2 * step, factor, left2, right2);
  addRow(c + 3 * step, factor, left3, right3);
}
