// Displays in which a condition is easy to take for a claim, or the other way round.

import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folder } from '../folder.js';
import { resultOf } from './run.js';

const tex = String.raw;
const NOTATION = tex`theory none; symbol x > 0, y > 0, \lambda > 0; symbol t`;
const inFile = (name, text) => resultOf(join(folder({ [name]: text }), name));
const audited = (body, words = '') =>
  inFile('a.tex', `% krrcheck ${NOTATION}; ${words}\n\\begin{align*} ${body} \\end{align*}\n`);

// Each is false as its author meant it, and would be proved under the other reading.
test.each([
  [tex`\frac{x}{x + y} \le 1, \qquad \frac{x}{(x + y)^2} \le \frac{1}{8y}`, /second claim/],
  [tex`x > 1 \Rightarrow x^2 > x, \ x^2 > 2`, /second claim/],
  [tex`|t| &= 2t && \text{if } t \ge 0 \\ &= -5t && \text{if } t \le 0`, /alternatives/],
  [tex`x^2 \ge x \quad \text{for } x \ge 1 \text{ and } x \le 1`, /alternatives/],
  [tex`x^2 > x \quad \text{for } x > 1 \text{ and for } x < 2`, /alternatives/],
  [tex`\frac{x}{x + \lambda} < 1 \quad \text{for all } \lambda \ge 0`, /only lambda > 0 is declared/],
  [tex`x^3 > 0 \quad \forall x \in (-1, \infty)`, /only x > 0 is declared/],
  [tex`(x + y)^2 &= x^2 - \\ &\quad - 2xy + y^2`, /one sign repeated/],
  [tex`x + y (= y) = y + x`, /two readings/],
])('%s is refused', async (body, cause) => expect(audited(body)).rejects.toThrow(cause));

test.each([
  [tex`\frac{x}{x + y} \le 1, \qquad \frac{x}{(x + y)^2} \le \frac{1}{4y}`, 'proved'],
  [tex`x^2 \ge x \quad \text{for } x \ge 1, \qquad x^3 \ge x^2 \quad \text{for } x \le 1`, 'refuted'],
  [tex`x^2 \ge x \quad \text{for } x \ge 1, \qquad x^3 \ge x \quad \text{for } x \le 1`, 'refuted'],
  [tex`x^2 > x, \quad x > 1`, 'proved'],
  [tex`|xy - 1| = xy - 1, \quad xy > 1`, 'proved'],
  [tex`x^2 y > 1 \quad \text{for } x > 1, xy > 1`, 'proved'],
  [tex`x > 1, xy > 1 \Rightarrow x^2 y > 1`, 'proved'],
  [tex`x^2 > x \quad \text{(because } x > 1\text{)}`, 'proved'],
  [tex`\def\c{2} \left(\def\c{5} \c\right) + \c = 7`, 'proved'],
])('%s is %s', async (body, status) => expect((await audited(body)).status).toBe(status));

test('a condition that is wider than the declared range gets a note', async () => {
  const body = tex`\frac{x}{x + \lambda} < 1 \quad \text{for all } \lambda \ge 0`;
  const { status, notes } = await audited(body, tex`assume \lambda > 0`);
  expect(status).toBe('proved');
  expect(notes.join()).toMatch(/Only lambda > 0 is checked/);
});

describe('a comparison in a remark', () => {
  test.each([
    tex`|t| \overset{t \ge 0}{=} t`,
    tex`x^2 > x \tag{for $x > 1$}`,
    tex`x^2 > x && \text{(using $x > 1$)}`,
    tex`2x &= x + x \intertext{and if $x > 1$ then} &< x^2 + x`,
  ])('may be the condition of %s', async (body) =>
    expect(await audited(body)).toMatchObject({
      status: 'inconclusive',
      reason: expect.stringMatching(/passed over/),
    }),
  );

  test('is no excuse once the marker gives the condition', async () =>
    expect((await audited(tex`|t| \overset{t \ge 0}{=} -t`, 'assume t >= 0')).status).toBe('refuted'));

  test('is said not to be checked', async () =>
    expect((await audited(tex`\underbrace{x + y}_{= 3x} = y + x`)).notes.join()).toMatch(
      /not checked: "= 3x"/,
    ));
});

test('a definition in indented code is not run, but one in a list item is', async () => {
  const notes = (first) =>
    `${first}\n\n    $\\newcommand{\\c}{3}$\n\n<!-- krrcheck ${NOTATION} -->\n$$\\c x = 3x$$\n`;
  await expect(inFile('a.md', notes('Type this:'))).rejects.toThrow(/unknown symbol "c"/);
  expect((await inFile('a.md', notes('- Macros:'))).status).toBe('proved');
});

