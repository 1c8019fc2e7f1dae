import { expect, test } from 'vitest';
import { audit, fuzz } from '../../dist/bin/index.js';
import { krrcheck } from '../command.js';
import { folder } from '../folder.js';

test('a refutation exits 1, and its replay finds the same', () => {
  const first = krrcheck([
    'audit',
    '-u < 0',
    '-u > 0',
    '--let',
    'u = psi',
    '--map',
    'psi = 1/delta',
    '--assume',
    'psi < 9',
    '--assume',
    'psi > 3',
    '--json',
  ]);
  expect(first.status).toBe(1);
  const [right, wrong] = first.json.results;
  expect(right.status).toBe('proved');
  expect(krrcheck(`${wrong.replay} --json`).json.results[0].counterexample).toEqual(wrong.counterexample);
});

test('a manuscript is annotated under GitHub Actions', () => {
  const env = { ...process.env, GITHUB_ACTIONS: 'true' };
  const { stdout } = krrcheck('audit examples/manuscript.tex --only eq:test', { env });
  expect(stdout).toMatch(/^::error file=examples\/manuscript.tex,line=25,/m);
});

test('the library proves a formula', async () =>
  expect((await audit({ claims: 'variance = sigma^2/(theta - 1)' })).results[0].status).toBe('proved'));

test('fuzz takes a claims file, and replays a failure through audit', async () => {
  const claims = [
    'theta >= 1',
    'variance = sigma/(theta - 1)',
    'N(1) = d',
    'n < 50',
    '{claim: mu < 0, expect: refuted}',
  ];
  const place = folder({ 'a.yaml': claims.map((claim) => `- ${claim}\n`).join('') });
  const options = {
    kernel: '1 + z + z^2',
    teacher: 'x',
    phase: 1,
    runs: 8,
    seed: 1,
    corpus: `${place}/corpus`,
  };
  const { results, notes } = await fuzz({ claims: `${place}/a.yaml`, ...options });
  expect(results.map(({ status }) => status)).toEqual(['proved', 'refuted', 'passed', 'refuted']);
  expect(notes).toEqual(['left out, as known failures: claim.5']);
  expect(results[3].counterexample.inputs.samples).toBe(50);
  for (const { replay, counterexample } of [results[1], results[3]])
    expect(krrcheck(`${replay} --json`).json.results[0].counterexample).toEqual(counterexample);
});
