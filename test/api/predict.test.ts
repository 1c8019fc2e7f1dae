import { describe, expect, test } from 'vitest';
import { predict } from '../../src/api/predict.js';

const column = async (name, options) => (await predict(options)).points.map((point) => point[name]);
const near = (values, digits = 2) => values.map((value) => expect.closeTo(value, digits));

test("Figure 1's test errors at δ = 1 are those that numpy gives", async () => {
  expect(await column('test', { phase: [1, 2, 3] })).toEqual(near([8.72, 4.68, 2.78]));
  expect(await column('test', { dim: 200, samples: 200 })).toEqual(near([8.54]));
});

test('the model is echoed with its defaults, and a note names those that matter', async () => {
  const { version, theory, model, notes } = await predict({ kernel: '1+z', sigma: '1/3' });
  expect({ version, theory }).toEqual({ version: 1, theory: 'asymptotic' });
  expect(model).toEqual({
    kernel: '1 + z',
    teacher: 'x^4/20 + x^3/2 + x^2 + x',
    lambda: 1e-4,
    sigma: 1 / 3,
    phase: 1,
    delta: 1,
  });
  expect(notes).toEqual([expect.stringMatching(/teacher = .*lambda = 1e-4, phase = 1, delta = 1$/)]);
  expect((await predict()).notes).toEqual([]);
});

test('a tiny ridge keeps its digits', async () => {
  expect(await column('rStar', { kernel: '1 + z', lambda: 1e-17, delta: '1/2' })).toEqual(near([2], 14));
});

test.each([
  [{ delta: '0.5, 1,2' }, 'delta', [0.5, 1, 2]],
  [{ delta: '[1/4, sqrt(4)]' }, 'delta', [0.25, 2]],
  [{ delta: '0.01..100', points: 5 }, 'delta', [0.01, 0.1, 1, 10, 100]],
  [{ lambda: [0, 1] }, 'lambda', [0, 1]],
  [{ phase: '1..3' }, 'phase', [1, 2, 3]],
  [{ dim: 10, samples: '1..4', points: 30 }, 'samples', [1, 2, 3, 4]],
  [{ dim: 10, phase: '1,2', delta: 2 }, 'samples', [20, 100]],
])('%j', async (options, name, values) => {
  expect(await column(name, options)).toEqual(near(values, 12));
});

test('the best ridge is μ(σ² + tail)/α² less the tail of the kernel, and never negative', async () => {
  const model = { kernel: '1 + 2*z + z^2/4', teacher: '3*x', lambda: 'best' };
  expect(await column('lambda', { ...model, sigma: 3 })).toEqual(near([2 - 1 / 4], 12));
  expect(await column('lambda', { ...model, sigma: 0.1 })).toEqual([0]);
});

test('at finite d, the best ridge of a linear model is σ²μ/α², as for the Bayes estimator', async () => {
  const model = { kernel: '2*z', teacher: '3*x', sigma: 3, lambda: 'best', dim: 50, samples: 70 };
  expect(await column('lambda', model)).toEqual(near([2], 4));
});

describe('refusals', () => {
  test.each([
    [{ samples: 10 }, /samples needs dim/],
    [{ delta: 0 }, /delta.*positive/],
    [{ delta: '0..1' }, /range|positive/],
    [{ phase: 1.5 }, /phase/],
    [{ phase: [] }, /empty/],
    [{ dim: 1 }, /dim/],
    [{ sigma: 'sqrt(-1)' }, /sigma/],
    [{ kernel: {} }, /expression or a list/],
    [{ model: 7 }, /path/],
    [{ lamda: 1 }, /lamda.*lambda/],
    [{ delta: '1..2', lambda: '1..2', points: 200 }, /40000 points/],
    [{ dim: 1e9, phase: 20 }, /limit of 1e100/],
  ])('%j', async (options, cause) => {
    await expect(predict(options)).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(cause),
    });
  });
});
