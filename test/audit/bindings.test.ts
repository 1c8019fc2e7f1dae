// What an argument, a limit, a case or a condition reaches. Each right answer is worked out in its comment.

import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folder } from '../folder.js';
import { resultOf } from './run.js';

const tex = String.raw;
const statusOf = async (claim, options = {}) => (await resultOf(claim, options)).status;
const displayed = (body, words = '') =>
  resultOf(join(folder({ 'a.tex': `% krrcheck ${words}\n\\[ ${body} \\]\n` }), 'a.tex'));

describe('an argument with the name of a symbol', () => {
  const variance = { theory: 'isotropic', map: 'V(lambda) = variance' };

  test.each([
    // The variance falls as the ridge grows.
    ['V(1) = V(2)', variance, 'refuted'],
    ["V'(lambda) >= 0", variance, 'refuted'],
    ['V(2*lambda) = at(variance, lambda=2*lambda)', variance, 'proved'],
    ["Risk'(lambda) = diff(test, lambda)", { let: 'Risk(lambda) = test' }, 'proved'],
    // R depends on δ too.
    ["h'(delta) = mu*R", { let: 'h(delta) = 1 + mu*delta*R' }, 'refuted'],
    ["k'(lambda) = 1/(1 - gamma)", { theory: 'spectral', map: 'k(lambda) = kappa' }, 'proved'],
    // Nothing else in it depends on δ, so its range is not that of δ.
    ['h(-2) = 4*mu', { let: 'h(delta) = mu*delta^2' }, 'proved'],
    [
      'F(m) = 0',
      { theory: 'none', symbol: 'x > 0', solve: 'm > 0: m^2 = x', let: 'F(m) = m^2 - x' },
      'proved',
    ],
    ['h(2) = 6', { theory: 'none', symbol: 'x', let: ['u = 1 + x', 'h(x) = x*u'] }, 'proved'],
  ])('sets it: %s with %o is %s', async (claim, options, status) =>
    expect(await statusOf(claim, options)).toBe(status),
  );

  test.each([
    [{ map: 'V(t) = variance' }, /does not use its argument/],
    [{ map: 'g = 1/delta', let: 'V(g) = g*variance' }, /argument cannot set/],
    [{ let: ['g = 1/delta', 'V(g) = g*variance'] }, /argument cannot set/],
    [{ theory: 'jacot', let: 'V(rho) = rho*kappa' }, /argument cannot set/],
    [{ theory: 'spectral', let: 'V(kappa) = kappa*gamma' }, /argument cannot set/],
    [{ theory: 'spectral', map: ['lambda = lambda/n', 'V(lambda) = test'] }, /argument cannot set/],
    [{ theory: 'spectral', solve: 'V(lambda) > 0: V^2 = lambda*kappa' }, /argument cannot set/],
  ])('or is refused: %o', async (options, cause) =>
    expect(resultOf('V(1) = V(2)', options)).rejects.toThrow(cause),
  );
});

