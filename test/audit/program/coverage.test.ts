import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { audit } from '../../../dist/bin/index.js';
import { flawsOf } from '../../../src/audit/program/portable.js';
import { krrcheck } from '../../command.js';
import { folder } from '../../folder.js';
import { needNumpy } from '../../programs.js';

const verdict = async (exec, job, more = {}) =>
  (await audit({ exec, job, effort: 'quick', ...more })).results[0];
const slip = (context, name) => `${needNumpy(context)} -B test/audit/program/slips.py ${name}`;
const example = (context, job) => `${needNumpy(context)} -B examples/krr.py ${job}`;

test.for([
  ['spectrum', { kernel: 'exp(z)' }, ['kernel'], ['dim', 'order']],
  ['spectrum', { kernel: 'ntk', dim: 5 }, ['kernel', 'dim'], ['order']],
  ['asymptotic', { kernel: 'exp(z)', sigma: 2 }, ['mu', 'sigma'], ['lambda', 'delta', 'alpha']],
  [
    'finite',
    { kernel: 'exp(z)', teacher: 'x', dim: 5 },
    ['eigenvalues', 'alphaSquared'],
    ['lambda', 'samples'],
  ],
  ['fit', { lambda: 0.5 }, ['lambda'], ['gram']],
  ['curve', { teacher: 'x', sigma: 1 }, ['teacher', 'sigma'], ['kernel', 'dim', 'lambda']],
])('the %s job holds %j, and sweeps the rest', async ([job, model, held, swept], context) => {
  const log = join(folder(), 'requests');
  expect(await verdict(`tee -a ${log} | ${example(context, job)}`, job, model)).toMatchObject({
    status: 'passed',
  });
  const requests = readFileSync(log, 'utf8').trim().split('\n');
  const values = (key) => new Set(requests.map((line) => JSON.stringify(JSON.parse(line)[key]))).size;
  for (const key of held) expect(values(key), key).toBe(1);
  for (const key of swept) expect(values(key), key).toBeGreaterThan(2);
});

test('a kernel with no closed form is skipped, and one that is too long to send is inconclusive', async () => {
  expect(await verdict('cat', 'spectrum', { kernel: 'random_feature(tanh(x))' })).toMatchObject({
    status: 'skipped',
  });
  expect(await verdict('cat', 'spectrum', { kernel: 'ntk(12)' })).toMatchObject({ status: 'inconclusive' });
});

test('a given model that simulation cannot judge is inconclusive, and not skipped', async () => {
  const atThePeak = { kernel: 'z', teacher: 'x', dim: 10, samples: 10, lambda: 1e-6, sigma: 1 };
  expect(await verdict('cat', 'curve', atThePeak)).toMatchObject({
    status: 'inconclusive',
    reason: expect.stringMatching(/interpolation peak/),
  });
});

test.for([0, 1, 2])('a slip at n = ΣN with a tiny ridge is found with seed %d', async (seed, context) => {
  expect(await verdict(slip(context, 'at_the_peak'), 'finite', { seed })).toMatchObject({
    status: 'refuted',
    counterexample: { inputs: { lambda: 1e-11 } },
  });
});

test.for([
  ['noiseless', 'finite', { sigma: 0 }, 'passed'],
  ['noiseless', 'finite', {}, 'refuted'],
  ['noiseless', 'finite', { sigma: 1e-3 }, 'refuted'],
  ['ridgeless', 'finite', { lambda: 0 }, 'passed'],
  ['ridgeless', 'finite', { lambda: 1e-3 }, 'refuted'],
  ['wrong_without_noise', 'finite', { sigma: 0, assume: ['sigma = 0'] }, 'refuted'],
  ['teacher_degrees_only', 'finite', { lambda: 0, sigma: 0 }, 'refuted'],
  ['teacher_degrees_only', 'finite', {}, 'refuted'],
  ['constant_diagonal', 'fit', {}, 'refuted'],
  ['constant_diagonal', 'fit', { kernel: 'exp(z)' }, 'passed'],
])('%s in the %s job, given %j, is %s', async ([name, job, model, status], context) =>
  expect(await verdict(slip(context, name), job, { range: 'usual', ...model })).toMatchObject({ status }),
);

test.for([
  ['asymptotic', { kernel: 'z', teacher: 'x', sigma: 0 }],
  ['finite', {}],
  ['fit', {}],
])('the example passes the %s job with no ridge', async ([job, model], context) =>
  expect(await verdict(example(context, job), job, { lambda: 0, ...model })).toMatchObject({
    status: 'passed',
    notes: expect.arrayContaining([expect.stringMatching(/^lambda = 0 was sent as 1e-18/)]),
  }),
);

