import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { audit } from '../../../dist/bin/index.js';
import { krrcheck, started } from '../../command.js';
import { folder } from '../../folder.js';

const mock = (words) => `node test/audit/program/mock.mjs ${words}`;
const verdict = async (words, more = {}) =>
  (await audit({ exec: mock(words), job: 'asymptotic', effort: 'quick', ...more })).results[0];

/** A process that has been killed stays listed until its parent collects it. */
const isAlive = (pid) =>
  existsSync(`/proc/${pid}/stat`) && !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'latin1'));

test('a right program passes over the whole range, and the fields that it left out are named', async () => {
  const { status, cases, details, notes } = await verdict('right');
  expect(status).toBe('passed');
  expect(cases).toBeGreaterThan(200);
  expect(details.trusted.mu).toEqual([1e-18, 1e12]);
  expect(details.worstErrors.test).toBeLessThan(1e-6);
  expect(notes).toContain('Not in any reply, so not checked: theta.');
});

test('a program that answers only at the end of its input passes too', async () => {
  expect(await verdict('batch', { timeout: 4 })).toMatchObject({ status: 'passed' });
});

test.each([
  ['noise', /test error includes the noise/],
  ['half', /half the squared error/],
  ['penalty', /without the penalty/],
  ['tail', /λ is used in place of λ̃/],
  ['formula', /^wrong formula for variance/],
  ['slight', /^a small slip or low precision in bias/],
  ['floor', /^right on ordinary inputs, but it breaks down abruptly below delta = 1e-9/],
  ['nan', /^no finite number for test/],
])('the slip "%s" is refuted and named', async (slip, reason) => {
  expect(await verdict(slip)).toMatchObject({ status: 'refuted', reason: expect.stringMatching(reason) });
});

test('a failure is shrunk, and its command replays it', async () => {
  const { counterexample, replay } = await verdict('formula');
  expect(Object.values(counterexample.inputs)).toEqual(Array(7).fill(1));
  expect(counterexample.actual).toBeCloseTo(2 * counterexample.expected, 12);
  const again = krrcheck(`${replay} --json`);
  expect(again.status).toBe(1);
  expect(again.json.results[0].counterexample).toEqual(counterexample);
});

test('tolerance sets the bar, and assumptions narrow the inputs', async () => {
  expect(await verdict('slight', { tolerance: '1e-4' })).toMatchObject({ status: 'passed' });
  expect(await verdict('floor', { assume: ['1e-8 < delta < 1', 'teacher_tail = 0'] })).toMatchObject({
    status: 'passed',
  });
  expect(await verdict('tail', { assume: 'lambda = lambda_tilde' })).toMatchObject({ status: 'passed' });
});

test('a misspelt field gets a suggestion', async () => {
  expect((await verdict('misspelt')).notes.join()).toMatch(/"varience".*variance/);
});

describe('a program that breaks the protocol never passes', () => {
  test('a crash shows the request and the standard error', async () => {
    const { status, reason, counterexample } = await verdict('crash');
    expect(status).toBe('refuted');
    expect(reason).toContain('mu is too large');
    expect(counterexample.inputs.mu).toBeGreaterThan(1e6);
  });

  test.each([
    ['rubbish', /not one JSON object.*Loading/],
    ['strange', /none of the fields/],
    ['twice', /more lines than it had requests/],
  ])('%s', async (mode, reason) => {
    expect(await verdict(mode)).toMatchObject({
      status: 'inconclusive',
      reason: expect.stringMatching(reason),
    });
  });

  test('a hang is ended, with every process that it began', async () => {
    const pids = join(folder(), 'pids');
    const { status, reason } = await verdict(`hang ${pids}`, { timeout: 3 });
    expect(status).toBe('inconclusive');
    expect(reason).toMatch(/no reply within 3 s.*The request: \{.*thinking/s);
    await vi.waitFor(
      () => expect(JSON.parse(readFileSync(pids, 'utf8')).filter(isAlive)).toEqual([]),
      10_000,
    );
  });

  test('so is one under way at Ctrl-C', async () => {
    const pids = join(folder(), 'pids');
    const { child, ended } = started(['audit', '--exec', mock(`hang ${pids}`), '--job', 'asymptotic']);
    const running = await vi.waitFor(() => JSON.parse(readFileSync(pids, 'utf8')), 60_000);
    child.kill('SIGINT');
    expect((await ended).status).toBe(3);
    await vi.waitFor(() => expect(running.filter(isAlive)).toEqual([]), 10_000);
  });
});

test.each([
  [{ exec: 'no-such-program-here' }, /cannot run no-such-program-here/],
  [{ exec: ' ' }, /exec/],
  [{ job: undefined }, /job.*asymptotic/],
  [{ job: 'asymptotics' }, /job.*asymptotic/],
  [{ tolerance: 0 }, /tolerance/],
  [{ assume: 'delta < 0' }, /no input was found/],
  [{ assume: 'gamma < 1' }, /This job's inputs are/],
  [{ limit: 'delta -> 0' }, /limit/],
])('%j is bad input', async (options, cause) => {
  await expect(verdict('right', options)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringMatching(cause),
  });
});
