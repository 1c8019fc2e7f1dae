/** Steps of the inner index in one pass. A doubled strip of four rows is then 16 KiB, and stays in the L1 cache. */
export const DEPTH = 256;
/** Rows of the left operand packed at once: 2 MiB, for the L3 cache. */
export const HEIGHT = 1024;
/** Columns of the right operand packed at once: 512 KiB, for the L2 cache. */
export const WIDTH = 256;
/** The largest triangle that is factored or solved without being split. */
export const BLOCK = 24;

// Scratch space. The caller's matrices start at END.
export const EDGE: usize = 1024;
export const DOUBLED: usize = 2048;
export const PACKED_LEFT: usize = DOUBLED + 64 * DEPTH;
export const PACKED_RIGHT: usize = PACKED_LEFT + 8 * DEPTH * HEIGHT;
export const END: usize = PACKED_RIGHT + 8 * DEPTH * WIDTH;

/** a·b + c */
export function madd(a: v128, b: v128, c: v128): v128 {
  if (ASC_FEATURE_RELAXED_SIMD) return f64x2.relaxed_madd(a, b, c);
  return f64x2.add(f64x2.mul(a, b), c);
}
