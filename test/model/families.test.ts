import { expect, test } from 'vitest';
import { InputError } from '../../src/errors.js';
import { FAMILIES, familiesHelp } from '../../src/model/families.js';
import { readKernel } from '../../src/model/kernel.js';
import { readTeacher } from '../../src/model/teacher.js';

const { PI, acos, exp, sqrt } = Math;
const relu = (z) => (sqrt(1 - z * z) + (PI - acos(z)) * z) / PI;
const step = (z) => 1 - acos(z) / PI;
const exact = (part, order) =>
  part
    .coefficients(order)
    .map((term) => term.exact)
    .join(', ');

test.each([
  ['polynomial(3)', (z) => (z + 1) ** 3],
  ['poly(offset=1/2, degree=2)', (z) => (z + 0.5) ** 2],
  ['exponential', exp],
  ['exponential(2)', (z) => exp(2 * z)],
  ['RBF(2)', (z) => exp(-(2 - 2 * z) / (2 * 2 ** 2))],
  ['laplace(width=3)', (z) => exp(-sqrt(2 - 2 * z) / 3)],
  ['nngp(2)', (z) => relu(relu(z))],
  ['nngp(2)(z)', (z) => relu(relu(z))],
  ['poly(degree=2)(z)', (z) => (z + 1) ** 2],
  ['poly(2, z)(z)', (z) => (z + 1) ** 2 * z],
  ['random_feature(relu)(z)', (z) => relu(z) / 2],
  ['ntk', (z) => relu(z) + z * step(z)],
  ['1 + 2*ntk(2)', (z) => 1 + 2 * (relu(relu(z)) + (relu(z) + z * step(z)) * step(relu(z)))],
  ['rbf(nngp, 1)', (z) => exp(relu(z) - 1)],
  ['[1, 0, 1/2]', (z) => 1 + (z * z) / 2],
  ['(1 - z^3)/(1 - z)', (z) => 1 + z + z * z],
  ['random_feature(relu)', (z) => relu(z) / 2],
  ['random_feature(x^2 + x)', (z) => 1 + z + 2 * z * z],
  ['random_feature(sin(x))', (z) => Math.sinh(z) / Math.E],
  ['random_feature(exp(x/2), z^2)', (z) => exp((1 + z * z) / 4)],
  ['random_feature(max(x, x/10))', (z) => z / 10 + (0.81 * relu(z)) / 2],
  ['random_feature(sign(x) + x^2)', (z) => 1 + 2 * z * z + (2 / PI) * Math.asin(z)],
])('the kernel %s', (text, formula) => {
  const kernel = readKernel(text);
  for (const z of [-1, -0.4, 0, 0.8, 1]) expect(kernel.evaluate(z)).toBeCloseTo(formula(z), 13);
  expect(kernel.tail(-1).value).toBeCloseTo(formula(1), 13);
  expect(kernel.isPositive()).toBe(true);
  expect(readKernel(kernel.text).evaluate(0.3)).toBe(kernel.evaluate(0.3));
});

test.each([
  ['hermite(3)', (x) => (x ** 3 - 3 * x) / sqrt(6)],
  ['[1, 0, 2]', (x) => 1 + sqrt(2) * (x * x - 1)],
  ['relu', (x) => Math.max(x, 0)],
  ['sigmoid', (x) => 1 / (1 + exp(-x))],
  ['exp(x)/(exp(x) + 1)', (x) => 1 / (1 + exp(-x))],
  ['softplus(2*x)', (x) => Math.log1p(exp(2 * x))],
  ['softplus(1000*x)/1000', (x) => Math.max(x, 0)],
  ['log(sigmoid(3*x))', (x) => -Math.log1p(exp(-3 * x))],
  ['softplus(x^2)', () => Math.log1p(Math.E)],
  ['sigmoid(1000*x)', (x) => Number(x > 0)],
  ['swish', (x) => x / (1 + exp(-x))],
  ['gelu', (x) => x * (x > 0 ? 0.8413447460685429 : 0.15865525393145707)],
])('the teacher %s', (text, formula) => {
  for (const x of [-1, 1]) expect(readTeacher(text).evaluate(x)).toBeCloseTo(formula(x), 14);
  expect(readTeacher(text).regularity().holds).toBe(true);
});

