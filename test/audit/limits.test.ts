// Limits whose reading depends on what else moves, and limits of sums. Each right answer is worked out in its comment.

import { describe, expect, test } from 'vitest';
import { resultOf } from './run.js';

const statusOf = async (claim, options) => (await resultOf(claim, options)).status;
const own = (symbol, solve, limit) => ({ theory: 'none', symbol, solve, limit });

describe('only what has to move does', () => {
  const far = { limit: 'delta -> inf' };
  const ridgeless = { limit: 'lambda_tilde -> 0' };

  test.each([
    // c ≤ 1 leaves λ up to 1/δ.
    ['delta*lambda = 0', { ...far, symbol: '0 <= c <= 1', assume: 'c = delta*lambda' }, 'refuted'],
    // μ has to fall, and σ may.
    ['mu/sigma = 0', { ...far, assume: ['mu <= 1/delta', 'mu <= sigma'] }, 'inconclusive'],
    ['lambda + mu/delta = 0', { ...far, assume: ['lambda <= 1/delta', 'delta > mu'] }, 'proved'],
    // The tail makes up the rest of λ̃.
    ['kernel_tail = 1', { limit: 'lambda -> 0', assume: 'lambda_tilde = 1' }, 'proved'],
    ['kernel_tail/lambda_tilde = 1', { limit: 'lambda_tilde -> inf', assume: 'lambda = 1' }, 'proved'],
    // True for each δ > 1, and false along δ = 1 + 3λ̃.
    ['variance = sigma^2/(delta - 1)', { ...ridgeless, assume: 'lambda_tilde < delta - 1' }, 'proved'],
    ['variance = sigma^2/(delta - 1)', { ...ridgeless, assume: 'delta > 1 + lambda_tilde' }, 'inconclusive'],
    // ρ = λ/n = 1/λ, so λ grows.
    ['lambda = 0', { theory: 'bach', limit: 'rho -> 0', assume: 'n = lambda^2' }, 'refuted'],
    ['rho = 0', { theory: 'bach', limit: 'rho -> 0', assume: 'n = lambda^2' }, 'proved'],
    // The eigenvalues stay fixed, so κ/n falls to 0.
    ['bias = 0', { theory: 'spectral', limit: 'n -> inf', assume: 'lambda*n = 1' }, 'passed'],
  ])('%s with %o is %s', async (claim, options, status) =>
    expect(await statusOf(claim, options)).toBe(status),
  );

  test.each([
    // Along z = −x/2 and yz = 1/√(2x), the right side of the equation is halved.
    ['m = 1', own(['x > 0', 'z <= 0'], 'm > 0: m^2 = 1 + z/x', 'x -> 0'), 'refuted'],
    ['x*m^2 = 1', own(['x > 0', 'y >= 0', 'z'], 'm > 0: m^2 = 1/x - y^2*z^2', 'x -> inf'), 'refuted'],
    ['m >= 1', own(['x > 0', 'z'], 'm > 0: m^2 = 1 + z/x', 'x -> 0'), 'inconclusive'],
    ['m = 1', own(['x > 0', 'z'], 'm > 0: m^2 = 1 + z*x', 'x -> 0'), 'proved'],
  ])('for a root to exist: %s with %o is %s', async (claim, options, status) =>
    expect(await statusOf(claim, options)).toBe(status),
  );
});

describe('a limit that holds for one eigenvalue is tried on more', () => {
  test.each([
    // With L eigenvalues, κ tends to λ and nγ to L.
    ['n*gamma = sum(1)', 'n -> inf', [], 'passed'],
    ['n*gamma = 1', 'n -> inf', [], 'refuted'],
    ['variance ~ sigma^2/n', 'n -> inf', [], 'refuted'],
    // With no samples, κ is the ridge plus the trace. The last is right where all eigenvalues are equal.
    ['kappa = lambda + sum(eta[i])', 'n -> 0', [], 'passed'],
    ['kappa = lambda + sum(eta[i])/sum(1)', 'n -> 0', [], 'refuted'],
    ['kappa = lambda + sum(eta[i]^2)*sum(1)/sum(eta[i])', 'n -> 0', [], 'inconclusive'],
    // With L > n equal eigenvalues, κ tends to (L − n)η.
    ['kappa = 0', 'lambda -> 0', ['n = 5000'], 'refuted'],
  ])('%s as %s for %o is %s', async (claim, limit, assume, status) =>
    expect(await statusOf(claim, { theory: 'spectral', limit, assume })).toBe(status),
  );
});

