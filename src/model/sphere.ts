/** N_k, the number of spherical harmonics of degree k in d dimensions. Infinity only past the largest double. */
export function multiplicity(k: number, d: number): number {
  if (k === 0) return 1;
  // N_k = C(k + d − 2, k) + C(k + d − 3, k − 1)
  return binomial(k + d - 2, k) + binomial(k + d - 3, k - 1);
}

/** The same with every digit. */
export function exactMultiplicity(k: number, d: number): bigint {
  const choose = (n: number, count: number): bigint => {
    const steps = Math.min(count, n - count);
    let result = steps < 0 ? 0n : 1n;
    for (let i = 1; i <= steps; i++) result = (result * BigInt(n - steps + i)) / BigInt(i);
    return result;
  };
  return k === 0 ? 1n : choose(k + d - 2, k) + choose(k + d - 3, k - 1);
}

export function binomial(n: number, k: number): number {
  const steps = Math.min(k, n - k);
  if (steps < 0) return 0;
  let result = 1;
  for (let i = 1; i <= steps && result < Infinity; i++) {
    const factor = n - steps + i;
    // Multiplying first keeps small results whole; dividing first keeps large ones finite.
    result = result < 1e290 ? (result * factor) / i : (result / i) * factor;
  }
  return result;
}

/** P_0(t) to P_order(t): the Gegenbauer polynomials of the sphere in d dimensions, with P_k(1) = 1. */
export function gegenbauer(order: number, d: number, t: number): number[] {
  const values = order === 0 ? [1] : [1, t];
  for (let k = 1; k < order; k++) {
    values.push(((2 * k + d - 2) * t * values[k] - k * values[k - 1]) / (k + d - 2));
  }
  return values;
}