test('closed forms are short', () => {
  expect(exact(readKernel('nngp'), 4)).toBe('1/pi, 1/2, 1/(2*pi), 0, 1/(24*pi)');
  expect(exact(readKernel('random_feature(gelu)'), 2)).toBe('1/(4*pi), 1/4, 9/(32*pi)');
  expect(exact(readTeacher('x^2'), 2)).toBe('1, 0, sqrt(2)');
  expect(exact(readTeacher('[1/2, 0, pi, -3]'), 4)).toBe('1/2, 0, pi, -3, 0');
  expect(readTeacher('hermite(60)').tail(59).exact).toBe('1');
  expect(readTeacher('relu(x) - relu(-x)').tail(1).exact).toBe('0');
});

test('a deep network keeps its digits', () => {
  let [nngp, ntk] = [0, 0];
  for (let layer = 0; layer < 60; layer++) [nngp, ntk] = [relu(nngp), relu(nngp) + ntk * step(nngp)];
  const [mu] = readKernel('ntk(60)').coefficients(0);
  expect(mu.value).toBeCloseTo(ntk, 10);
  expect(mu.error).toBeLessThan(1e-10);
  expect(readKernel('ntk(60)').tail(-1).exact).toBe('61');
});

test('a cosine that rounding put past 1 has a finite entry', () => {
  for (const text of ['ntk(3)', 'laplace', 'pi - acos(z)']) {
    expect(readKernel(text).evaluate(1 + 2e-16)).toBe(readKernel(text).tail(-1).value);
    expect(readKernel(text).evaluate(-1 - 4e-16)).toBeCloseTo(readKernel(text).evaluate(-1), 12);
  }
});

test.each([
  ['polynomial', 'needs its degree'],
  ['polynomial(1.5)', 'must be a whole number'],
  ['ntk(0)', 'from 1 to the limit, 100'],
  ['ntk(101)', 'from 1 to the limit, 100'],
  ['rbf(-1)', 'the width must be positive'],
  ['rbf(1, 2)', 'too many arguments'],
  ['rbf(widht=1)', 'did you mean "width"'],
  ['rbf(1, width=2)', 'twice'],
  ['rbf(width=z)', 'needs a constant width'],
  ['[1, z]', 'one constant or more'],
  [`[${new Array(202).fill(1)}]`, 'the limit is 200'],
  ['random_feature(x, 1, 1)', 'takes an activation'],
  ['random_feature(exp(x^2))', 'may be infinite'],
  ['random_feature(ntk)', 'is a kernel, not a teacher'],
  ['9^9^9^9', 'past the limit of 1e308'],
  ['z + log(-1)', 'not a real number'],
  [new Array(30).fill('ntk(100)').join('+'), 'written out'],
])('the kernel %s is refused', (text, cause) => {
  expect(() => readKernel(text)).toThrow(InputError);
  expect(() => readKernel(text)).toThrow(cause);
});

test("a teacher's list has a lower limit", () => {
  expect(() => readTeacher(`[${new Array(52).fill(1)}]`)).toThrow('the limit is 50');
});

test('the help names every family', () => {
  for (const name of Object.keys(FAMILIES)) expect(familiesHelp()).toMatch(new RegExp(`^  ${name}\\b`, 'm'));
});

test('the odd part of a squared erf adds no energy', () =>
  // From mpmath's quadrature.
  expect(readTeacher('(1 + x)*erf(x)').tail(-1).value).toBeCloseTo(1.308724798617574, 14));

test.each([
  ['hermite(2)(x + 1)', /hermite\(2, x \+ 1\) or hermite\(2\)\*\(x \+ 1\)/],
  ['scipy.special.hermite(2)(x)', /physicists/],
  ['sympy.hermite(2, x)', /physicists/],
  ['jax.nn.gelu(x)', /tanh approximation/],
  ['sigmoid x', /sigmoid\(x\) or sigmoid\*x/],
  ['sigmoid^{(2)}', /a power, or a label/],
  ['x[0]^2 + x[1]', /has no entry \[0\]/],
])('%s is refused, since it may mean another function', (text, cause) =>
  expect(() => readTeacher(text)).toThrow(cause),
);

test.each([
  [String.raw`\mathbb{1}_{x>0}(x)`, (x) => Number(x > 0)],
  [String.raw`x \mathbf{1}_{\{|x|<1\}}\left(x\right)`, (x) => (Math.abs(x) < 1 ? x : 0)],
  [String.raw`\mathbb{1}_{x>0}(x - 1)`, (x) => (x > 0 ? x - 1 : 0)],
])('a lone variable after the indicator in %s is its argument', (text, g) => {
  for (const x of [-2, -0.5, 0.5, 2]) expect(readTeacher(text).evaluate(x)).toBeCloseTo(g(x), 12);
});
