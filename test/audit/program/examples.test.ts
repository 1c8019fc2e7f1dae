import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { audit, fuzz } from '../../../dist/bin/index.js';
import { portableText } from '../../../src/audit/program/portable.js';
import { folder } from '../../folder.js';
import { needNumpy } from '../../programs.js';

const example = (context, file, job) => ({
  exec: `${needNumpy(context)} -B examples/${file}.py ${job}`,
  job,
  effort: 'quick',
});

describe.for([
  ['asymptotic', /right on ordinary inputs, but it loses digits below .*lambdaTilde/],
  ['spectrum', /dim is taken for the dimension of the sphere/],
  ['finite', /test error includes the noise/],
  ['curve', /the program uses nλ/],
  ['fit', /right on ordinary inputs, but it loses digits/],
])('the %s job', ([job, reason]) => {
  test('passes krr.py', async (context) => {
    expect((await audit(example(context, 'krr', job))).results).toMatchObject([{ status: 'passed' }]);
  });

  test('finds the slip in krr_wrong.py', async (context) => {
    const { results } = await audit(example(context, 'krr_wrong', job));
    expect(results).toMatchObject([{ status: 'refuted', reason: expect.stringMatching(reason) }]);
  });

  test('asks about a given model', async (context) => {
    const model = { kernel: 'rbf(1)', teacher: 'relu', lambda: 0.5, dim: 12, samples: 80 };
    expect((await audit({ ...example(context, 'krr', job), ...model })).results).toMatchObject([
      { status: 'passed' },
    ]);
  });
});

test('fuzz shrinks the model on which a program fails', async (context) => {
  const { results } = await fuzz({
    ...example(context, 'krr_wrong', 'finite'),
    runs: 4,
    seed: 1,
    corpus: folder(),
  });
  expect(results).toMatchObject([{ status: 'refuted', details: { model: { kernel: '1 + z', sigma: 1 } } }]);
  expect(results[0].replay).toMatch(/^krrcheck audit --exec .* --job finite .*--kernel '1 \+ z'/);
});

test.for([
  ['relu(x)', (x) => Math.max(x, 0)],
  ['min(x, 1) - step(x)', (x) => Math.min(x, 1) - Number(x > 0)],
  ['exp(-x^2) + e', (x) => Math.exp(-x * x) + Math.E],
])('the teacher %s is sent as text that numpy evaluates', ([text, g], context) => {
  const script = `from numpy import *; x = array([-0.5, 0.25, 2]); print((${portableText('teacher', text)}).tolist())`;
  const values = JSON.parse(execFileSync(needNumpy(context), ['-c', script], { encoding: 'utf8' }));
  expect(values).toEqual([-0.5, 0.25, 2].map((x) => expect.closeTo(g(x), 14)));
});
