import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { progressLine } from '../../src/cli/output.js';
import { explain } from '../../src/cli/program.js';
import { krrcheck, started } from '../command.js';
import { folder } from '../folder.js';

test.each(['verify', 'derive', 'predict', 'simulate', 'audit', 'fuzz', 'merge'])(
  '%s --help has examples',
  (name) => {
    const { status, stdout } = krrcheck([name, '--help']);
    expect(status).toBe(0);
    expect(stdout).toContain(`Examples:\n  krrcheck ${name}`);
  },
);

test('--version is the package version', () => {
  expect(krrcheck('--version').stdout.trim()).toBe(JSON.parse(readFileSync('package.json', 'utf8')).version);
});

describe('bad input exits 2 with its cause, and prints no document', () => {
  test.each([
    ["predict --kernel '1 + + '", /kernel.*\n.*\n.*\^/],
    ['predict --lambda -1', /ridge.*negative/],
    ["predict --kernel 'tanh(z + 1)' --json", /not positive semidefinite/],
    ['predict --kernel ntk --phase 3', /A\.3.*--dim/s],
    ['predict --lamda 1', /unknown option.*\n.*--lambda/],
    ['simulate --dim 10 --samples 1e7', /memory/],
    ['simulate --backend cuda', /backend/],
    ['verify no-such-claim', /no claim matches "no-such-claim"/],
    ["verify --kernel '1/(1 - z)'", /unbounded/],
    ['frobnicate', /unknown command/],
  ])('%s', (line, cause) => {
    const { status, stdout, stderr } = krrcheck(line);
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect(stderr).toMatch(cause);
    expect(stderr).not.toMatch(/^\s+at .*:\d+/m);
  });

  test('an unknown key in a model file', () => {
    const path = join(folder({ 'model.yaml': 'kernel: 1 + z\nlamda: 1\n' }), 'model.yaml');
    expect(krrcheck(['predict', '--model', path])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/lamda.*lambda/),
    });
  });
});

test('a fault of our own exits 70', () => {
  const printed = vi.spyOn(console, 'error').mockImplementation(() => {});
  expect(explain(new TypeError('oops'))).toBe(70);
  expect(printed.mock.calls[0][0]).toContain('your input is not to blame');
  printed.mockRestore();
});

test('--json keeps notes off standard output, and writes infinity as text', () => {
  const { json, stderr } = krrcheck("predict --kernel '1 + z' --teacher x --lambda 0 --json");
  expect(json.points[0]).toMatchObject({ variance: 'Infinity', bias: 0 });
  expect(stderr).toMatch(/^note: .*sigma = 0\.5/);
});

test('the tables show the model and the errors, without colour off a terminal', () => {
  const { stdout } = krrcheck('predict --phase 2');
  expect(stdout).toContain('f(z) = z^3/30 + z^2/2 + z + 1');
  expect(stdout).toMatch(/test.*\n.* 4\.675/);
  expect(stdout).not.toContain('\x1b');
  expect(krrcheck('predict --dim 40 --samples 819').stdout).toMatch(/approximation/);
  expect(krrcheck('simulate --dim 6 --samples 9 --trials 3').stdout).toMatch(
    /simulated .* ± .*\n +predicted/,
  );
});

describe('verify', () => {
  test('shows an erratum with its counterexample, and exits 0', () => {
    const { status, stdout } = krrcheck('verify ridgeless.variance --effort quick');
    expect(status).toBe(0);
    expect(stdout).toMatch(/erratum +ridgeless\.variance/);
    expect(stdout).toContain('abs(delta - 1)');
  });

  test('--fail-on passed demands proofs', () => {
    expect(krrcheck('verify theta.above-one --effort quick --fail-on passed').status).toBe(0);
    expect(krrcheck('verify evaluation.parameters --effort quick --fail-on passed').status).toBe(1);
  });

  test('exits 3 when nothing applies, and says which assumption fails', () => {
    const { status, json } = krrcheck('verify agreement.link2.k3.test --kernel ntk --json');
    expect(status).toBe(3);
    expect(json.results).toMatchObject([{ status: 'skipped', reason: expect.stringContaining('A.3') }]);
  });

  test('--list names claims by their source', () => {
    const { results } = krrcheck("verify --list --json '(76)'").json;
    expect(results).toContainEqual({
      id: 'derivative.root',
      title: expect.any(String),
      sources: expect.arrayContaining(['(76)']),
    });
    expect(krrcheck('verify --list root.').stdout).toMatch(/^root\.solves +\(8\)/);
  });
});

test.each(['simulate --dim 30 --samples 200 --trials 1e6', 'verify agreement --effort thorough'])(
  'Ctrl-C gives what has finished, marked as partial: %s',
  async (line) => {
    const { child, ended } = started(`${line} --workers 1 --json`);
    await sleep(4000);
    child.kill('SIGINT');
    const { status, stdout } = await ended;
    expect(status).toBe(3);
    expect(JSON.parse(stdout).partial).toBe(true);
  },
);

test('the progress line gives the share done and the time left', () => {
  expect(progressLine({ done: 1, total: 4, label: 'n = 9' }, 30)).toBe(
    `${'█'.repeat(6)}${'░'.repeat(18)} 1/4, about 1 min 30 s left  n = 9`,
  );
  expect(progressLine({ done: 0, total: 4, label: '' }, 30)).not.toContain('left');
});