test.each([
  // Each has the opposite verdict if the outer operation is taken first.
  [tex`\frac{\partial}{\partial\mu}\lim_{\delta\to\mu}\delta^2 = 0`, '', /term or as a factor/],
  [tex`\operatorname{sign}(\lim_{\delta\to\infty} 1/\delta) = 1`, '', /term or as a factor/],
  [
    tex`|\sum_i v_i| = \sum_i\begin{cases} v_i & v_i\ge0 \\ -v_i & v_i<0\end{cases}`,
    'theory spectral',
    /cases cannot/,
  ],
  [
    tex`\left.\begin{cases} \delta & \delta<1 \\ 2\delta & \delta\ge1\end{cases}\right|_{\delta=2} = 4`,
    '',
    /cases cannot/,
  ],
  [
    tex`\lim_{\delta\to\infty}\begin{cases} \delta/\mu & \delta<\mu \\ 1 & \delta\ge\mu\end{cases} = 1`,
    '',
    /cases cannot/,
  ],
  [
    tex`\frac{d}{d\delta}\begin{cases} \delta^2 & \delta\neq1 \\ 1 & \delta=1\end{cases} = 2\delta`,
    '',
    /cases cannot/,
  ],
  // The reason is false, and forces σ = 0.
  [tex`variance = 0 \quad\text{because } test = bias - variance`, '', /the reason/],
  [tex`variance \le \sigma^2 \quad \text{(since $\theta \ge 2$)}`, '', /the reason/],
  [tex`\theta > 2 \text{ if } \delta>2, \text{ otherwise } \theta > 3`, '', /only in a cases/],
  [tex`test - \underbrace{bias + variance}_{\text{all}} = 0`, '', /two readings/],
  [tex`test - \boxed{bias + variance} = 0`, '', /two readings/],
  // The last part may be a condition or a claim.
  [tex`variance \le \sigma^2 \qquad (\theta \ge 2)`, '', /second claim/],
  [
    tex`\sum_i s_i^2 \le 1 \qquad \text{where } \operatorname{tr}\Sigma = 1`,
    'theory proportional',
    /second claim/,
  ],
  [tex`\delta>2 \Rightarrow \theta>2,\ \delta>3`, '', /second claim/],
  [tex`\delta\mu=1 \Rightarrow \delta=1,\ \mu=1`, '', /second claim/],
  [tex`variance=0 \iff \sigma=0,\ \alpha=0`, '', /second claim/],
  [tex`\delta > 2 \Rightarrow \delta > 1, \mu > 1`, '', /second claim/],
  [tex`\lambda\delta = 1, \quad \lambda = 1/\delta`, '', /second claim/],
  [tex`\delta\mu < 1 \quad \text{for } 0<\delta,\mu<1`, '', /both for both/],
])('%s is refused', async (body, words, cause) => expect(displayed(body, words)).rejects.toThrow(cause));

test.each([
  [tex`2\mu\lim_{\delta\to\mu}\delta - 1 = 2\mu^2 - 1`, '', 'proved'],
  // The risk at the best ridge, and the peak of the variance.
  [
    tex`test = \sigma^2\gamma m(-\lambda), \quad \text{where } \lambda = \gamma\sigma^2/r^2`,
    'theory isotropic',
    'proved',
  ],
  [tex`\partial_\delta variance = 0 \quad \text{with } \delta = 1+\tilde\lambda/\mu`, '', 'proved'],
  [
    tex`\tilde\lambda\delta \to 1 \quad \text{as } \delta\to\infty \text{ with } \mu = 1/\delta`,
    '',
    'refuted',
  ],
  [tex`\mu\delta \to 1 \quad \text{as } \delta\to\infty \text{ with } \mu = 1/\delta`, '', 'proved'],
  [tex`\tilde\lambda\delta \to 1 \quad \text{as } \delta\to\infty,\ \tilde\lambda = 1/\delta`, '', 'proved'],
  // Nothing moves what these conditions name, or ties another symbol to it.
  [
    tex`\lim_{\delta\to\infty}\begin{cases} 1/\delta & \delta>1 \\ 1 & \delta\le1\end{cases} = 0`,
    '',
    'proved',
  ],
  [
    tex`\frac{\partial}{\partial\mu} \begin{cases} \mu\delta & \delta<1 \\ \mu & \delta\ge1\end{cases} = \min(\delta,1)`,
    '',
    'proved',
  ],
  // θ exceeds δ and 1, and the variance is σ²/(θ − 1), which is 0.88σ² at λ̃ = μ/100 and δ = 2.1.
  [tex`variance \ge 0 \quad\text{since } \theta > 1`, '', 'proved'],
  [tex`\theta > 2 \text{ for } \delta>2, \text{ hence } variance \le \sigma^2`, '', 'proved'],
  [tex`\theta > 2 \text{ for } \delta>2, \text{ therefore } variance \le \sigma^2/2`, '', 'refuted'],
  [tex`variance \le \sigma^2 \text{ for } \delta>1, \text{ so } \theta \ge 2`, '', 'refuted'],
  [tex`\underbrace{bias}_{B} + \underbrace{variance + 1}_{V} = \boxed{test + 1}`, '', 'proved'],
  [tex`\boxed{test = bias + variance}`, '', 'proved'],
  // Each of the d terms of nγ is below 1.
  [tex`\gamma < 1/2 \qquad (n > 2d)`, 'theory spectral; let d = sum(1)', 'proved'],
  // The equivalence fails at α = −1.
  [tex`\alpha=1 \Rightarrow \alpha^2=1 \iff \alpha=1`, '', 'refuted'],
  // The ridgeless θ is max(δ, 1/δ).
  [tex`\theta \xrightarrow[\tilde\lambda\to0]{\delta>1} \delta`, '', 'inconclusive'],
  [tex`\theta \xrightarrow[\tilde\lambda\to0]{\delta>1} \delta`, 'assume delta > 1', 'proved'],
  [tex`\lim_{\delta\to1+0}\frac{1}{\delta-1} = \infty`, '', 'proved'],
  [tex`\lim_{\alpha\to-0}\frac{1}{\alpha} = -\infty`, '', 'proved'],
  [tex`\delta^2 > 4 \ \ \delta>2`, '', 'proved'],
  [tex`\delta^2 \;\; = \;\; \delta \;\; \cdot \delta`, '', 'proved'],
  [tex`\delta^2 = \delta \;\; \delta`, '', 'proved'],
])('%s with "%s" is %s', async (body, words, status) =>
  expect((await displayed(body, words)).status).toBe(status),
);