// Γ(172) = 171! is the first factorial past 1.8e308.
test.for(['overflowing', 'raising'])(
  'a program that is %s from d = 344 has its edge found',
  async (name, context) => {
    const { replay, ...result } = await verdict(slip(context, name), 'spectrum', { kernel: 'exp(z)' });
    expect(result).toMatchObject({
      status: 'refuted',
      counterexample: { inputs: { dim: 344 } },
      details: { diagnosis: 'region', trustedAlone: { dim: [2, 343] } },
    });
    expect([result.reason, ...result.notes].join()).toContain('breaks down abruptly above dim = 343');
    if (name === 'overflowing')
      expect(krrcheck(`${replay} --json`).json.results[0].counterexample).toEqual(result.counterexample);
  },
);

test('a crash on the given model refutes a program that answers others', async (context) => {
  expect(await verdict(slip(context, 'raising'), 'spectrum', { dim: 400 })).toMatchObject({
    status: 'refuted',
    counterexample: { inputs: { dim: 400 } },
  });
});

test('the worst case stands beside the shrunk one', async (context) => {
  const { counterexample, notes, details } = await verdict(slip(context, 'growing'), 'finite');
  expect(counterexample.actual / counterexample.expected).toBeCloseTo(1, 5);
  expect(details.worstCases[0]).toMatchObject({ field: 'test', error: expect.closeTo(0.3, 6) });
  expect(details.worstCases[0].inputs.samples).toBeGreaterThanOrEqual(3e10);
  expect(notes[0]).toMatch(/^Worst case: test has a relative error of 0\.3 .* at \{.*"samples"/);
});

test('on Windows, a message says that a program cannot be run', async () => {
  const { platform } = process;
  onTestFinished(() => void Object.defineProperty(process, 'platform', { value: platform }));
  Object.defineProperty(process, 'platform', { value: 'win32' });
  await expect(verdict('python krr.py', 'finite')).rejects.toThrow(/Windows.*WSL/);
});

test.for(['clipped', 'capped', 'floored'])(
  'a fit with its matrix, its reply or its ridge %s is refuted',
  async (name, context) => expect((await verdict(slip(context, name), 'fit')).status).toBe('refuted'),
);

test.for([{ teacher: 'softplus(400*x)/400' }, { kernel: '(1 - z)*log(1 - z) + 2*z + 1' }])(
  'a right program is not blamed where the text for %j has no value in doubles',
  async (model, context) =>
    expect(
      await verdict(example(context, 'curve'), 'curve', { ...model, dim: 10, samples: 60 }),
    ).toMatchObject({
      status: 'inconclusive',
      reason: expect.stringMatching(/as it was sent has no value/),
    }),
);

test('a field that only some replies have is named', async (context) =>
  expect((await verdict(slip(context, 'silent_above_one'), 'asymptotic')).notes).toContain(
    'Only in some replies, so checked only there: test.',
  ));

test.for([
  ['np.minimum(np.exp(30*x), 1)', 'passed'],
  ['exp(2*x)', 'inconclusive'],
])('a right program is not refuted or skipped on the teacher %s', async ([teacher, status], context) =>
  expect((await verdict(example(context, 'curve'), 'curve', { teacher })).status).toMatch(status),
);

test('a formula that cancels in doubles is seen to', () => {
  expect(flawsOf('teacher', '(exp(30*x) + 1 - abs(exp(30*x) - 1))/2')[0]).toMatchObject({ isSilent: true });
  expect(flawsOf('teacher', 'x + sin(2*x)')).toEqual([]);
});

test('a right program is not refuted where its few test points miss the clipped inputs', async (context) => {
  const model = {
    kernel: '1 + z',
    teacher: 'clip(x, -3, 3)',
    lambda: 1e-4,
    sigma: 0.05,
    dim: 14,
    samples: 67,
  };
  expect(await verdict(example(context, 'curve'), 'curve', model)).toMatchObject({
    status: 'inconclusive',
    reason: expect.stringMatching(/rare inputs/),
  });
});

test.for(['cut_off', 'small_counts', 'constant_first'])(
  'a prediction that holds only on small spheres, by the slip %s, is refuted',
  async (name, context) => expect((await verdict(slip(context, name), 'finite')).status).toBe('refuted'),
);
