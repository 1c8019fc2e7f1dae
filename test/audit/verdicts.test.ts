// Statements on which a wrong verdict is easy to give. Each right answer is worked out in its comment or its group's.

import { describe, expect, test } from 'vitest';
import { audit, resultOf } from './run.js';

const statusOf = async (claim, options) => (await resultOf(claim, options)).status;
const far = { limit: 'delta -> inf' };

describe('an assumption that ties a parameter to a limit', () => {
  test.each([
    // Along λ = 1/δ the product is 1, and λ itself is squeezed to 0.
    ['delta*lambda = 0', 'lambda <= 1/delta', 'refuted'],
    ['lambda = 0', 'lambda <= 1/delta', 'proved'],
    ['lambda < 1', 'lambda*delta < 1', 'proved'],
    ['sigma = 0', 'sigma < 4/sqrt(delta)', 'proved'],
    ['sigma = 0', 'sigma^3 <= 1/delta', 'proved'],
    ['sigma^2*sqrt(delta) = 0', 'sigma^2 <= 3/delta', 'proved'],
    ['sigma^3*delta = 0', 'sigma^3 <= 1/delta', 'refuted'],
    ['delta*lambda*mu = 0', 'delta*lambda*mu = sigma', 'refuted'],
    ['sigma*log(delta) = 0', 'sigma <= 1/log(delta)', 'refuted'],
    ['lambda/delta = 0', 'lambda >= delta', 'refuted'],
    ['delta*relu(mu - 1) = 0', 'mu <= 1 + 1/delta', 'refuted'],
    // True for each fixed λ, and false along λ = 1/δ.
    ['delta*lambda = inf', 'lambda >= 1/delta', 'inconclusive'],
    // These only say that δ is large.
    ['variance = 0', 'delta > 1 + lambda_tilde/mu', 'proved'],
    ['R = 1/lambda_tilde', 'theta > 2', 'proved'],
    // λ ≥ 0 leaves σ² up to 1/δ, σ ≥ 0 leaves μ up to 1/δ, and so on.
    ['delta*sigma^2 = 0', 'lambda = 1/delta - sigma^2', 'refuted'],
    ['delta*mu = 0', 'sigma = 1 - delta*mu', 'refuted'],
    ['delta*kernel_tail = 0', 'lambda_tilde = 1/delta', 'refuted'],
    ['delta*lambda = sigma', 'lambda = sigma/delta', 'proved'],
    ['delta*variance = sigma^2', 'lambda_tilde = 1/delta', 'proved'],
    // λ̃ is tied as any other parameter is.
    ['delta*(lambda_tilde - 1) = 0', 'abs(lambda_tilde - 1) <= 1/delta', 'refuted'],
    ['1/(delta*lambda_tilde) = 0', 'lambda_tilde >= 1/delta', 'inconclusive'],
    ['bias = teacher_tail', 'lambda_tilde <= 1/delta', 'proved'],
  ])('%s for %s is %s', async (claim, assume, status) =>
    expect(await statusOf(claim, { ...far, assume })).toBe(status),
  );

  const none = { theory: 'none', symbol: ['x > 0', 'y >= 0'], limit: 'x -> 0' };

  // Each is false along a path on which the tied symbols are all proportional.
  test.each([
    ['delta*sigma = 0', { ...far, assume: ['sigma <= mu', 'mu <= 1/delta'] }],
    ['delta*lambda = 0', { ...far, assume: ['lambda = sigma^2', 'sigma^2 <= 1/delta'] }],
    ['sigma*delta = 0', { ...far, symbol: '0 <= sigma <= 1/delta' }],
    ['y/x = 0', { ...none, symbol: ['x > 0', '0 < y < x'] }],
    ['y/x = 0', { ...none, symbol: ['y >= 0', 'x > y'] }],
    ['sum(s[i])/x = 0', { ...none, symbol: ['x > 0', '0 <= s[i] <= x'] }],
    ['m = 0', { ...none, solve: '0 <= m <= 1: m*x = y' }],
    ['(x - m^2)/x = 0', { ...none, solve: 'm >= 0: m^2 + y = x' }],
    ['h(x) = 0', { ...none, solve: 'h(t) >= 0, t > y: h(t)*t = y' }],
  ])('through another assumption, a bound or a root: %s with %o', async (claim, terms) =>
    expect(await statusOf(claim, terms)).toBe('refuted'),
  );

  test('the counterexample is a path', async () => {
    // At δ = 1 the variance grows as σ²√μ/(2√λ̃).
    const options = { limit: 'lambda_tilde -> 0', assume: ['delta = 1', 'sigma^4 <= lambda_tilde'] };
    const { status, counterexample } = await resultOf('variance = 0', options);
    expect(status).toBe('refuted');
    expect(counterexample.path).toHaveProperty('sigma');
    expect(counterexample.expected).toBeGreaterThan(0);
  });

  test('the two ridges are tied to each other too', async () => {
    const options = { limit: 'lambda_tilde -> 0', assume: 'lambda <= lambda_tilde/2' };
    expect(await statusOf('lambda/lambda_tilde = 1', options)).toBe('refuted');
  });
});

