// A `\lim` belongs to its own side. Each right answer is worked out in its comment.

import { describe, expect, test } from 'vitest';
import { resultOf } from './run.js';

const tex = String.raw;
const statusOf = async (claim, options = {}) => (await resultOf(claim, options)).status;
const root = { theory: 'none', symbol: 'x > 0', solve: 'm > 0: m^2 = x' };

describe('the other side', () => {
  // Each would hold if the limit were taken of both sides.
  test.each([
    [tex`test \le \lim_{\lambda\to 0} test`, {}],
    [tex`test \le \lim_{\lambda\to 0} test`, { theory: 'spectral' }],
    [tex`\lim_{\delta\to\infty} R = R`, {}],
    [tex`\lim_{\tilde\lambda\to 0} \tilde\lambda = \lambda`, {}],
    [tex`\lim_{\delta\to 1} diff(R, mu) = diff(R, mu)`, {}],
    [tex`\lim_{x\to 0} m = m`, root],
    [tex`\lim_{\delta\to\infty} 1/\delta = \lambda`, { assume: 'lambda <= 1/delta' }],
    [tex`\lim_{x\to\infty} 1/x = sum(1/s[i])`, { theory: 'none', symbol: ['x > 0', 's[i] > x'] }],
    [tex`\lim_{n\to\infty} test = \lim_{\lambda\to 0} test`, { theory: 'isotropic' }],
    [tex`\kappa \lim_{\lambda\to\infty} \gamma = 0`, { theory: 'spectral' }],
  ])('may not move: %s with %o', async (claim, options) =>
    expect(resultOf(claim, options)).rejects.toThrow(/cannot depend on/),
  );

  test.each([
    [tex`\lim_{\lambda\to 0} \tilde\lambda = kernel_tail`, {}],
    [tex`\lim_{\delta\to 1} R = at(R, delta=1)`, {}],
    [tex`\lim_{x\to 1} m = at(m, x=1)`, root],
    [tex`\lim_{\delta\to\infty} \lambda\delta = \mu`, { assume: 'lambda = mu/delta' }],
    [tex`\lim_{\delta\to\infty} \theta = \infty`, {}],
  ])('may hold what stays fixed: %s', async (claim, options) =>
    expect(await statusOf(claim, options)).toBe('proved'),
  );
});

// As δ grows, θ does too, and R tends to 1/λ̃.
test.each([
  ['\\theta', '=', '\\delta', 'inconclusive'],
  ['\\theta', '>', '\\delta', 'inconclusive'],
  ['\\delta', '>', 'R', 'proved'],
  ['R', '=', '\\delta', 'refuted'],
  ['test', '=', 'bias', 'proved'],
])('the limits of %s %s %s are compared as limits: %s', async (left, comparator, right, status) => {
  const lim = tex`\lim_{\delta\to\infty}`;
  expect(await statusOf(`${lim} ${left} ${comparator} ${lim} ${right}`)).toBe(status);
});

test('an assumption that excludes an infinite limit is named as the cause', async () =>
  expect(resultOf('theta = inf', { limit: 'delta -> inf', assume: 'delta < 5' })).rejects.toThrow(
    /meets the assumptions: delta < 5, the limit/,
  ));

// The sign of α − c tends to 1 only as α falls to c itself.
test.each([
  String.raw`\lim_{\alpha \downarrow 2\mu} sign(\alpha - 2\mu) = 1`,
  String.raw`\lim_{\alpha \uparrow 1 - \mu} sign(\alpha - 1 + \mu) = -1`,
  String.raw`\lim_{\alpha \searrow 1/2} sign(\alpha - 1/2) = 1`,
  String.raw`\lim_{\alpha \to 0_+} sign(\alpha) = 1`,
  String.raw`sign(\alpha - \mu) \to 1 \quad \text{as $\alpha \downarrow \mu$.}`,
  String.raw`sign(\alpha - \mu) \to 1 \quad \left(\alpha \downarrow \mu\right)`,
  String.raw`sign(\alpha) \to 1 \quad \text{as } \alpha \to 0^+.`,
  'sign(alpha) -> 1 as alpha -> 0₊',
  'sign(alpha) -> 1 as alpha ↓ 0',
  'sign(alpha) -> 1 as alpha -> +0.0',
])('the side and the whole target are read in %s', async (claim) =>
  expect((await resultOf(claim)).status).toBe('proved'),
);

test.each(['delta > 1 -> delta^2 > 1', String.raw`\delta > \mu \rightarrow \delta^2 > \mu^2`])(
  'the arrow in %s may mean "implies"',
  async (claim) => expect(resultOf(claim)).rejects.toThrow(/a limit, or "implies"/),
);
