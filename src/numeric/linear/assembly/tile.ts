import { madd } from './shared';

function addRow(c: usize, scale: v128, left: v128, right: v128): void {
  v128.store(c, madd(scale, left, v128.load(c)));
  v128.store(c, madd(scale, right, v128.load(c, 16)), 16);
}

/** Adds scale times the product of a doubled and a packed strip to a 4 × 4 tile of c, summed in eight vector registers. */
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
  // Unrolled by hand. The test after each step also stops V8 from moving all the loads up, which spills registers.
  // prettier-ignore
  for (; ; a += 256, b += 128, depth -= 4) {
    left = v128.load(b, 0); right = v128.load(b, 16);
    x = v128.load(a, 0); left0 = madd(x, left, left0); right0 = madd(x, right, right0);
    x = v128.load(a, 16); left1 = madd(x, left, left1); right1 = madd(x, right, right1);
    x = v128.load(a, 32); left2 = madd(x, left, left2); right2 = madd(x, right, right2);
    x = v128.load(a, 48); left3 = madd(x, left, left3); right3 = madd(x, right, right3);
    if (depth === 1) break;
    left = v128.load(b, 32); right = v128.load(b, 48);
    x = v128.load(a, 64); left0 = madd(x, left, left0); right0 = madd(x, right, right0);
    x = v128.load(a, 80); left1 = madd(x, left, left1); right1 = madd(x, right, right1);
    x = v128.load(a, 96); left2 = madd(x, left, left2); right2 = madd(x, right, right2);
    x = v128.load(a, 112); left3 = madd(x, left, left3); right3 = madd(x, right, right3);
    if (depth === 2) break;
    left = v128.load(b, 64); right = v128.load(b, 80);
    x = v128.load(a, 128); left0 = madd(x, left, left0); right0 = madd(x, right, right0);
    x = v128.load(a, 144); left1 = madd(x, left, left1); right1 = madd(x, right, right1);
    x = v128.load(a, 160); left2 = madd(x, left, left2); right2 = madd(x, right, right2);
    x = v128.load(a, 176); left3 = madd(x, left, left3); right3 = madd(x, right, right3);
    if (depth === 3) break;
    left = v128.load(b, 96); right = v128.load(b, 112);
    x = v128.load(a, 192); left0 = madd(x, left, left0); right0 = madd(x, right, right0);
    x = v128.load(a, 208); left1 = madd(x, left, left1); right1 = madd(x, right, right1);
    x = v128.load(a, 224); left2 = madd(x, left, left2); right2 = madd(x, right, right2);
    x = v128.load(a, 240); left3 = madd(x, left, left3); right3 = madd(x, right, right3);
    if (depth === 4) break;
  }
  const factor = f64x2.splat(scale);
  addRow(c, factor, left0, right0);
  addRow(c + step, factor, left1, right1);
  addRow(c + 2 * step, factor, left2, right2);
  addRow(c + 3 * step, factor, left3, right3);
}