describe('an equality that is not algebraic is solved, and not only met in a corner', () => {
  test.each([
    ['train = 0', 'lambda = sigma^2*log(1 + delta)/delta', 'refuted'],
    ['variance = 0', 'variance = sigma^2*log(2)', 'refuted'],
    ['sigma*mu = 0', 'sigma^2*mu = sigma^2*pi/5', 'refuted'],
    // δ·exp(δ) = 2 at δ = 0.8526.
    ['sigma = 0', 'sigma*delta*exp(delta) = 2*sigma', 'refuted'],
    ['sigma*delta <= sigma', 'sigma*delta*exp(delta) = 2*sigma', 'passed'],
    ['sigma = 0', 'sigma*(delta^5 + delta - 3) = 0', 'refuted'],
    // The zero at δ = log 2 shows no change of sign, and the window is too narrow to hit.
    ['sigma = 0', 'sigma*(exp(2*delta) - 4*exp(delta) + 4) = 0', 'inconclusive'],
  ])('%s for %s is %s', async (claim, assume, status) =>
    expect(await statusOf(claim, { assume })).toBe(status),
  );
});

describe("a model's numbers are not rounded", () => {
  test.each([
    // E[sign²] = 1, all of it in the odd degrees.
    ['alpha^2 + teacher_tail - 1 = 0', { kernel: '1 + z', teacher: 'sign(x)' }, 'passed'],
    ['kernel_tail < e - 2', { kernel: 'exp(z)', teacher: 'x' }, 'refuted'],
    ['kernel_tail >= e - 2', { kernel: 'exp(z)', teacher: 'x' }, 'passed'],
    ['lambda^2 - 2 = 0', { lambda: 'sqrt(2)' }, 'passed'],
    ['lambda^2 > 2', { lambda: 'sqrt(2)' }, 'inconclusive'],
    // By Stein's lemma α₁ = 1 − E[tanh²], and neither has a closed form.
    ['alpha + alpha^2 + teacher_tail - 1 = 0', { teacher: 'tanh(x)' }, 'passed'],
    ['alpha + alpha^2 + teacher_tail < 1', { teacher: 'tanh(x)' }, 'inconclusive'],
    [
      'n*(alpha^2 + teacher_tail - 1) = 0',
      { kernel: '1 + z', teacher: 'sign(x)', dim: 10, samples: 10 },
      'passed',
    ],
  ])('%s on %o is %s', async (claim, model, status) => expect(await statusOf(claim, model)).toBe(status));
});

test.each([
  // λ̃ = 1 leaves λ = 1 − kernel_tail, which must not be negative.
  ['at(train, lambda_tilde=1) >= 0', 'proved'],
  ['at(at(lambda, lambda_tilde=mu), mu=1) >= 0', 'proved'],
  ['at(mu^2, mu=-1) = 1', 'proved'],
  ['at(mu, mu=-1) > 0', 'inconclusive'],
  // Each has a derivative at 0, which is 0.
  ['diff(alpha*abs(alpha), alpha) > 0', 'refuted'],
  ['diff(alpha^3*sign(alpha), alpha) != 0', 'refuted'],
  ['diff(sigma^4, sigma^2) > 0', 'refuted'],
  ['diff(relu(alpha)^3 - relu(-alpha)^3, alpha, 2) != 0', 'refuted'],
  ['diff(alpha*abs(alpha), alpha) = 2*abs(alpha)', 'proved'],
  ['diff(abs(alpha), alpha) != 0', 'proved'],
  ['diff(alpha^2*log(abs(alpha) + 1), alpha)^2 > 0', 'inconclusive'],
  // These fail only beyond 1e300.
  ['log(delta) < 1000', 'refuted'],
  ['delta^0.001 < 2', 'refuted'],
  ['log(delta) > -1e6', 'refuted'],
  ['log(log(log(3 + delta))) < 100', 'refuted'],
  ['log(1 + delta) < delta', 'passed'],
])('%s is %s', async (claim, status) => expect(await statusOf(claim)).toBe(status));