test('a remark casts the same doubt on a formula that is given by itself', async () =>
  expect(await statusOf(tex`\theta \xrightarrow[\tilde\lambda\to0]{\delta>1} \delta`)).toBe('inconclusive'));

test('a sample covariance says whether its eigenvalues are a number or a sequence of that name', async () => {
  const claim = tex`\frac1d \operatorname{tr}[(\hat\Sigma + \lambda I)^{-1}] \to m(-\lambda)`;
  const words = (s) =>
    tex`theory proportional; symbol s > 0; let d = sum(1); let \hat\Sigma = sample(${s}, \gamma)`;
  await expect(displayed(claim, words('s'))).rejects.toThrow(/the number s, or the sequence/);
  expect((await displayed(claim, words('s[i]'))).status).toBe('proved');
});

test('an argument sets a symbol under any of its spellings', async () => {
  const statusWith = async (claim, options) => (await resultOf(claim, options)).status;
  // Without noise the test error is the bias, and R moves with μ.
  expect(await statusWith('E(0) = bias', { let: 'E(sigma_z) = test + sigma_z^2' })).toBe('proved');
  expect(await statusWith("V'(mu_K) = R", { let: 'V(mu_K) = mu_K*R' })).toBe('refuted');
  for (const name of ['sigma_z', 'tau']) {
    const options = { map: 'tau = sigma', solve: `u(${name}) > 0: u = test + ${name}` };
    await expect(resultOf('u(0) = 1', options)).rejects.toThrow(/through other quantities/);
  }
});

describe('a sum in brackets after a quantity', () => {
  // The variance and R fall as the ridge grows, and each of these holds as a product.
  test.each([
    [tex`variance(\lambda + 1) >= variance(\lambda)`],
    [tex`R(\tilde\lambda) < R(\tilde\lambda + 1)`],
    [tex`R(\tilde\lambda + 2) > R(\tilde\lambda + 1)`],
    [tex`\kappa(\lambda + 1) = (1 + \lambda) \kappa(\lambda)`, { theory: 'spectral' }],
  ])('may be an argument in %s', (claim, options = {}) =>
    expect(resultOf(claim, options)).rejects.toThrow(/is ambiguous/),
  );

  test.each(['R(1 + delta) = R + delta*R', 'R(1 + mu*R) = R(mu*R + 1)'])('is a factor in %s', async (claim) =>
    expect(await statusOf(claim)).toBe('proved'),
  );
});

