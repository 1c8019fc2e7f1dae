import { expect, test } from 'vitest';
import {
  assumptionsOf,
  requireFinite,
  requireTheorem,
  semidefiniteness,
} from '../../src/model/assumptions.js';
import { readKernel } from '../../src/model/kernel.js';
import { readTeacher } from '../../src/model/teacher.js';

const theorem = (kernel, teacher, phase = 1) =>
  requireTheorem(readKernel(kernel), readTeacher(teacher), phase);
const finite = (kernel, teacher, dim) => requireFinite(readKernel(kernel), readTeacher(teacher), dim);

test.each([
  ['abs(z)', false, /^A.2 fails: f is not smooth at 0: its derivative of order 1 jumps/],
  ['step(z)', false, /not smooth at 0: it jumps/],
  ['1 + z + abs(z)^7', false, /order 7 jumps/],
  ['log(z)', false, /not smooth at 0/],
  ['z^5*sqrt(abs(z))', false, /not smooth at 0/],
  ['1/(1 - z)', false, /unbounded or undefined near z = 1$/],
  ['1/(1 - 2*z)', false, /near z = 0.5$/],
  ['tan(2*z)', false, /near z = -?0.7854$/],
  ['2 - sqrt(1 - 1e-30 - z)', false, /z = 1$/],
  ['asin(z*(1 + 1e-17))', false, /not real at z = -?1$/],
  ['1/(1 + 1e-16 - z)', null, /^A.2 is undecided/],
  ['(1 + z)^1000000', null, /^A.2 is undecided: .*1e308/],
  ['exp(1000 + z)', null, /1e308/],
])('the kernel %s never gives a number', (text, holds, message) => {
  expect(readKernel(text).regularity().holds).toBe(holds);
  expect(() => theorem(text, 'x')).toThrow(message);
  expect(() => finite(text, 'x', 10)).toThrow(message);
  expect(() => readKernel(text).spectrum(10, 8)).toThrow(message);
});

test.each([
  ['exp(x^2)', false, /^A.4 fails: g grows too fast/],
  ['x*exp(x^2/4)', false, /grows too fast/],
  ['1/x', false, /unbounded or undefined near x = 0$/],
  ['sqrt(x)', false, /not real at x = -/],
  ['tan(x)', false, /unbounded/],
  ['exp(30*x)', false, /cannot be bounded by 1e308/],
  ['1/(x - 100)', null, /^A.4 is undecided: g has no known bound/],
  ['x^300', null, /1e308/],
])('the teacher %s never gives a number', (text, holds, message) => {
  const teacher = readTeacher(text);
  expect(teacher.regularity().holds).toBe(holds);
  for (const use of [
    () => theorem('1 + z', text),
    () => finite('z', text, 3),
    () => teacher.coefficients(0),
  ]) {
    expect(use).toThrow(message);
  }
});

test.each([
  ['tanh(z + 1)', undefined, false, 'mu_2 < 0'],
  ['tanh(z + 1)', 30, false, 'mu_2 < 0 at d = 30'],
  ['exp(z) - z^30', undefined, false, 'mu_30 < 0'],
  ['1 + z + relu(z - 1/2)', undefined, false, 'at d = 5'],
  ['1 + z + relu(z - 1/2)', 1e9, false, 'at d = 5'],
  ['z^2 - 1/10', undefined, false, 'mu_0 < 0'],
  ['z^2 - 1/10', 10, true, 'no coefficient is negative at d = 10'],
  ['z^2 - 1/10', 11, false, 'mu_0 < 0 at d = 11'],
  ['2*exp(z) + cos(z)', undefined, null, 'up to degree 48'],
  ['exp(z) - z^60', 2, false, 'at d = 2'],
  ['1/(1 - z)', undefined, null, 'A.2'],
  ['ntk(2)*rbf + laplace(nngp)', undefined, true, 'construction'],
])('is %s positive semidefinite at d = %s? %s', (text, dim, holds, reason) => {
  expect(semidefiniteness(readKernel(text), dim)).toEqual({
    id: 'PSD',
    holds,
    reason: expect.stringContaining(reason),
  });
});

test.each([
  ['tanh(z + 1)', 'x', 1, /^the kernel is not positive semidefinite: mu_2 < 0/],
  ['ntk', 'relu', 3, /^A.3 fails: mu_3 = 0.*--dim/],
  ['z', 'x + 1', 1, /^A.3 fails: mu_0 = 0/],
  ['rbf(0.01)', 'x', 1, /^A.3 is undecided: mu_1 cannot be told from 0/],
  ['1 + z', 'sin(1e6*x^2)', 1, /^the teacher is too rough/],
])('Theorem 1 is refused for %s and %s in phase %d', (kernel, teacher, phase, message) => {
  expect(() => theorem(kernel, teacher, phase)).toThrow(message);
});

test.each([
  ['z', 'x', 1, /mu_0 = 0, but alpha_0 = 0 too/],
  ['ntk', 'relu', 4, /mu_3 = 0, but alpha_3 = 0 too/],
  ['1 + z', 'exp(x/2)', 1, /^A.4 fails: .*meets Remark 3/],
  ['1 + z', 'exp(x)*sin(x)', 1, /^A.4 is undecided: .*meets Remark 3/],
  ['2*exp(z) + cos(z)', 'x', 1, /^the kernel may not be positive semidefinite/],
  ['1 + z', 'sin(1/x)', 1, /^the teacher is hard to integrate/],
])('%s and %s in phase %d get a warning', (kernel, teacher, phase, message) => {
  expect(theorem(kernel, teacher, phase)).toEqual([expect.stringMatching(message)]);
});

test('a kink that cancels leaves A.2 undecided, and the coefficients right', () => {
  const kernel = readKernel('abs(z)^2 + z + 1');
  expect(kernel.regularity().holds).toBeNull();
  expect(kernel.coefficients(3).map(({ exact }) => exact)).toEqual(['1', '1', '1', '0']);
  expect(kernel.coefficients(2, 4).map(({ value }) => value)).toEqual(
    [1.25, 1, 0.75].map((mu) => expect.closeTo(mu, 13)),
  );
});

test('a sound model gets no warning, and A.1 is undecided at a finite d', () => {
  expect([theorem('ntk', 'tanh(x)', 2), finite('ntk', 'relu', 2)]).toEqual([[], []]);
  const verdicts = (dim) =>
    assumptionsOf(readKernel('ntk'), readTeacher('relu'), 3, dim).map(({ id, holds }) => `${id} ${holds}`);
  expect(verdicts(undefined)).toEqual(['A.1 true', 'A.2 true', 'A.3 false', 'A.4 true', 'PSD true']);
  expect(verdicts(10)[0]).toBe('A.1 null');
});