test.each([
  ['sign(log(log(delta)) - 40) = 1', 'passed'],
  ['sign(log(log(delta)) - 40) = -1', 'refuted'],
  ['1e-200*log(delta) = 0', 'refuted'],
  ['1/log(delta) = 0', 'passed'],
  ['exp(-1/delta) = 0', 'refuted'],
  ['(1 + 1/delta)^delta = e', 'passed'],
  ['delta*((1 + 1/delta)^delta - e) = -e/2', 'passed'],
  ['delta/exp(delta) = 1', 'refuted'],
  ['delta*(pi/2 - atan(delta)) = 1', 'passed'],
  ['delta^3*(sin(1/delta) - 1/delta) = 1/6', 'refuted'],
  ['delta*(erf(1 + 1/delta) - erf(1)) = 2/(e*sqrt(pi))', 'passed'],
  ['sin(delta) = 0', 'inconclusive'],
])('as delta -> inf, %s is %s', async (claim, status) => expect(await statusOf(claim, far)).toBe(status));

describe('braces, which do not print', () => {
  test.each([
    [
      String.raw`\mu - {\delta + 1} = \mu - \delta - 1`,
      /mu - \(delta \+ 1\) as it is grouped, and mu - delta \+ 1/,
    ],
    [String.raw`2{\delta + 1} > 2`, /two readings/],
    [String.raw`{\mu\delta}^2 > 0`, /two readings/],
  ])('%s has two readings', (claims, message) => expect(audit({ claims })).rejects.toThrow(message));

  test.each([
    String.raw`\mu + {\delta - 1} = {\mu}{1} + \delta - 1`,
    String.raw`\mu - \{\delta + 1\} < \mu - {2\delta}/2`,
  ])('%s has one', async (claim) => expect(await statusOf(claim)).toBe('proved'));
});

