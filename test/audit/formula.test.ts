import { describe, expect, test } from 'vitest';
import { audit, resultOf } from './run.js';

test("the paper's ridgeless variance is refuted below δ = 1, exactly, and repaired", async () => {
  const result = await resultOf('variance = sigma^2*min(delta, 1)/(delta - 1)', {
    limit: 'lambda_tilde -> 0',
  });
  expect(result).toMatchObject({
    status: 'refuted',
    against: 'theorem',
    counterexample: { exact: { inputs: { delta: '1/2', sigma: '1' }, expected: '1', actual: '-1' } },
    suggestion: 'variance = sigma^2*min(delta, 1)/abs(delta - 1)',
    notes: ['It holds for delta > 1 (proved), and fails for delta < 1.'],
  });
});

test.each([
  ['θ = (1 + μδR⋆)²/(δμ²R⋆²)', {}],
  ['variance == sigma**2/(theta - 1)', { limit: 'd -> inf' }],
  ['$1/(λ̃ + μ) < R ≤ 1/λ̃$.', {}],
  [String.raw`\frac{\partial R_\star}{\partial \lambda} < 0`, {}],
  ['theta -> delta as lambda_tilde -> 0 for delta > 1', {}],
  ['theta = u^2/(delta*mu^2*R^2), where u = 1 + v and v = mu*delta*R', {}],
  ['sigma*(delta - 1) > 0', { assume: 'delta > 1, sigma > 0' }],
  ['sigma*(delta - 1) > 0', { assume: String.raw`$\delta \in (1, \infty)$ and sigma > 0` }],
  [
    'theta = 1/gamma',
    { map: 'gamma = 1/delta', assume: ['gamma < 1'], limit: String.raw`\tilde\lambda \downarrow 0` },
  ],
])('%s is proved with %o', async (claim, options) =>
  expect((await resultOf(claim, options)).status).toBe('proved'),
);

// At λ̃ = μ = δ = 1, R = (√5 − 1)/2. Differentiating (7) gives ∂R/∂λ = −R²θ/(θ − 1).
test.each([
  String.raw`\partial_\lambda R = -R^2 \theta/(\theta - 1)`,
  String.raw`\lambda \partial_{\tilde\lambda} (1/\tilde\lambda) = -\lambda/\tilde\lambda^2`,
  String.raw`\partial_\mu^2 \mu^3 = \partial^2_\mu \mu^3 = \frac{d^2}{d\mu^2} \mu^3 = diff(mu^3, mu, 2) = 6\mu`,
  String.raw`\frac{\partial^{2} (\mu^2\delta^3)}{\partial\mu \partial\delta} = 6\mu\delta^2`,
  String.raw`∂variance/∂σ^2 = \frac{\partial variance}{\partial \sigma^2} = 1/(\theta - 1)`,
  String.raw`\frac{d}{d\mu} \mu^2\bigg|_{\mu=3} = 6`,
  String.raw`\left. 1 + 2R \right|_{\tilde\lambda=1, \mu=1, \delta=1} = \sqrt{5}`,
  String.raw`(1 - \delta)_+ = [1 - \delta]_{+} = \max(0, 1 - \delta)`,
  String.raw`\lim_{\delta \to 0} \mathcal{E}_{\text{test}} = \sum_{k \geq K} \alpha_k^2`,
  String.raw`\sum_{\ell=K}^\infty \mu_\ell = \mu + \tilde\lambda - \lambda`,
  String.raw`\frac{1}{R(\tilde\lambda)} = \tilde\lambda + \frac{\mu}{1 + \delta\mu R(\tilde\lambda)}`,
  String.raw`\mathcal{E}_{\text{test}}(\lambda, \delta) - bias(\delta) = \sigma^2/(\theta - 1)`,
  String.raw`\theta(\mu R)^2 \delta = (1 + \delta(\mu R))^2 = \theta\left(\delta\mu^2 R^2\right)`,
  String.raw`\lim_{\delta \to \infty} R = \lim_{\delta \to \infty} 1/\tilde\lambda + 1/\delta`,
  String.raw`\theta \begin{cases} \delta & \delta > 1 \end{cases} = \delta\theta`,
  String.raw`variance \xrightarrow{\delta \to \infty} 1/\delta`,
])('%s is read as it is meant', async (claim) => expect((await resultOf(claim)).status).toBe('proved'));

test('a limit is not that of an equality beside it', async () =>
  expect((await resultOf('R = 1/lambda_tilde, theta -> inf as delta -> inf')).status).toBe('refuted'));

