// Goto and van de Geijn's scheme: copy blocks of both operands into strips, then multiply strips in registers.
import { DEPTH, DOUBLED, EDGE, HEIGHT, PACKED_LEFT, PACKED_RIGHT, WIDTH } from './shared';
import { addTile } from './tile';

const LOWER = 1;
const UPPER = 2;

/** Copies `count` lines of `depth` entries into strips of four interleaved lines, the last padded with zeros. */
function pack(to: usize, from: usize, lineStep: i32, depthStep: i32, count: i32, depth: i32): void {
  const whole = count & ~3;
  if (lineStep === 8) {
    // Reads along the source's rows, eight at a time, which the prefetcher can follow.
    for (let first = 0; first < depth; first += 8) {
      const steps = min(8, depth - first);
      for (let line = 0; line < whole; line += 4) {
        let source = from + first * depthStep + 8 * line;
        let target = to + 8 * line * depth + 32 * first;
        for (let k = 0; k < steps; k++, source += depthStep, target += 32) {
          v128.store(target, v128.load(source));
          v128.store(target, v128.load(source, 16), 16);
        }
      }
    }
  } else {
    for (let line = 0; line < whole; line += 4) {
      let source = from + line * lineStep;
      let target = to + 8 * line * depth;
      for (let k = 0; k < depth; k++, source += depthStep, target += 32) {
        store<f64>(target, load<f64>(source));
        store<f64>(target, load<f64>(source + lineStep), 8);
        store<f64>(target, load<f64>(source + 2 * lineStep), 16);
        store<f64>(target, load<f64>(source + 3 * lineStep), 24);
      }
    }
  }
  if (whole === count) return;
  for (let k = 0; k < depth; k++) {
    for (let line = whole; line < whole + 4; line++) {
      const entry = line < count ? load<f64>(from + line * lineStep + k * depthStep) : 0;
      store<f64>(to + 8 * (whole * depth + 4 * k + line - whole), entry);
    }
  }
}

/** Copies steps `from` to `to` of a strip to DOUBLED, each entry twice: V8 loads a pair quicker than it splats one. */
function double(strip: usize, from: i32, to: i32): void {
  for (let k = from; k < to; k++) {
    const source = strip + 32 * k;
    const target = DOUBLED + 64 * k;
    v128.store(target, v128.load64_splat(source));
    v128.store(target, v128.load64_splat(source, 8), 16);
    v128.store(target, v128.load64_splat(source, 16), 32);
    v128.store(target, v128.load64_splat(source, 24), 48);
  }
}

/** Adds the tile in EDGE to c, as far as it lies inside c and at most `above` places right of its own diagonal. */
function addEdge(c: usize, step: i32, rows: i32, columns: i32, above: i32): void {
  for (let i = 0; i < min(rows, 4); i++) {
    for (let j = 0; j < min(min(columns, 4), i + above + 1); j++) {
      const target = c + i * step + 8 * j;
      store<f64>(target, load<f64>(target) + load<f64>(EDGE + 32 * i + 8 * j));
    }
  }
}

/** Multiplies the packed blocks, which hold rows top to bottom, columns left to right, and `depth` steps from `first`. */
function addPacked(
  c: usize,
  step: i32,
  lowerOnly: bool,
  scale: f64,
  top: i32,
  bottom: i32,
  left: i32,
  right: i32,
  first: i32,
  depth: i32,
  aShape: i32,
  bShape: i32,
): void {
  for (let i = top; i < bottom; i += 4) {
    const last = lowerOnly ? min(right, i + 4) : right;
    const rowFrom = aShape === UPPER ? max(0, i - first) : 0;
    const rowTo = aShape === LOWER ? min(depth, i + 4 - first) : depth;
    if (left < last) double(PACKED_LEFT + 8 * (i - top) * depth, rowFrom, rowTo);
    for (let j = left; j < last; j += 4) {
      const from = bShape === LOWER ? max(rowFrom, j - first) : rowFrom;
      const to = bShape === UPPER ? min(rowTo, j + 4 - first) : rowTo;
      if (from >= to) continue;
      const a = DOUBLED + 64 * from;
      const b = PACKED_RIGHT + 8 * (j - left) * depth + 32 * from;
      const target = c + i * step + 8 * j;
      const above = lowerOnly ? i - j : 4;
      if (i + 4 <= bottom && j + 4 <= right && above >= 3) {
        addTile(target, step, scale, a, b, to - from);
      } else {
        for (let at = 0; at < 128; at += 16) v128.store(EDGE + at, f64x2.splat(0));
        addTile(EDGE, 32, scale, a, b, to - from);
        addEdge(target, step, bottom - i, right - j, above);
      }
    }
  }
}

/** c += scale·a·b. Skips the zeros of a triangular operand, and with `lowerOnly`, all of c above its diagonal. */
export function addProduct(
  c: usize,
  step: i32,
  lowerOnly: bool,
  rows: i32,
  columns: i32,
  inner: i32,
  scale: f64,
  a: usize,
  aRowStep: i32,
  aColumnStep: i32,
  aShape: i32,
  b: usize,
  bRowStep: i32,
  bColumnStep: i32,
  bShape: i32,
): void {
  for (let first = 0; first < inner; first += DEPTH) {
    const depth = min(DEPTH, inner - first);
    const rowEnd = aShape === UPPER ? first + depth : rows;
    const columnEnd = bShape === LOWER ? first + depth : columns;
    for (let top = aShape === LOWER ? first : 0; top < rowEnd; top += HEIGHT) {
      const bottom = min(top + HEIGHT, rowEnd);
      pack(PACKED_LEFT, a + top * aRowStep + first * aColumnStep, aRowStep, aColumnStep, bottom - top, depth);
      const last = lowerOnly ? min(columnEnd, bottom) : columnEnd;
      for (let left = bShape === UPPER ? first : 0; left < last; left += WIDTH) {
        const right = min(left + WIDTH, last);
        pack(
          PACKED_RIGHT,
          b + first * bRowStep + left * bColumnStep,
          bColumnStep,
          bRowStep,
          right - left,
          depth,
        );
        addPacked(c, step, lowerOnly, scale, top, bottom, left, right, first, depth, aShape, bShape);
      }
    }
  }
}