describe('a note says only what was shown', () => {
  test("the warning gives the ratio's limit", async () =>
    expect((await resultOf('variance = 17*sigma^2/delta', far)).notes).toEqual([
      expect.stringMatching(/^Warning.* 1\/17 /),
    ]));

  test('a claim that fails on both sides of delta = 1 holds on neither', async () =>
    expect((await resultOf('test != 1')).notes).toBeUndefined());

  test('a side that fails in one place is not said to fail', async () =>
    expect((await resultOf('delta^2 != 2')).notes).toEqual([
      'It holds for delta < 1 (proved), and fails at some delta > 1.',
    ]));

  test('a fix is about the claim', async () =>
    expect((await resultOf('sign(sigma) = 1')).suggestion).toBeUndefined());

  test('a refutation shows what each symbol was taken to mean', async () => {
    const problem = { kernel: 'z', teacher: 'x', dim: 200, samples: 100, lambda: 0, against: 'finite' };
    const { meanings, notes } = await resultOf('variance = sigma^2/(gamma - 1)', problem);
    expect(meanings).toContainEqual({
      symbol: 'gamma',
      meaning: expect.stringMatching(/not d\/n/),
      value: '0.5',
    });
    expect(notes[0]).toMatch(/--map 'gamma = d\/n'/);
  });

  test('a map that uses a mapped name says so, and that the other reading holds', async () => {
    const map = ['alpha=1/delta', 'lambda=lambda_tilde*alpha/mu', 'v=mu*delta*R'];
    expect(await resultOf('1/v = lambda + alpha/(v + 1)', { map })).toMatchObject({
      status: 'refuted',
      notes: [
        expect.stringMatching(/alpha is our symbol/),
        expect.stringMatching(/other reading.*holds/),
        expect.stringMatching(/hu-lu's alpha, not yours/),
      ],
    });
  });
});

test('a full stop after a number joins no two claims', () =>
  expect(resultOf(String.raw`variance \ge 0. \theta > 1.`)).rejects.toThrow(/a full stop/));

test.each(['u = w', 'u = 2*w', 'u*w = x/4'])(
  'with %s on a circle, a root and its opposite give two verdicts',
  async (second) =>
    expect(
      await resultOf('u > 0', { theory: 'none', symbol: 'x > 0', solve: `u, w: u^2 + w^2 = x, ${second}` }),
    ).toMatchObject({ status: 'inconclusive', reason: expect.stringMatching(/root is ambiguous/) }),
);

// The mean of an inverse Wishart matrix is finite only from n = d + 2.
test.each([
  ['variance < 1000*sigma^2 + 0*n', 21],
  ['variance > 1000*sigma^2 + 0*n', 19],
])('a sample does not bound the infinite mean in %s at n = %d', async (claim, samples) =>
  expect(await resultOf(claim, { kernel: 'z', lambda: 0, dim: 20, samples })).toMatchObject({
    status: 'inconclusive',
    reason: expect.stringMatching(/may be infinite/),
  }),
);

describe('a root at a parameter outside its range', () => {
  const OWN = { theory: 'none', symbol: 'z > 0, g > 0', solve: 'm > 0: 1/m = z + 1/(1 + g*m)' };

  // Least squares leaves a residual once n passes the number of modes, and z·m tends to 1 − 1/g for g > 1.
  test.each([
    ['at(train, lambda=0) = 0', { theory: 'spectral' }],
    ['at(train, lambda=0) = 0', { theory: 'spectral', assume: 'sum(1) > 3' }],
    ['at(z*m, z=0) = 0', OWN],
  ])('does not prove %s by going missing', async (claim, options) =>
    expect(await resultOf(claim, options)).toMatchObject({
      status: 'inconclusive',
      reason: expect.stringMatching(/no root/),
    }),
  );

  test('is algebra where it exists', async () =>
    expect(await statusOf('at(m, z=0) = 1/(1 - g)', { ...OWN, assume: 'g < 1' })).toBe('proved'));

  test('hides no part of the domain', async () => {
    const options = { theory: 'none', symbol: '0 < x < 1', solve: 'm > 0: m^2 = 1 - x' };
    expect((await resultOf('at(m, x=2*x)^2 = abs(1 - 2*x)', options)).notes.join()).toMatch(/2\*x < 1/);
  });
});

// Along y = x^p the ratio of the logarithms is p, so each fails on a band of the powers that are admitted.
test.each([
  ['(log(y)/log(x) - 1.25)^2 > 0.04', 'x < y < x^2'],
  ['abs(log(y)/log(x) - 1.7) > 0.05', 'x < y < x^2'],
  ['(log(y) - 1.1*log(x))*(log(y) - 1.45*log(x)) >= 0', 'x < y < x^2'],
  ['abs(log(y)/log(x) + 2.3) > 0.1', '1/x^3 < y < 1/x'],
  ['abs(log(y)/log(x) - 1.03) > 0.01', 'x < y < x^1.1'],
])('%s fails inside %s', async (claim, assume) =>
  expect(await statusOf(claim, { theory: 'none', symbol: 'x > 0, y > 0', assume, limit: 'x -> inf' })).toBe(
    'refuted',
  ),
);

test('a bound between two sides that vanish gets a warning', async () => {
  // The variance falls as σ²/δ.
  expect((await resultOf('variance <= sigma^2/delta^2', far)).notes.join()).toMatch(
    /says nothing of their rates/,
  );
  expect((await resultOf('variance <= sigma^2', far)).notes ?? []).toEqual([]);
});

test('a counterexample says whose symbol it gives', async () =>
  expect((await resultOf('delta < 1', { map: 'delta = 1/delta' })).notes).toContain(
    "The counterexample gives hu-lu's delta, not yours.",
  ));

// With no ridge the slope is −α² + σ²/(1 − δ)², which is −5 at δ = 1/2, α = 3 and σ = 1.
test.each([
  ['diff(test, delta) <= 0', { limit: 'lambda_tilde -> 0' }, 'delta < 1'],
  ['delta <= max(1, mu/100)', {}, 'delta > 1'],
  ['min(delta, mu) <= 1', {}, 'delta > 1'],
])('%s is not said to fail on a side where it holds in part', async (claim, options, side) =>
  expect((await resultOf(claim, options)).notes.join()).toContain(`fails at some ${side}.`),
);