describe('a ridgeless model', () => {
  // Its variance is σ²/(δ − 1).
  const model = { kernel: 'z', teacher: 'x', lambda: 0, delta: 2 };

  test.each([
    ['variance = sigma^2', { assume: 'lambda = 0' }, 'passed'],
    ['variance = 2*sigma^2', { assume: 'lambda = 0' }, 'refuted'],
    ['variance = 7', { assume: 'lambda > 0' }, 'skipped'],
    ['u*variance = u*sigma^2', { symbol: 'u > 0' }, 'passed'],
    ['sign(lambda) = 0', {}, 'inconclusive'],
  ])('%s with %o is %s', async (claim, options, status) =>
    expect(await statusOf(claim, { ...model, ...options })).toBe(status),
  );
});

test.each(['exp(-1000*delta) = -exp(-900)', 'delta*10^(-400) = 2*10^(-400)'])(
  'sides too small for a double are not equal: %s',
  async (claim) => expect(await statusOf(claim, { kernel: 'z', teacher: 'x', delta: 1 })).toBe('refuted'),
);

test('a range with a gap may hold two roots', async () => {
  // At x = 3/2, m is 2 or −1/2.
  const { status, reason } = await resultOf(
    'k = m',
    own(['x > 0'], ['k > 0: k - 1/k = x', 'm < m^2: m - 1/m = x']),
  );
  expect(status).toBe('inconclusive');
  expect(reason).toMatch(/ambiguous/);
});

test.each(['v(0)', 'v(lambda)'])('an argument outside its range is named as the cause: %s', async (value) =>
  expect(resultOf(`${value} > 5`, { theory: 'proportional' })).rejects.toThrow(
    `argument of ${value} lies outside`,
  ),
);

describe('what could not be decided has not passed', () => {
  test.each([
    // Each grows or oscillates for some of the values of a, and tends to 0 for the others.
    ['exp(-a*x)*cos(x) = 0', 'a', 'a > 0', 'x -> inf'],
    ['sin(x)/x^a = 0', 'a', 'a > 0', 'x -> inf'],
    ['diff(x^a*sin(1/x), x) = 0', 'a > 1', 'a > 2', 'x -> 0'],
    ['exp(a*x^2)*(1 - erf(x)) = 0', '0 < a < 2', '0 < a < 1', 'x -> inf'],
  ])('%s for %s, unlike %s', async (claim, wide, narrow, limit) => {
    expect(await statusOf(claim, own(['x > 0', wide], [], limit))).toBe('inconclusive');
    expect(await statusOf(claim, own(['x > 0', narrow], [], limit))).toBe('passed');
  });

  // The first is unbounded near the poles, and the others are 1 at the zeros or the peaks of the sine.
  test.each(['tan(x)/x = 0', '1/(1 + x*sin(x)^2) = 0', 'exp(-x*sin(x)^2) = 0', 'abs(sin(x))^x = 0'])(
    '%s as x grows',
    async (claim) => expect(await statusOf(claim, own(['x > 0'], [], 'x -> inf'))).toBe('inconclusive'),
  );

  test.each([
    // erf is below 1, by less than any digit computed.
    ['max(x - 1000, 0)*(1 - erf(x)) = 0', ['0 < x < 2000']],
    ['erf(x) = 1', ['x > 1000']],
    // The sign of an exact 0 cannot be enclosed.
    ['max(a, 0)*(1 - sign(sin(x)^2 + cos(x)^2 - 1)) = 0', ['x > 0', 'a']],
  ])('%s for %o', async (claim, symbol) => expect(await statusOf(claim, own(symbol))).toBe('inconclusive'));
});

describe('a tied parameter may move at any rate', () => {
  test.each([
    // The path that breaks each is given by y.
    ['y*log(x)/x^5 = 0', 'y > x', 'x -> inf', 'refuted'], // x⁵
    ['x^2/y^(1/3) = 0', '0 < y < x', 'x -> 0', 'refuted'], // x⁶
    ['x*log(y) = 0', '0 < y < x', 'x -> 0', 'refuted'], // exp(−1/x)
    ['y*exp(-x^2) = 0', 'y > x', 'x -> inf', 'refuted'], // exp(x²)
    ['y*log(log(3 + x)) = 0', '0 < y < 1/log(log(3 + x))', 'x -> inf', 'refuted'], // half its bound
    ['y*log(x)/x^5 = 0', 'y > 1/x', 'x -> inf', 'inconclusive'], // x⁵, but y may also stay fixed
    ['x^7*y*exp(-x^7*y) = 0', '0 < y < 1/x', 'x -> inf', 'refuted'], // x⁻⁷, and no other power
    ['log(x)/y = 0', 'y > x', 'x -> inf', 'passed'],
    ['y*log(y) = 0', '0 < y < x', 'x -> 0', 'passed'],
  ])('%s for %s as %s is %s', async (claim, bound, limit, status) =>
    expect(await statusOf(claim, own(['x > 0', bound], [], limit))).toBe(status),
  );

  test('an equation moves the symbol that stands alone, and a note names the others', async () => {
    const result = await resultOf('mu = inf', { assume: 'mu = lambda_tilde*delta', limit: 'delta -> inf' });
    expect(result.status).toBe('proved');
    expect(result.notes).toContain('In the limit, these are held fixed: lambda_tilde.');
  });
});

