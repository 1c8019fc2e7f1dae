import { afterAll, describe, expect, test } from 'vitest';
import { host } from '../../../dist/bin/host.js';
import { againstEachOther } from '../../../properties/hu-lu/estimators.js';
import { inPhase, planFor, simulatedClaims } from '../../../src/check/agreement/family.js';
import { againstTheorem } from '../../../src/check/agreement/intercept.js';
import { ladderTo } from '../../../src/check/agreement/ladder.js';
import { limitClaims } from '../../../src/check/agreement/limit.js';
import { againstPrediction } from '../../../src/check/agreement/prediction.js';
import { modelsInPhase } from '../../../src/check/agreement/region.js';
import { runClaims } from '../../../src/check/runner.js';
import { createPool } from '../../../src/node/pool.js';
import { theorem } from '../../../src/theory/asymptotic.js';
import { predictFinite } from '../../../src/theory/prediction.js';
import { run } from '../claims.js';

const pool = createPool({ workerFile: host.workerFile, workers: 1 });
afterAll(() => pool.close());

const model = { kernel: '1 + 2*z + z^2', teacher: 'x + x^2/2', lambda: 0.5, sigma: 0.7, phase: 1, delta: 2 };
const none = { train: [], test: [], bias: [], variance: [] };
const family = (phase = 1) => ({
  id: 'link',
  title: 'agrees',
  statement: (name) => name,
  sources: none,
  phase,
  models: modelsInPhase(phase),
  parts: { quick: 1 },
});
const decide = (claims, more = {}) => runClaims(claims, run({ pool, ...more }));
const statuses = (results) => results.map(({ status }) => status);
const inflated = (predict, factor) => (given) => ({ ...predict(given), test: factor * predict(given).test });
const ONLY_TEST_REFUTED = ['passed', 'refuted', 'passed', 'passed'];

describe('3% too much test error at K = 1 is refuted by simulation alone', () => {
  test('in link 1, after a retest at a larger d', async () => {
    const results = await decide(
      simulatedClaims(family(), againstPrediction(0.01, inflated(predictFinite, 1.03))),
    );
    expect(statuses(results)).toEqual(ONLY_TEST_REFUTED);
    const [train, { counterexample, against, id }] = results;
    expect({ id, against }).toEqual({ id: 'link.test', against: 'simulation' });
    expect(counterexample.actual / counterexample.expected).toBeCloseTo(1.03, 2);
    expect(counterexample.inputs.dim).toBeGreaterThan(train.comparisons[0].inputs.dim);
    expect(train.resolution).toBeLessThanOrEqual(0.01);
  });

  test('in link 3', async () => {
    const results = await decide(
      simulatedClaims(family(), againstTheorem({ quick: 0.01 }, inflated(theorem, 1.03))),
      {
        model,
      },
    );
    expect(statuses(results)).toEqual(ONLY_TEST_REFUTED);
    const [train, { counterexample }] = results;
    expect(counterexample.inputs).toMatchObject(model);
    expect(counterexample.inputs.dims.at(-1)).toBeGreaterThan(train.comparisons[0].inputs.dims.at(-1));
    expect(train.resolution).toBeLessThanOrEqual(0.01);
  });
});

describe('link 1 on a given model', () => {
  const on = (change) =>
    decide(simulatedClaims(family(), againstPrediction(0.01)), { model: { ...model, ...change } });

  test("keeps the user's d and n", async () => {
    const [{ status, comparisons }] = await on({ dim: 30, samples: 50 });
    expect(status).toBe('passed');
    expect(comparisons[0].inputs).toMatchObject({ dim: 30, samples: 50 });
  });

  test('compares a variance of 0 absolutely', async () => {
    const [variance] = (await on({ dim: 30, samples: 50, sigma: 0 })).slice(3);
    expect(variance).toMatchObject({ status: 'passed', comparisons: [{ predicted: 0, simulated: 0 }] });
  });

  test.each([
    [
      { kernel: '1 + z', lambda: 1e-6, dim: 20, samples: 21 },
      /outside the calibrated region: d = 20 and n = 21/,
    ],
    [{ dim: 20, samples: 10_001 }, /more than 10000 samples/],
    [{ kernel: '1 + z^2' }, /^A\.3 fails/],
  ])('skips %j', async (change, reason) => {
    expect(await on(change)).toMatchObject(
      Array(4).fill({ status: 'skipped', reason: expect.stringMatching(reason) }),
    );
  });
});

describe('link 2', () => {
  test.each([1, 4])('refutes one part in 10⁴ at K = %i, on random models', async (phase) => {
    const results = await decide(limitClaims(family(phase), inflated(theorem, 1.0001)));
    expect(statuses(results)).toEqual(ONLY_TEST_REFUTED);
    expect(results[1]).toMatchObject({
      against: 'finite',
      reason: expect.stringContaining('do not fall as 1/d'),
    });
    expect(results[0].resolution).toBeGreaterThan(0);
  });

  test('refutes one part in 10⁶ on a given model, and an infinite limit', async () => {
    for (const factor of [1 + 1e-6, 1 - 1e-6, Infinity]) {
      expect(statuses(await decide(limitClaims(family(), inflated(theorem, factor)), { model }))).toEqual(
        ONLY_TEST_REFUTED,
      );
    }
  });

  test('skips a model whose limit sets in too late to see', async () => {
    const [first] = await decide(limitClaims(family()), {
      model: { ...model, kernel: '1 + z', lambda: 1e-12, delta: 1 },
    });
    expect(first).toMatchObject({ status: 'skipped', reason: expect.stringContaining('beyond d = 1e7') });
  });
});

