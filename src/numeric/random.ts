import { createHash } from 'node:crypto';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';

export interface Stream {
  /** In [0, 1). */
  readonly uniform: () => number;
  /** Mean 0, variance 1. */
  readonly normal: () => number;
}

/** The generator's state is a hash of the arguments, so that neighbouring seeds and trials are independent. */
export function stream(seed: number, ...indices: readonly number[]): Stream {
  const hash = createHash('sha256')
    .update([seed, ...indices].join())
    .digest();
  const generator = xoroshiro128plusFromState([0, 4, 8, 12].map((at) => hash.readInt32LE(at)));
  const uniform = (): number => uniformFloat64(generator);

  // Marsaglia's polar method gives two draws at a time.
  const spare = { value: 0.5, ready: false };
  const normal = (): number => {
    spare.ready = !spare.ready;
    if (!spare.ready) return spare.value;
    for (;;) {
      const u = 2 * uniform() - 1;
      const v = 2 * uniform() - 1;
      const square = u * u + v * v;
      if (square >= 1 || square === 0) continue;
      const scale = Math.sqrt((-2 * Math.log(square)) / square);
      spare.value = v * scale;
      return u * scale;
    }
  };
  return { uniform, normal };
}

/** A sum of `degrees` squared normals, in constant time: Marsaglia and Tsang's gamma sampler. */
export function chiSquared(random: Stream, degrees: number): number {
  if (degrees < 2) return degrees === 0 ? 0 : random.normal() ** 2;
  const shape = degrees / 2 - 1 / 3;
  for (;;) {
    const x = random.normal();
    const v = (1 + x / Math.sqrt(9 * shape)) ** 3;
    if (v > 0 && Math.log(random.uniform()) < (x * x) / 2 + shape * (1 - v + Math.log(v))) {
      return 2 * shape * v;
    }
  }
}

/**
 * Fills `point` with the first coordinates of a uniform unit vector in `dim` dimensions.
 * Returns the length of the part left out.
 */
export function drawPoint(random: Stream, point: Float64Array, dim: number): number {
  const rest = chiSquared(random, dim - point.length);
  let square = rest;
  for (let i = 0; i < point.length; i++) {
    const x = random.normal();
    point[i] = x;
    square += x * x;
  }
  const scale = 1 / Math.sqrt(square);
  for (let i = 0; i < point.length; i++) point[i] *= scale;
  return Math.sqrt(rest) * scale;
}

/** `count` independent uniform unit vectors. */
export function spherePoints(random: Stream, count: number, dim: number): Float64Array[] {
  return Array.from({ length: count }, () => {
    const point = new Float64Array(dim);
    drawPoint(random, point, dim);
    return point;
  });
}