// The ridgeless m is the mean of 1/s over 1 − γ, and κ may be as small as the least eigenvalue allows.
test.each([
  ['m(-lambda) <= 10*sum(1)/sum(s[i])/(1 - gamma)', 'proportional', 'gamma < 1'],
  ['kappa >= sum(eta[i])*(1 - n/sum(1))/10', 'spectral', 'n < sum(1)'],
])('a limit is tried on widely spread eigenvalues: %s', async (claim, theory, assume) =>
  expect(await statusOf(claim, { theory, assume, limit: 'lambda -> 0' })).toBe('refuted'),
);

test.each([
  ['delta*variance = sigma^2', { lambda: 0, limit: 'delta -> inf' }, 'inconclusive', /only one limit/],
  ['at(variance, lambda=0) = 1/4', { lambda: 1 }, 'skipped', /sets a parameter outside its range/],
  [
    'lambda*delta = 0',
    { lambda: 0.1, assume: 'lambda <= 1/delta', limit: 'delta -> inf' },
    'skipped',
    /on the way to the limit/,
  ],
])('a model on which %s is not checked is given the true reason', async (claim, options, status, reason) => {
  const result = await resultOf(claim, { kernel: 'z', teacher: 'x', phase: 1, delta: 2, ...options });
  expect(result.status).toBe(status);
  expect(result.reason).toMatch(reason);
});

describe('a block of large eigenvalues is tried, of the sizes that a formula names', () => {
  const ridgeless = 'lambda -> 0';

  test.each([
    // With n large eigenvalues and the rest negligible, γ is near 1 and the variance has no bound.
    ['gamma <= 1/2', ['sum(1) = 100', 'n = 10'], undefined],
    ['gamma <= 0.9', ['sum(1) >= 3*n', 'n >= 300'], undefined],
    ['variance <= sigma^2', ['sum(1) >= 4*n', 'n >= 1'], ridgeless],
    // Right only for equal eigenvalues, or for fewer than n.
    ['gamma = min(n/sum(1), sum(1)/n)', ['n = 5000'], ridgeless],
  ])('%s for %o', async (claim, assume, limit) =>
    expect(await statusOf(claim, { theory: 'spectral', assume, limit })).toBe('refuted'),
  );

  // Each of the terms of nγ is below 1.
  test('and a proof is confirmed on one', async () =>
    expect(
      await statusOf('gamma <= sum(1)/n', { theory: 'spectral', assume: ['sum(1) >= 10*n', 'n >= 100'] }),
    ).toBe('proved'));
});

test.each([
  // The other root tends to ∛2.
  ['m = 0', 'm > 0: 2*m - m^4 = x', 'inconclusive'],
  ['m = 0', '0 < m < 1/2: 2*m - m^4 = x', 'proved'],
  // Both real roots tend to 0.
  ['exp(m) = 1', 'm: m^4 + m^2 = x', 'passed'],
])('a limit holds on every branch: %s where %s is %s', async (claim, solve, status) =>
  expect(await statusOf(claim, own(['x > 0'], solve, 'x -> 0'))).toBe(status),
);

test('a root that is ambiguous on one eigenvalue refutes nothing on more', async () => {
  // κ is the one positive root, and the others are negative.
  const solve = 'k: 1 = lambda/k + sum(eta[i]/(n*eta[i] + k))';
  const { status, reason } = await resultOf('k = kappa', { theory: 'spectral', solve });
  expect(status).toBe('inconclusive');
  expect(reason).toMatch(/ambiguous/);
});

// R < 1/λ̃, and each share of λ̃ is at most λ̃.
test.each([
  ['at(kernel_tail*R, lambda_tilde=mu) < 1', 'proved'],
  ['at((lambda_tilde - lambda)*R, lambda_tilde=1, lambda=mu) >= 0', 'proved'],
  ['at(lambda_tilde, lambda_tilde=2, lambda=1, kernel_tail=1) = 2', 'proved'],
  ['at(lambda_tilde - lambda - kernel_tail, lambda_tilde=1, lambda=1, kernel_tail=1) = 0', 'inconclusive'],
])('the ridges that `at` sets still add up: %s is %s', async (claim, status) =>
  expect(await statusOf(claim, {})).toBe(status),
);