describe('a ridge that is scaled by the parameter that moves', () => {
  const limit = 'delta -> inf';
  const scaled = { map: 'lambda = lambda/delta' };

  test.each([
    ['test = teacher_tail', { ...scaled, limit }],
    ['diff(lambda, delta) = 0', scaled],
    ['at(lambda, delta=2) = lambda', scaled],
    ['diff(kappa, n) < 0', { theory: 'spectral', map: 'lambda = lambda/n' }],
  ])("has two readings under the theory's name: %s", (claim, options) =>
    expect(resultOf(claim, options)).rejects.toThrow(/your lambda stays fixed, or the theory's does/),
  );

  test.each([
    ['train = 0', { ...scaled, limit: 'lambda -> 0', assume: 'kernel_tail > 0' }],
    ['variance = 0', { ...scaled, limit, assume: 'lambda = 1' }],
    // With many samples the fit shrinks the target by μ/(μ + ρ).
    [
      'at(bias, lambda_tilde=rho*delta, teacher_tail=0) = (alpha*rho/(mu + rho))^2',
      { symbol: 'rho > 0', limit },
    ],
  ])('has one in %s', async (claim, options) => expect(await statusOf(claim, options)).toBe('proved'));

  test('is said to move under another name', async () => {
    const { status, notes } = await resultOf('rho = 0', { map: 'rho = lambda/delta', limit });
    expect(status).toBe('proved');
    expect(notes).toContain('In the limit, rho is not held fixed: it is lambda/delta.');
  });
});

describe('a declared bound', () => {
  // The ridgeless variance below the peak, which a ridge only lowers.
  const belowThePeak = 'variance <= sigma^2*delta/(1 - delta)';
  const onData = { spectrum: 'i^-2', energy: 'i^-3', samples: 30, against: 'finite' };

  test.each([
    // 1/R exceeds λ̃, which is the sum of the two.
    ['R < 1', { symbol: 'lambda > 1' }, 'proved'],
    ['R < 1', { symbol: 'kernel_tail > 1' }, 'proved'],
    ['R < 1/2', { symbol: 'kernel_tail > 1' }, 'refuted'],
    // Where δμ stays bounded, degree K is never learned.
    ['test = teacher_tail', { symbol: 'mu < c < 1/delta', limit: 'delta -> inf' }, 'refuted'],
    [belowThePeak, { symbol: '0 < eps < 1 - delta' }, 'proved'],
    ['a^2 < a', { theory: 'none', symbol: ['a > 0', 'a < b < 1'] }, 'proved'],
    ['lo <= hi', { theory: 'none', symbol: ['lo > 0', 'hi > 0', 'lo <= s[i] <= hi'] }, 'passed'],
    ['at(x - y, y=1) < 0', { theory: 'none', symbol: ['y > 0', '0 < z < y', '0 < x < z'] }, 'proved'],
    ['n > 2', { theory: 'none', symbol: ['s[i] > 0', 'n > 2*sum(1)'] }, /proved|passed/],
    [belowThePeak, { symbol: '0 < delta < 1', delta: 2 }, 'skipped'],
    [belowThePeak, { symbol: '0 < eps < 1 - delta', delta: 2 }, 'skipped'],
    [belowThePeak, { symbol: '0 < eps < 1 - delta', delta: 0.5 }, 'proved'],
    ['train > 0', { symbol: 'lambda > 0', lambda: 0, kernel: '1 + z' }, 'skipped'],
    ['variance > 0', { symbol: 'sigma > 0', sigma: 0, dim: 10, samples: 20, against: 'finite' }, 'skipped'],
    ['variance > 0', { symbol: 'sigma > 0', sigma: 0, ...onData }, 'skipped'],
    ['variance > 0', { symbol: 'sigma > 0', sigma: 1, ...onData }, 'passed'],
  ])('holds for %s, with %o', async (claim, options, status) =>
    expect(await statusOf(claim, options)).toMatch(status),
  );

  test('can rule out a limit', () =>
    expect(resultOf('variance = 0', { symbol: 'lambda > 1', limit: 'lambda_tilde -> 0' })).rejects.toThrow(
      /nothing .* meets/,
    ));

  test('is kept by a fix', async () => {
    const result = await resultOf('at(variance, delta=delta - 1) <= variance', { symbol: 'delta > 1' });
    expect(result.status).toBe('refuted');
    expect(result.suggestion ?? '').not.toContain('1 - delta');
  });
});

// With μ fixed, neither share of λ̃ = μ/δ can exceed it.
test.each([
  ['lambda = 0', 'proved'],
  ['kernel_tail = 0', 'proved'],
  ['kernel_tail*delta = 0', 'refuted'],
  ['lambda*delta = mu', 'refuted'],
])('where the whole ridge follows the limit, %s is %s', async (claim, status) =>
  expect(await statusOf(claim, { limit: 'delta -> inf', assume: 'lambda_tilde = mu/delta' })).toBe(status),
);

test("with the kernel's tail held at 1, μ has to grow with δ", async () =>
  expect(
    await statusOf('mu = inf', {
      limit: 'delta -> inf',
      assume: ['lambda_tilde = mu/delta', 'kernel_tail = 1'],
    }),
  ).toBe('proved'));

describe('a limit that does not say which parameter moves', () => {
  const limit = 'delta -> inf';
  const none = { theory: 'none', symbol: 'x >= 0, y >= 0' };

  test.each([
    // R tends to 0 as λ̃ grows, and to 1/λ̃ as μ falls.
    ['R = 0', { let: 'k = lambda_tilde/mu', limit: 'k -> inf' }, /fails with mu moving/],
    // With δ = 2 and no ridge the variance is σ².
    ['variance = 0', { let: 'k = delta/lambda', limit: 'k -> inf' }, /fails with lambda moving/],
    ['lambda = inf', { let: 'k = lambda/sigma^2', limit: 'k -> inf' }, /fails with sigma moving/],
    // A ridge that grows with δ leaves a bias.
    ['bias = teacher_tail', { symbol: 'c > 0', assume: 'lambda/delta = c', limit }, /fails with c fixed/],
    ['lambda = 0', { symbol: 'C > 0', assume: 'lambda*delta = C', limit }, /holds with C fixed/],
    ['lambda = 0', { symbol: 'C > 0', assume: 'lambda*delta = 2*C', limit }, /holds with C fixed/],
    ['lambda = 0', { symbol: 'C > 0', assume: 'lambda <= C/delta', limit }, /holds with C fixed/],
    [
      'lambda = 0',
      { symbol: 'C > 0, p > 0', assume: 'lambda <= C/delta^p', limit },
      /holds with C and p fixed/,
    ],
  ])('leaves %s open under %j', async (claim, options, reason) =>
    expect(await resultOf(claim, options)).toMatchObject({
      status: 'inconclusive',
      reason: expect.stringMatching(reason),
    }),
  );

  test.each([
    // 1/(λ̃ + μ) < R < 1/λ̃.
    ['lambda_tilde*R = 1', { let: 'k = lambda_tilde/mu', limit: 'k -> inf' }, 'proved'],
    // The ratio has no value at y = 0.
    ['x > 0', { ...none, let: 'p = x/y', limit: 'p -> 1' }, 'proved'],
    ['lambda*delta = 0', { symbol: 'C > 0', assume: 'lambda <= C/delta', limit }, 'refuted'],
    ['lambda = 0', { symbol: '0 < C < 5', assume: 'lambda*delta <= C', limit }, 'proved'],
  ])('decides %s under %j, on which the readings agree', async (claim, options, status) =>
    expect(await statusOf(claim, options)).toBe(status),
  );

  test('names what stays fixed below the line', async () =>
    expect((await resultOf('mu*R = 0', { let: 'k = lambda_tilde/mu', limit: 'k -> inf' })).notes).toContain(
      'In the limit, these are held fixed: mu.',
    ));
});

// The sine takes every value from −1 to 1, however far out.
test.each([
  ['x >= 1/2', { theory: 'none', symbol: 't > 0, x', assume: 'x = sin(t)', limit: 't -> inf' }],
  ['sigma = inf', { assume: 'sigma = delta*sin(delta)^2', limit: 'delta -> inf' }],
])('%s does not pass where a parameter that follows oscillates', async (claim, options) =>
  expect(await statusOf(claim, options)).toMatch(/inconclusive|refuted/),
);

test("a path is not written in a letter of the author's", async () => {
  const options = { theory: 'none', symbol: 't > 0, x > 0', assume: 'x = 1/t', limit: 't -> inf' };
  expect((await resultOf('x*t = 0', options)).counterexample.path).toEqual({ t: '1/t0', x: 't0' });
});

describe('a limit that fails at one rate of a tied parameter', () => {
  const inN = { theory: 'none', symbol: 'n > 0, y > 0, z > 0', limit: 'n -> inf' };

  // Each is a function of one product, such as n*y, which stays at 1 on an admitted path.
  test.each([
    ['n*y*exp(-n*y) = 0', { ...inN, assume: 'y < 1/log(n)' }],
    ['n*y/(1 + n*y)^2 = 0', { ...inN, assume: 'exp(-n) < y < 1/sqrt(n)' }],
    ['y*n*log(n)/(1 + y*n*log(n))^2 = 0', { ...inN, assume: 'y < 1/sqrt(n)' }],
    ['n*sin(y)/(1 + n*sin(y))^2 = 0', { ...inN, assume: 'y < n^(-0.37)' }],
    ['exp(-(log(y) + log(n))^2) = 0', { ...inN, assume: 'y < n^(-0.37)' }],
    ['n^3*y*z/(1 + n*y)^2/(1 + n^2*z)^2 = 0', { ...inN, assume: ['y < n^(-0.37)', 'z < n^(-0.21)'] }],
    ['n*exp(-y)/(1 + n*exp(-y))^2 = 0', { ...inN, assume: 'log(n)/2 < y < 3*log(n)' }],
    ['n^7*y^3/(1 + n^14*y^6) = 0', { ...inN, assume: 'y < 1/n' }],
    ['y*z/(y^2 + z^2) = 0', { ...inN, assume: ['y < n^(-1/3)', 'z < 1/n'] }],
    [
      'lambda*exp(delta)/(1 + lambda^2*exp(2*delta)) = 0',
      { assume: 'lambda <= 1/delta', limit: 'delta -> inf' },
    ],
    ['delta*mu*R/(1 + delta*mu*R)^2 = 0', { assume: 'mu < 1/log(delta)', limit: 'delta -> inf' }],
    [
      'bias = alpha^2*lambda_tilde/(lambda_tilde + delta*mu)',
      { assume: ['mu < delta^(-1/3)', 'teacher_tail = 0'], limit: 'delta -> inf' },
    ],
  ])('%s is refuted', async (claim, options) => expect(await statusOf(claim, options)).toBe('refuted'));

  test('holds where the assumptions leave that rate out', async () =>
    expect(await statusOf('n*y*exp(-n*y) = 0', { ...inN, assume: '1/sqrt(n) < y < 1/log(n)' })).toBe(
      'passed',
    ));
});

describe('a second part of what an assumption admits', () => {
  const inX = { theory: 'none', symbol: 'x > 0, y > 0', limit: 'x -> 0' };

  // y may tend to ∛2, to log 2, to 1 or to π, and not only to 0.
  test.each([
    [['0 < y*(2 - y^3) < x']],
    [['0 < y*(2 - exp(y)) < x']],
    [['y < 1', 'sin(pi*y) <= x']],
    [['y < 1', 'y*acos(y) <= x']],
    [['y <= pi', 'sin(y) <= x']],
    [['y < 4', 'sin(y)^2 <= x']],
  ])('keeps y = 0 from passing under %j', async (assume) =>
    expect(await statusOf('y = 0', { ...inX, assume })).toMatch(/inconclusive|refuted/),
  );

  test.each([[['y < 3', 'sin(y) <= x']], [['y*exp(y) < x']], [['y < 1/2', '0 < y*(2 - exp(y)) < x']]])(
    'is not there under %j',
    async (assume) => expect(await statusOf('y = 0', { ...inX, assume })).toMatch(/passed|proved/),
  );

  // The other roots are 5e-435, and above 1e281.
  test.each([
    ['x > 1', { symbol: 'x > 0', assume: 'x - log(x) = 1000' }],
    ['m < 10', { symbol: '0 < c < 1/100', solve: 'm > 0: log(m) = m^c' }],
  ])('may be a root too far out to find, for %s', async (claim, options) =>
    expect(await statusOf(claim, { theory: 'none', ...options })).toBe('inconclusive'),
  );

  // Each is met once or twice in every period.
  test.each(['tan(x) = x', 'sin(x) = 1 - 1/x^2', 'cos(x) = 1 - exp(-x)', 'sin(x) > 1 - 1/x^2'])(
    'goes on for ever under %s',
    async (assume) =>
      expect(await statusOf('x < 1000', { theory: 'none', symbol: 'x > 0', assume })).toMatch(
        /inconclusive|refuted/,
      ),
  );

  test.each(['sin(x) = x/2', 'sin(x) > x/2', 'cos(x) = x'])('ends below 2 under %s', async (assume) =>
    expect(await statusOf('x < 2', { theory: 'none', symbol: 'x > 0', assume })).toBe('passed'),
  );

  // Along δ = 1 + exp(−1/λ), and along y = x·exp(x)/3.
  test.each([
    [
      'lambda*log(abs(delta - 1)) = 0',
      { assume: ['1 - lambda < delta < 1 + 2*lambda', 'delta != 1'], limit: 'lambda -> 0' },
    ],
    ['x/log(3*y/x) = 0', { ...inX, assume: 'y < x' }],
  ])('may lie beside a pole of %s', async (claim, options) =>
    expect(await statusOf(claim, options)).toMatch(/inconclusive|refuted/),
  );
});

test('a formula is not proved by the one edge on which at stays in range', async () =>
  expect(await statusOf('at(variance, sigma=-sigma) = -variance')).toBe('inconclusive'));

describe('a right side that is 0 for all δ < 1, where the variance is not', () => {
  const limit = 'lambda_tilde -> 0';
  const right = 'sigma^2*max(delta - 1, 0)/(delta - 1)^2';

  test('is no rate of it', async () =>
    expect(await statusOf(`variance ~ ${right}`, { limit })).toBe('inconclusive'));

  test('is one for δ > 1', async () =>
    expect(await statusOf(`variance ~ ${right}`, { limit, assume: 'delta > 1' })).toBe('proved'));

  test('is not said to be one in a note or a fix', async () => {
    const { notes } = await resultOf(`lambda_tilde*variance = lambda_tilde*${right}`, { limit });
    expect(notes.join()).not.toMatch(/ratio tends to 1 \(proved/);
    const wrong = 'variance ~ sigma^2*max(delta - 1, 0)/(delta + 1)^2';
    expect((await resultOf(wrong, { limit })).suggestion).toBeUndefined();
  });

  test('differs from a pole at δ = 1 alone', async () =>
    expect(await statusOf('variance ~ sigma^2*min(delta, 1)/abs(delta - 1)', { limit })).toBe('proved'));
});