describe('two statements side by side', () => {
  // R is positive and δ need not exceed 1, so both together are false.
  test.each([
    'R > 0 && delta > 1',
    'R > 0 & delta > 1',
    tex`R > 0 \land \delta > 1`,
    tex`R > 0 \quad\text{from which}\quad \delta > 1`,
    tex`R > 0 \quad\wedge\quad \delta > 1`,
  ])('%s claims both', async (claim) =>
    expect((await resultOf(claim)).reason).toBe('this part fails: delta > 1'),
  );

  // As one chain, each would bound δ by μ, and the first claim would fail.
  test.each([
    'delta < 1 && mu > 2',
    'delta < 1 & mu > 2',
    tex`\delta < 1 \land \mu > 2`,
    tex`\delta < 1 \& \mu > 2`,
  ])('%s assumes both', async (assume) =>
    expect((await resultOf('delta*2 < mu', { assume })).status).toBe('proved'),
  );

  test('the second column of an array is a condition', async () =>
    expect((await audited(tex`x^2 > x & x > 1`)).status).toBe('proved'));

  test.each([
    [tex`0 \le \delta \wedge 1 \le 1`, {}, /wedge has two readings/],
    [tex`R > 0 \wedge \delta > 1`, {}, /wedge has two readings/],
    ['R > 0', { assume: 'delta < 2 mu > 2' }, /one chain, or two statements/],
    ['R > 0', { assume: tex`\delta > 1 \ \mu > 2` }, /one chain, or two statements/],
    ['R > 0', { assume: 'delta < 1 or delta > 2' }, /give each by itself/],
    ['y > 0', { symbol: '0 < x, y < 1' }, /whether the bound holds for y/],
    ['y > 0', { symbol: '0 < x, y' }, /whether the bound holds for y/],
    [tex`\Pi = \pi`, {}, /unknown symbol "Pi"/],
    ['delta*mu < 1', { assume: '0 < delta, mu < 1' }, /both for both/],
    ['mu[2] = 2*mu', {}, /has no entry/],
    ['R^{(2)} = R^2', {}, /a power, or a label/],
    [tex`\limsup_{\delta \to \infty} R \le 1`, {}, /limsup cannot be read/],
  ])('%s with %j is refused', async (claim, options, cause) =>
    expect(resultOf(claim, options)).rejects.toThrow(cause),
  );
});

test('a failure in a corner is not said to fill a side of the threshold', async () => {
  // R ≤ 1/kernel_tail, so it is infinite only where that is 0.
  const { notes, suggestion } = await resultOf('R < inf', { limit: 'lambda -> 0' });
  expect(notes).toContain('It holds for delta < 1 (proved), and fails at some delta > 1.');
  expect(suggestion).toBeUndefined();
});

test('an edit that sets a parameter to itself is no fix', async () =>
  expect((await resultOf('at(variance, delta=1/delta) = variance')).suggestion).toBeUndefined());

describe('the arguments of a quantity', () => {
  test.each([
    tex`R^2(0) = 0`,
    tex`test{(0)} = 0`,
    tex`(\partial_\lambda R)(0) = 0`,
    tex`\theta^{-1}(\delta) < 1`,
    tex`\frac{\partial R}{\partial \delta}(1) > 0`,
    tex`2 \frac{\partial R}{\partial \delta}(2\delta) > 0`,
    tex`(bias + variance)(\delta) = test`,
    'test[2*delta] = test',
    'variance(delta + 1) <= variance',
    'R > R(lambda_tilde + 1)',
    'test(delta + 1) - test <= 0',
    'R(2*lambda_tilde)^2 < R^2',
    'test = 4.7064(3)',
  ])('are not taken for a factor in %s', async (claim) =>
    expect(resultOf(claim)).rejects.toThrow(/ambiguous|two readings/),
  );

  test.each([
    tex`test[\lambda] = test`,
    tex`\theta(\delta) = \frac{(1 + \mu\delta R(\tilde\lambda))^2}{\delta\mu^2 R^2(\tilde\lambda)}`,
    tex`\frac{\partial R}{\partial \lambda}(\lambda) = -\frac{\theta R^2}{\theta - 1}`,
    tex`\theta{\left(\delta \right)} = \theta`,
    tex`R^2(1 + \delta) = R^2 + \delta R^2`,
    tex`R^2(\delta R) = \delta R^3`,
    tex`R(\tilde\lambda + \mu) = R\tilde\lambda + R\mu`,
  ])('are told from one in %s', async (claim) => expect((await resultOf(claim)).status).toBe('proved'));
});

test.each([
  [tex`\varepsilon > 1`, { theory: 'none', symbol: 'epsilon > 1, varepsilon > 0' }],
  [tex`\mathcal{R} = R`, { map: tex`\mathcal{R} = test` }],
])('a font that tells two symbols of an author apart is not dropped in %s', async (claim, options) =>
  expect(resultOf(claim, options)).rejects.toThrow(/one symbol, or two/),
);

describe('a bar with no left end', () => {
  test('may be for the whole sum', async () =>
    expect(resultOf(tex`bias + variance \Big|_{\delta=1} = at(test, delta=1)`)).rejects.toThrow(
      /a bar after a sum/,
    ));

  test.each([
    tex`test - test|_{\sigma=0} = variance`,
    tex`1 + \delta|_{\delta=2} = 3`,
    tex`\delta + \left. \delta^2 \right|_{\delta=2} = \delta + 4`,
  ])('is for one term in %s', async (claim) => expect((await resultOf(claim)).status).toBe('proved'));
});

// The last part of each is false, and would be proved as a condition.
test.each([
  ['variance <= sigma^2/(delta - 1), delta > 1, bias <= alpha^2', {}],
  ['variance <= sigma^2/(delta - 1) for delta > 1, bias <= alpha^2', {}],
  ['bias >= 0, sigma > 0, variance <= 1', {}],
  ['a >= 0, b <= 1', { let: ['a = delta/(1 + delta)', 'b = delta^2/(1 + delta)'] }],
])('a bound on a quantity may be a second claim in %s', (claim, options) =>
  expect(resultOf(claim, options)).rejects.toThrow(/a second claim/),
);