describe('an assumed length is split in several ways', () => {
  const moments = [2, 3, 4].map((k) => `m${k} = sum((s[i] - sum(s[i])/sum(1))^${k})/sum(1)`);

  test.each([
    // Two equal blocks have a kurtosis of 1, and 1 and 3 give the ratio 0.8.
    ['m4 >= 3*m2^2', ['sum(1) = 20'], 'refuted'],
    ['sum(s[i])^2/sum(s[i]^2) >= 0.95*sum(1)', ['sum(1) = 100', '1 <= s[i] <= 3'], 'refuted'],
    // Pearson's inequality is an equality only for two values.
    ['m4*m2 = m3^2 + m2^3', ['sum(1) = 100'], 'refuted'],
    ['m4*m2 >= m3^2 + m2^3', ['sum(1) = 100'], 'passed'],
  ])('%s for %o is %s', async (claim, assume, status) =>
    expect(await statusOf(claim, { theory: 'none', symbol: 's[i] > 0', let: moments, assume })).toBe(status),
  );
});

// The operand is 1e-7 − (δ − 9)², which is positive within 0.0003 of 9.
test('a narrow window in which a sign changes is found', async () =>
  expect(await statusOf('sign(18*delta + 1e-7 - (delta^2 + 9^2)) <= 0', {})).toBe('refuted'));

test.each([
  // On λ = δ^(−a) the left side is δ^(p − a).
  ['lambda*delta^0.95 = 0', '1/delta < lambda < delta^(-0.9)', 'refuted'],
  ['lambda*delta^0.55 = 0', 'delta^(-0.6) < lambda < delta^(-0.5)', 'refuted'],
  ['lambda*delta^0.85 = 0', '1/delta < lambda < delta^(-0.9)', 'passed'],
])('between two close powers: %s for %s is %s', async (claim, assume, status) =>
  expect(await statusOf(claim, { limit: 'delta -> inf', assume })).toBe(status),
);

// With n eigenvalues far above the rest, the ridgeless variance has no bound.
test.each(['n = sum(1)/4', '10 < n < sum(1)/2'])('the peak at a block is found for %s', async (assume) =>
  expect(await statusOf('variance <= 10*sigma^2', { theory: 'spectral', limit: 'lambda -> 0', assume })).toBe(
    'refuted',
  ),
);

describe('a part of the domain that no draw would hit', () => {
  test.each([
    // Near δ = μ + 2π.
    ['delta < mu + 1', { assume: 'cos(delta - mu) > 0.9999' }, 'refuted'],
    ['delta = mu', { assume: 'cos(delta - mu) = 1' }, 'inconclusive'],
    ['sin(delta - mu) = 0', { assume: 'cos(delta - mu) = 1' }, 'passed'],
    ['m = z', own('z > 0', 'm > 0: cos(m - z) = 1'), 'inconclusive'],
    // At δ = ln 2.
    ['delta > 2', { assume: '(exp(delta) - 2)^2*(delta - 3) = 0' }, 'inconclusive'],
    // δ exp(−δ) takes each value twice.
    ['delta = mu', { assume: 'delta*exp(-delta) <= mu*exp(-mu) <= delta*exp(-delta)' }, 'inconclusive'],
    // μ may stay at 0.9575…, or at ∛5.
    ['mu = 0', { limit: 'delta -> inf', assume: 'abs(mu - tanh(2*mu)) < 1/delta' }, 'inconclusive'],
    ['mu = 0', { limit: 'delta -> inf', assume: 'mu*(mu^3 - 5)^2 < 1/delta' }, 'inconclusive'],
    ['mu = 0', { limit: 'delta -> inf', assume: 'exp(mu) - 1 < 1/delta' }, 'passed'],
    // At σ = 0, by numpy's and Mathematica's definitions.
    ['np.heaviside(sigma, 0) > 0', {}, 'refuted'],
    ['np.heaviside(sigma, 1) = 1', {}, 'proved'],
    ['UnitStep[sigma] = 1', {}, 'proved'],
  ])('%s with %o is %s', async (claim, options, status) =>
    expect(await statusOf(claim, options)).toBe(status),
  );
});

// Each is true with c and K constant, and fails only on a path that moves one of them.
test.each([
  ['d/n = 0', 'n/d^K = c', 'd -> inf'],
  ['d/n = 0', 'c = n/d^K', 'd -> inf'],
  ['d/n = 0', 'n*K/d^2 = c', 'd -> inf'],
  ['d/n = 0', 'd <= c*log(n)', 'd -> inf'],
  ['1/d = 0', 'n = c*d^3/6', 'n -> inf'],
  ['1/n = 0', 'log(n) = K*log(d)', 'd -> inf'],
])('%s under %s is not refuted by moving a constant', async (claim, assume, limit) => {
  const options = { theory: 'none', symbol: 'n > 1, d > 1, c > 0, K > 1', assume, limit };
  expect((await resultOf(claim, options)).status).toMatch(/^(?:inconclusive|passed|proved)$/);
});
