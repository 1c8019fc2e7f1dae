import { describe, expect, it } from 'vitest';
import { asPolynomial, tableError, tabulate } from '../../../src/numeric/krr/table.js';

const cosines = Float64Array.from({ length: 4001 }, (_, i) => Math.cos((Math.PI * i) / 4000));

function worst(f, table) {
  const values = new Float64Array(cosines.length);
  table(cosines, values);
  return Math.max(...values.map((value, i) => Math.abs(value - f(cosines[i]))));
}

describe('a table', () => {
  const relu = (t) => (Math.sqrt(1 - t * t) + (Math.PI - Math.acos(t)) * t) / Math.PI;

  it.each([
    ['a smooth kernel', (t) => Math.exp(t - 1)],
    ['a kernel that is singular at the ends', relu],
    ['a kink', (t) => Math.abs(t - 0.3)],
  ])('is right to rounding for %s', (_, f) => {
    expect(worst(f, tabulate(f, 256, 1e-15))).toBeLessThan(3e-15);
  });

  it('is one polynomial only where that loses nothing', () => {
    const f = (t) => ((1 + t) / 2) ** 7;
    expect(worst(f, asPolynomial(f, 7))).toBeLessThan(2e-15);
    expect(asPolynomial((t) => t ** 8, 8)).toBeUndefined();
    expect(asPolynomial((t) => Math.cos(7 * Math.acos(t)), 7)).toBeUndefined();
  });

  it('keeps within its bound at a high degree', () => {
    const f = (t) => Math.cos(200 * Math.acos(t));
    const error = worst(f, tabulate(f, 256));
    expect(error).toBeLessThan(tableError(200, 256));
    expect(error).toBeGreaterThan(tableError(200, 256) / 10);
  });

  it('takes a cosine that rounding has put past ±1', () => {
    const values = Float64Array.of(1 + 2 ** -52, -1 - 2 ** -52, 0);
    tabulate(relu, 256, 1e-15)(values, values);
    [1, 0, 1 / Math.PI].forEach((expected, i) => expect(values[i]).toBeCloseTo(expected, 14));
  });
});