test.each([
  [
    String.raw`\frac{\partial}{\partial\lambda} \lambda R > 0`,
    'diff(lambda*R, lambda) or diff(lambda, lambda)*R',
  ],
  [String.raw`\partial_\mu R/\delta < 0`, 'diff(R/delta, mu) or diff(R, mu)/delta'],
  [String.raw`\frac{\partial^2 R}{\partial\mu} > 0`, 'one symbol below the line for each order'],
  ['∂^2 R/∂μ^3 > 0', 'one symbol below the line for each order'],
  ['∂R > 0', 'expected "/∂"'],
  ['dR/dlambda < 0', 'diff(quantity, symbol) for a derivative'],
  [String.raw`\frac{d + 1}{d\mu} > 0`, 'give --dim'],
  ['R(lambda) > 0', 'write R*lambda or at(R, parameter=value)'],
  ['test(0) > test', 'test(0) is ambiguous'],
  ['theta(1/delta) = theta', 'theta(1/delta) is ambiguous'],
  ['m(-lambda)^2 > 0, where m = R', 'm(-lambda) is ambiguous'],
  ['lambda(delta) > 0', 'write lambda*delta or lambda alone'],
  [String.raw`\lim_{\delta \to \infty} R = 1/\tilde\lambda + 7/\delta`, 'cannot depend on delta'],
])('%s is refused, and not guessed at', (claims, message) =>
  expect(audit({ claims })).rejects.toThrow(message),
);

test.each([
  [{}, /give a formula/],
  [{ claims: [1] }, /claims must be text/],
  [{ claims: 'claims.yml' }, /cannot read claims.yml/],
  [{ claims: 'my claims' }, /there is no file "my claims"/],
  [{ claims: '$$' }, /the formula is empty/],
  [{ claims: `mu > ${'0'.repeat(10_000)}` }, /which is the limit/],
  [{ claims: String.raw`R \approx 1` }, /an approximation/],
  [{ claims: 'variance ~ sigma^2/delta' }, /an approximation/],
  [{ claims: 'R = 7', assume: ['delta < 1', 'theta < 1'] }, /meets the assumptions: delta < 1, theta < 1$/],
  [{ claims: 'R = 7', assume: 'delta < 1', limit: 'delta -> inf' }, /delta < 1, the limit$/],
  [{ claims: 'R = 7', assume: 'lambda_tilde = 0' }, /--limit 'lambda_tilde -> 0'/],
  [{ claims: 'R = 7', limit: ['mu -> 0', 'delta -> 0'] }, /only one limit/],
  [{ claims: 'R = 7', limit: 'gamma -> 0' }, /a limit cannot be judged on a finite problem/],
  [{ claims: 'R = 7', against: 'taste' }, /against must be one of/],
  [{ claims: 'R = 7', against: 'simulation' }, /only a formula for train/],
  [{ claims: 'R = 7', only: 'formulae' }, /no claim has the id/],
  [{ claims: 'R = 7', asume: 'mu < 1' }, /unknown option "asume"/],
  [{ claims: 'variance = d/n' }, /give --dim and --samples/],
  [{ claims: 'diff(test, lambda) = n', dim: 5 }, /diff and at cannot/],
])('%o is an error', (options, message) => expect(audit(options)).rejects.toThrow(message));

describe('on a model', () => {
  // R = 1/4, θ = 16/3 and the variance is 3/13.
  const model = { kernel: '1 + 4*z + z^2/2', teacher: 'x', lambda: 0.5, delta: '1/3', sigma: 1 };
  const ridgeless = { kernel: '1 + z', teacher: 'x', lambda: 0, sigma: 1 };

  test.each([
    ['variance = 3/13', model, 'passed'],
    ['variance = 3/13 for delta = 1/3', model, 'passed'],
    ['variance = 0.2308', model, 'refuted'],
    ['variance = 0.2308', { ...model, tolerance: 1e-3 }, 'passed'],
    ['variance < 3/13', model, 'refuted'],
    ['variance = sigma^2/(theta - 1)', model, 'proved'],
    ['variance = 3/13 for delta > 1', model, 'skipped'],
    ['1/(mu - 4) = 1', model, 'skipped'],
    ['R = 1/4', { ...model, kernel: '1 + z^2' }, 'skipped'],
    ['R = 1/5', { ...model, limit: 'delta -> 0' }, 'passed'],
    ['lambda*R = 0', { ...model, limit: 'lambda_tilde -> 0' }, 'passed'],
    ['variance = 1', { ...ridgeless, delta: 2 }, 'passed'],
    ['variance = 1', { ...ridgeless, dim: 10, samples: 30 }, 'refuted'],
    ['theta > 1', { ...ridgeless, delta: 1 }, 'inconclusive'],
  ])('%s with %o is %s', async (claim, options, status) =>
    expect((await resultOf(claim, options)).status).toBe(status),
  );

  test('a formula that holds there by luck is called false in general', async () => {
    expect((await resultOf('variance = sigma/(theta - 1)', model)).notes[0]).toMatch(
      /false for other values/,
    );
    expect(await resultOf('variance = sigma/(theta - 1)', { ...model, sigma: 2 })).toMatchObject({
      status: 'refuted',
      suggestion: 'variance = sigma^2/(theta - 1)',
    });
  });

  test('without one, a tolerance forgives nothing', async () =>
    expect(await resultOf('mu = 1.0001*mu', { tolerance: 0.1 })).toMatchObject({
      status: 'refuted',
      notes: ['The tolerance has no effect without a model.'],
    }));
});

