import erf from '@stdlib/math-base-special-erf';
import { describe, expect, it } from 'vitest';
import { trainingPoints } from '../../src/numeric/krr/points.js';
import { dot, row } from '../../src/numeric/linear/view.js';
import { chiSquared, spherePoints, stream } from '../../src/numeric/random.js';

/** Within five standard errors, over 20,000 draws. */
function expectMean(draw, expected) {
  const values = Float64Array.from({ length: 20_000 }, (_, i) => draw(i) - expected);
  const excess = values.reduce((sum, value) => sum + value);
  expect(Math.abs(excess)).toBeLessThanOrEqual(5 * Math.sqrt(dot(values, values)));
}

describe('random streams', () => {
  it('repeat for the same arguments, and differ for any others', () => {
    expect(stream(1, 2).normal()).toBe(stream(1, 2).normal());
    const firsts = [[1], [2], [1, 0], [1, 2], [12], [2, 1], [2 ** 32 + 1], [-1]].map((key) =>
      stream(...key).uniform(),
    );
    expect(new Set(firsts).size).toBe(8);
  });

  it('are uncorrelated from one trial to the next', () => {
    expectMean((i) => stream(1, i).uniform() * stream(1, i + 1).uniform(), 1 / 4);
  });

  it('have the moments of a normal', () => {
    const { normal } = stream(1);
    [0, 1, 0, 3].forEach((moment, k) => expectMean(() => normal() ** (k + 1), moment));
    expectMean(() => normal() * normal(), 0);
  });

  it('fall into each interval, the tails included, as often as a normal does', () => {
    const [{ normal }, draws, counts] = [stream(2), 4e6, new Float64Array(100)];
    for (let i = 0; i < draws; i++) counts[Math.floor(10 * normal() + 50)]++;
    const below = (bin) => erf((bin - 50) / 10 / Math.SQRT2) / 2;
    for (let bin = 7; bin < 93; bin++) {
      const expected = draws * (below(bin + 1) - below(bin));
      expect(Math.abs(counts[bin] - expected), `bin ${bin}`).toBeLessThan(4.5 * Math.sqrt(expected));
    }
  });

  it.each([0, 1, 2, 3, 50, 1e9])('have the mean and variance of χ² with %d degrees', (degrees) => {
    const random = stream(1);
    expectMean(() => chiSquared(random, degrees), degrees);
    expectMean(() => (chiSquared(random, degrees) - degrees) ** 2, 2 * degrees);
  });
});

describe('points on the sphere', () => {
  it('are uniform unit vectors', () => {
    const points = spherePoints(stream(1), 20_000, 3);
    expect(dot(points[0], points[0])).toBeCloseTo(1, 14);
    expectMean((i) => points[i][2] ** 4, 1 / 5);
  });

  it.each([4, 5, 1e9])('have the right inner products at d = %d', (d) => {
    const random = stream(1);
    const draw = () => trainingPoints(random, 3, d, new Float64Array(12));
    const cosine = (x, i, j) => dot(row(x, i), row(x, j));
    expect(cosine(draw(), 2, 2)).toBeCloseTo(1, 14);
    expectMean(() => row(draw(), 2)[0] ** 2, 1 / d);
    expectMean(() => cosine(draw(), 1, 2) ** 4, 3 / (d * (d + 2)));
    const triangle = (x) => cosine(x, 0, 1) * cosine(x, 1, 2) * cosine(x, 2, 0);
    expectMean(() => triangle(draw()), 1 / d ** 2);
  });
});
