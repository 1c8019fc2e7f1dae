// The ways in which a typeset derivative can be taken for another.

import { describe, expect, test } from 'vitest';
import { resultOf } from './run.js';

const tex = String.raw;
const FREE = { theory: 'none', symbol: 'x > 0, y > 0, u > 0' };

describe('symbols side by side below ∂', () => {
  test.each([
    // R is a Stieltjes transform at −λ̃, and so convex.
    [tex`\partial_{\lambda\lambda} R > 0`, {}, 'proved'],
    [tex`\partial_{\lambda\lambda} R < 0`, {}, 'refuted'],
    [tex`\partial^2_{\sigma\sigma} test = 2/(\theta - 1)`, {}, 'proved'],
    [tex`\partial_{\sigma^2} test = 1/(\theta - 1)`, {}, 'proved'],
    [tex`\partial_{xx} x^3 = 6x`, FREE, 'proved'],
    [tex`\partial^3_{xxy} (x^3 y) = 6x`, FREE, 'proved'],
  ])('are each a variable in %s', async (claim, options, status) =>
    expect((await resultOf(claim, options)).status).toBe(status),
  );

  test.each([
    [tex`\partial_{xy} (xy) = 1`, /a mixed derivative/],
    [tex`\partial^2_{x^2} x^4 = 2`, /its order, or a part/],
    [tex`\partial^3_{xx} x^3 = 6`, /for each order/],
  ])('are refused in %s', (claim, cause) => expect(resultOf(claim, FREE)).rejects.toThrow(cause));
});

test.each([
  tex`\frac{\partial variance}{\partial\delta}(\delta^*) = 0`,
  tex`\frac{\partial variance}{\partial\delta}(2\delta^*) < 0`,
  tex`\frac{\partial variance}{\partial\delta}(1 + \tilde\lambda/\mu) = 0`,
  tex`variance(2\delta^*) < variance`,
  tex`\theta^{-1}(\delta^*) < 1`,
  tex`(bias + variance)(\delta^*) > 0`,
])('a defined point is no factor in %s', (claim) =>
  expect(resultOf(claim, { let: tex`\delta^* = 1 + lambda_tilde/mu` })).rejects.toThrow(/is ambiguous/),
);

describe('a function at a point', () => {
  const RISK = { theory: 'isotropic', let: ['E(lambda) = test', 'F(t) = at(test, lambda=t)'] };
  const BEST = { ...RISK, let: [...RISK.let, tex`\lambda^* = gamma*sigma^2/r^2`] };

  test.each([
    [tex`\partial_\lambda E(7\lambda^*) = 0`, BEST],
    [tex`\frac{d F(\lambda^*)}{d\lambda} = 0`, BEST],
    [tex`\frac{d}{d\lambda} \log E(2) = 0`, RISK],
    [tex`\partial_\delta \mathcal{R}(\tilde\lambda; \mu, 1) = 0`, {}],
    [tex`\partial_\lambda \mathcal{R}(1; \mu, \delta) = 0`, {}],
    [tex`\partial_x f(x, s) = 2x`, { ...FREE, let: ['f(x, y) = x^2 + y', 's = x^2'] }],
    ['s = 0', { ...RISK, let: [...RISK.let, tex`s = \partial_\lambda E(1)`] }],
    ['s > 0', { ...RISK, solve: tex`s > 0: \partial_\lambda E(s) = 0` }],
    ['s > 0', { ...RISK, symbol: 's > 0', assume: tex`\partial_\lambda E(s) = 0` }],
  ])('is not differentiated as a constant in %s', (claim, options) =>
    expect(resultOf(claim, options)).rejects.toThrow(/put in after it is taken/),
  );

  test.each([
    [tex`E'(\lambda^*) = 0`, BEST],
    [tex`\partial_\lambda E(\lambda) = E'(\lambda)`, RISK],
    [tex`\partial_\lambda \mathcal{R}(\tilde\lambda; \mu, 1) < 0`, {}],
    [tex`\partial_\sigma \mathcal{R}(\tilde\lambda; \mu, 1) = 0`, {}],
    [tex`\frac{d}{dx} f(x, s) = 4x`, { ...FREE, let: ['f(x, y) = x^2 + y', 's = x^2'] }],
    ['g(y) = 2y', { ...FREE, let: ['f(x) = x^2', tex`g(x) = \partial_x f(x)`] }],
  ])('has one reading in %s', async (claim, options) =>
    expect((await resultOf(claim, options)).status).toBe('proved'),
  );
});

describe('an equation between the variable and another parameter', () => {
  test.each([
    [tex`\frac{d}{d\delta} test \le 0`, { assume: 'lambda = delta^2' }],
    [tex`\frac{d}{d\mu} variance = 0`, { assume: ['lambda = 2*mu', 'kernel_tail = 0'] }],
    [tex`\frac{dy}{dx} = \frac{1}{2y}`, { ...FREE, assume: 'y^2 = x' }],
    [tex`\frac{dy}{dx} = 2x`, { ...FREE, assume: ['y = u', 'u = x^2'] }],
    [tex`\frac{d\kappa}{dn} < 0`, { theory: 'spectral', assume: 'lambda = n' }],
  ])('may be a path in %s', (claim, options) =>
    expect(resultOf(claim, options)).rejects.toThrow(/held fixed, or following/),
  );

  test('names the point if it gives the variable, and a note says so', async () => {
    const { status, notes } = await resultOf(tex`\frac{d}{d\delta} variance = 0`, {
      assume: 'delta = 1 + lambda_tilde/mu',
    });
    expect(status).toBe('proved');
    expect(notes.join()).toMatch(/only says where it is taken/);
  });

  test('is no path for diff', async () => {
    const assume = ['lambda*alpha^2 = mu*(sigma^2 + teacher_tail)', 'kernel_tail = 0'];
    expect((await resultOf('diff(test, lambda) = 0', { assume })).status).toBe('proved');
  });
});

test('a raised bracket on a function may be a derivative', () =>
  expect(resultOf(tex`\sin^{(2)}(\alpha) = -\sin(\alpha)`)).rejects.toThrow(/a power, or a derivative/));

test.each([tex`\frac{d}{dx} [1 - x]_+ x = 1 - 2x`, tex`\frac{d}{dx} [x + 1][x + 2] = 2x + 3`])(
  'square brackets do not end the derivative in %s',
  (claim) => expect(resultOf(claim, FREE)).rejects.toThrow(/product without brackets/),
);