describe('on a finite problem', () => {
  // numpy gives a variance of 2.071 ± 0.002, over 40,000 draws. The finite-d prediction is d/(n − d) = 2.
  const problem = { kernel: 'z', teacher: 'x', dim: 20, samples: 30, lambda: 0, sigma: 1 };

  test('a formula better than the prediction passes, and the prediction is refuted', async () => {
    const claims = ['variance = sigma^2*((d - 2)/(n - d - 1) + 2/n)', 'sigma^2*gamma/(1 - gamma) = variance'];
    const [better, ours] = (await audit({ claims, ...problem, effort: 'standard' })).results;
    expect(better).toMatchObject({ status: 'passed', against: 'simulation' });
    expect(better.resolution).toBeLessThan(0.011);
    expect(ours).toMatchObject({
      status: 'refuted',
      counterexample: { expected: expect.closeTo(2, 9), actual: expect.closeTo(2.07, 1) },
    });
  });

  test('inequalities, sums and tolerances are judged by simulation too', async () => {
    const expected = {
      'variance = 2.07': 'passed',
      'variance > d/n': 'passed',
      'variance <= d/n': 'refuted',
      'd/n >= variance': 'refuted',
      'variance < 2.07': 'inconclusive',
      'n*(test - bias) = 30*2.07': 'passed',
      'variance = 1/(n - 30)': 'skipped',
      'variance = 1 for n < d': 'skipped',
      'variance = sigma^2/(delta - 1)': 'skipped',
      'variance = 2': 'passed',
    };
    const { results } = await audit({
      claims: Object.keys(expected),
      ...problem,
      against: 'simulation',
      tolerance: 0.04,
    });
    expect(results.map(({ status }) => status)).toEqual(Object.values(expected));
  });

  test('an asymptotic formula is allowed what finite size causes, and no more', async () => {
    const claims = ['variance = sigma^2/(theta - 1)', 'variance = sigma^2/theta'];
    for (const against of ['simulation', 'finite']) {
      const { results } = await audit({ claims, against });
      expect(results.map(({ status }) => status)).toEqual(['passed', 'refuted']);
    }
  });

  // By scipy the limit is 0.16534, and d = 28 gives about 0.189. The formula is 0.198, on the far side of that.
  test.each(['simulation', 'finite'])(
    'finite size excuses no error away from the limit, against %s',
    async (against) => {
      const claims = ['variance = sigma^2/(theta - 1)', 'variance = 1.2*sigma^2/(theta - 1)'];
      const { results } = await audit({ claims, against, phase: 2, dim: 28, samples: 196 });
      expect(results.map(({ status }) => status)).toEqual(['passed', 'refuted']);
    },
  );

  test.each([
    ['variance = d/(n - d)', { against: 'finite' }, 'passed'],
    ['variance = d/(n - d - 1e-6)', { against: 'finite' }, 'refuted'],
    ['variance < n', { against: 'finite' }, 'passed'],
    ['variance = d/(n - d)', { against: 'theorem', kernel: '1 + z' }, 'passed'],
    ['variance = d/(n - d)', { against: 'finite', kernel: '1 + z' }, 'refuted'],
    ['variance = 1/(theta - 1)', { against: 'finite', kernel: '1 + z', dim: 5, samples: 8 }, 'skipped'],
    ['variance = 1/(theta - 1)', { against: 'finite', kernel: '1 + z' }, 'passed'],
    ['variance < 1/(theta - 1)', { against: 'finite', kernel: '1 + z' }, 'inconclusive'],
    // Degrees 2 to 5 are learned too, so this is nowhere near phase 1.
    [
      'variance = 1/(theta - 1)',
      { kernel: '(1 + z)^5', dim: 5, samples: 292, against: 'simulation' },
      'skipped',
    ],
    ['N(2) = (d - 1)*(d + 2)/2', {}, 'passed'],
    ['gamma = N(1)/n', {}, 'passed'],
    ['R(1, 4, 1/3) = 5/d', {}, 'passed'],
    ['kappa = R', {}, 'skipped'],
    ['variance = n', { samples: 20_000 }, 'inconclusive'],
  ])('%s with %o is %s', async (claim, options, status) =>
    expect((await resultOf(claim, { ...problem, ...options })).status).toBe(status),
  );

  test('a degree that is not whole is bad input', () =>
    expect(resultOf('N(1/2) = 1', problem)).rejects.toThrow('one whole degree'));
});