describe('link 3', () => {
  const quartic = { ...model, kernel: '1 + z + z^2 + z^3 + z^4', teacher: 'x + x^2/2 + x^3/3', delta: 0.5 };

  test.each([
    [2, 1.01],
    [3, 0.96],
  ])('at K = %i refutes a theorem that is off by a factor of %f, at quick effort', async (phase, factor) => {
    const link = againstTheorem({ quick: (2 / 3) * Math.abs(factor - 1) }, inflated(theorem, factor));
    const results = await decide(simulatedClaims(family(phase), link), { model: quartic });
    expect(statuses(results)).toEqual(ONLY_TEST_REFUTED);
    const { expected, actual } = results[1].counterexample;
    expect(actual / expected).toBeCloseTo(factor, 2);
  });

  test('reports the points that its estimate is made of, and compares a variance of 0 absolutely', async () => {
    const claims = simulatedClaims(family(), againstTheorem({ quick: 0.01 }));
    const [, { comparisons }, , variance] = await decide(claims, { model: { ...model, sigma: 0 } });
    const [{ simulated, extrapolation }] = comparisons;
    const { points, powers, coefficients, limit } = extrapolation;
    expect(simulated).toBeCloseTo(limit * (1 + coefficients[0]), 12);
    for (const { dim, gap, stderr } of points) {
      const fitted = powers.reduce((sum, power, at) => sum + coefficients[at] / dim ** power, 0);
      expect(Math.abs(fitted - gap)).toBeLessThan(5 * stderr);
    }
    expect(variance).toMatchObject({ status: 'passed', comparisons: [{ predicted: 0, simulated: 0 }] });
  });

  test.each([1, 2, 3])('at K = %i its weights give back any 1, d^−K and d^−(K+1)', (phase) => {
    const { rungs, weights } = ladderTo({ ...quartic, phase }, 800);
    const values = rungs.map(({ problem: { dim } }) => 7 + 30 / dim ** phase - 500 / dim ** (phase + 1));
    const fitted = weights.map((row) => row.reduce((sum, weight, at) => sum + weight * values[at], 0));
    expect(fitted).toEqual([7, 30, -500].map((value) => expect.closeTo(value, 4)));
  });

  test.each([
    [{ kernel: '1 + z', lambda: 1e-4, delta: 1 }, /too few to extrapolate/],
    [{ delta: 1e4 }, /no four dimensions/],
    // At d = 1e9 the linear part is still not learned, so the prediction is far from its limit and hardly moves.
    [{ kernel: '1 + z/10^12 + z^2', phase: 2 }, /limit sets in only beyond/],
    // The variance's limit is so small that the degrees below K still make up most of it.
    [{ kernel: 'exp(z)', lambda: 1e4, phase: 2, delta: 1 }, /limit sets in only beyond/],
  ])('refuses %j', (change, reason) => {
    expect(() => ladderTo({ ...model, ...change }, 800)).toThrow(reason);
  });

  test('passes over a random model that is too blunt or too noisy, but not a given one', async () => {
    const context = { ...run({ pool }), falseAlarm: 1e-4 };
    const noisy = {
      ...model,
      kernel: '1/10 + z/2 + z^2/10 + z^3/2',
      teacher: '1 + x/9',
      sigma: 0.01,
      phase: 2,
    };
    await expect(againstTheorem({ quick: 1e-6 }).plan(model, context)).rejects.toThrow(/allowance/);
    const aim = 2 * ladderTo(noisy, 400).allowances.test;
    await expect(againstTheorem({ quick: aim }).plan(noisy, context)).rejects.toThrow(/vary too much/);
    expect((await againstTheorem({ quick: 1e-6 }).plan(model, { ...context, model })).size).toBe(400);
  });
});

test('the two estimators agree, with no allowance, away from the peak', async () => {
  const peaked = { ...model, kernel: '1 + z + z^2/100', lambda: 1e-4 };
  const results = await decide(simulatedClaims({ ...family(), phase: undefined }, againstEachOther), {
    model: peaked,
  });
  expect(statuses(results)).toEqual(Array(4).fill('passed'));
  for (const { resolution, comparisons } of results) {
    const [{ inputs, predicted, simulated, band, stderr }] = comparisons;
    expect(predictFinite(inputs).gamma).toBeLessThan(0.6);
    expect(simulated).not.toBe(predicted);
    expect(band / stderr).toBeLessThan(4);
    expect(resolution).toBeLessThan(0.15);
  }
});

test('the estimators are not compared on a kernel that only rare pairs of points can see', async () => {
  const [first] = await decide(simulatedClaims(family(), againstEachOther), {
    model: { ...model, kernel: 'rbf(1/10)' },
  });
  expect(first).toMatchObject({ status: 'skipped', reason: expect.stringContaining('too narrow') });
});

// At d = 10, x passes 3 with a chance of 4 in a million, and all of the error lies there.
test.each([
  ['exp(z)', 'relu(x - 3)'],
  ['1 + z', 'clip(x, -3, 3)'],
])('the estimators are not compared for %s on %s', async (kernel, teacher) => {
  const [first] = await decide(simulatedClaims(family(), againstEachOther), {
    model: { ...model, kernel, teacher, lambda: 1e-4, sigma: 0 },
  });
  expect(first).toMatchObject({ status: 'skipped', reason: expect.stringContaining('rare inputs') });
});

test("a model's d and n do not follow it into another phase", () => {
  const sized = { ...model, dim: 9, samples: 18 };
  expect(inPhase(sized, 1)).toEqual(sized);
  expect(inPhase(sized, 2)).toEqual({ ...model, phase: 2 });
});

test.each([
  [2, 2],
  [undefined, 1],
])('a family of phase %s plans a given model of phase 1 in phase %i', async (phase, expected) =>
  expect((await planFor({ phase }, { plan: (given) => given.phase }, { model })).plan).toBe(expected),
);
