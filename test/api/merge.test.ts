import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { fuzz } from '../../src/api/fuzz.js';
import { merge } from '../../src/api/merge.js';
import { verify } from '../../src/api/verify.js';
import { exitCode } from '../../src/check/report.js';
import { toJson } from '../../src/report/json.js';
import { folder } from '../folder.js';

const direct = (id, decide, more = {}) => ({
  id,
  title: id,
  sources: [],
  method: 'sampling',
  direct: decide,
  ...more,
});

/** Outcomes that differ from part to part in every field that is combined, and in which fields they have. */
function varied({ seed, falseAlarm, model }) {
  const gap = (seed % 97) + (model?.kernel.length ?? 0);
  const comparison = {
    inputs: { seed },
    predicted: seed % 11 ? 1 : Infinity,
    simulated: gap,
    stderr: falseAlarm,
    band: 50,
  };
  return {
    notes: seed % 3 ? undefined : [`note ${gap}`],
    status: seed % 5 ? 'passed' : 'refuted',
    comparisons: seed % 7 ? [comparison] : undefined,
    cases: gap,
    resolution: seed % 4 ? undefined : seed % 8 ? gap : Infinity,
  };
}

const catalogue = [
  direct('many', varied, { parts: { standard: 40 }, statistical: true, takesModel: true }),
  direct('lone', () => ({ status: 'proved', cases: 1 })),
  direct('pair.a', varied, { group: 'pair', parts: { standard: 3 }, takesModel: true }),
  direct('skipped', () => ({ status: 'skipped', cases: 0, reason: 'a definition' })),
  direct('pair.b', varied, { group: 'pair', parts: { standard: 3 } }),
];
const host = {
  catalogue: async () => catalogue,
  workerFile: new URL('../../dist/bin/worker.js', import.meta.url),
  version: '1.0.0',
};

function saved(texts) {
  const path = folder({
    ...texts.map((text) => (typeof text === 'object' && !Buffer.isBuffer(text) ? toJson(text) : text)),
  });
  return texts.map((_, index) => join(path, String(index)));
}

async function shards(count, run) {
  const reports = [];
  for (let index = count; index > 0; index--) reports.push(await run(`${index}/${count}`));
  return reports;
}

const shard = (which, options = {}, own = host) => verify({ shard: which, ...options }, own);

describe('merging gives the unsharded report, to the byte', () => {
  test.each([1, 2, 3, 7, 50])('for verify in %i shards', async (count) => {
    const files = saved(await shards(count, (which) => shard(which, { seed: count })));
    expect(toJson(await merge({ files }))).toBe(toJson(await verify({ seed: count }, host)));
  });

  test('for a given model, and in JUnit and HTML too', async () => {
    const path = folder();
    const outputs = (name) => ({ junit: join(path, `${name}.xml`), html: join(path, `${name}.html`) });
    const files = saved(await shards(3, (which) => shard(which, { sigma: 2 })));
    expect(await merge({ files, ...outputs('merged') })).toEqual(
      await verify({ sigma: 2, ...outputs('whole') }, host),
    );
    for (const key of ['junit', 'html'])
      expect(readFileSync(outputs('merged')[key], 'utf8')).toBe(readFileSync(outputs('whole')[key], 'utf8'));
  });

  test('for a fuzz run that replays one failure, and finds and shrinks many more', async () => {
    const run = (which) =>
      fuzz({ runs: 40, seed: 3, sigma: 1, shard: which, corpus: folder({ 'old.yaml': 'delta: 2' }) }, host);
    const whole = await run(undefined);
    expect(whole).toMatchObject({
      results: [{}, { status: 'refuted' }],
      exploration: { cases: 41, replayed: 1 },
    });
    expect(toJson(await merge({ files: saved(await shards(3, run)) }))).toBe(toJson(whole));
  });

  test('from files that PowerShell saved', async () => {
    const text = `\uFEFF${toJson(await shard('1/1')).replaceAll('\n', '\r\n')}`;
    expect(await merge({ files: saved([Buffer.from(text, 'utf16le')])[0] })).toEqual(await verify({}, host));
  });
});

test('a shard may check nothing, but a whole run may not', async () => {
  const reports = await shards(2, (which) => shard(which, { patterns: 'skipped' }));
  expect(reports.map((report) => exitCode(report))).toEqual([0, 0]);
  expect(exitCode(await merge({ files: saved(reports) }))).toBe(3);
});

describe('merge refuses', () => {
  const edited = async (edit) => edit(await shard('2/2'));

  test.each([
    ['a repeated shard', () => shard('1/2'), /shard 1\/2 is repeated/],
    ['another split', () => shard('2/3'), /number of shards is 2 in one and 3 in the other/],
    ['another seed', () => shard('2/2', { seed: 1 }), /different runs: seed is 0 in one and 1/],
    ['another effort', () => shard('2/2', { effort: 'quick' }), /different runs: effort/],
    ['another model', () => shard('2/2', { sigma: 2 }), /different runs: model is not set/],
    ['other patterns', () => shard('2/2', { patterns: 'pair' }), /select different claims/],
    ['another backend', () => shard('2/2', { backend: 'ml-matrix' }), /different runs: backend/],
    ['another version', () => shard('2/2', {}, { ...host, version: '1.0.1' }), /different runs: version/],
    [
      'another command',
      () => fuzz({ runs: 1, seed: 0, shard: '2/2', corpus: folder() }, host),
      /different runs: command/,
    ],
    [
      'an interrupted shard',
      () => shard('2/2', { signal: AbortSignal.abort() }),
      /is partial.*run shard 2\/2 again/,
    ],
    ['a truncated file', () => edited((report) => toJson(report).slice(0, -2)), /is cut short/],
    ['an empty file', () => '', /is cut short/],
    [
      'a lost result',
      () => edited((report) => ({ ...report, results: report.results.slice(1) })),
      /cut short or changed/,
    ],
    ['text output', () => 'krrcheck verify', /is not JSON/],
    ['an unsharded report', () => verify({}, host), /is not a shard/],
    ['other JSON', () => 'null', /is not a shard/],
  ])('%s', async (_, second, message) => {
    const files = saved([await shard('1/2'), await second()]);
    await expect(merge({ files })).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(message),
    });
  });

  test('missing shards, by name', async () => {
    await expect(merge({ files: saved([await shard('2/3')]) })).rejects.toThrow(
      /missing shards: 1\/3, 3\/3$/,
    );
    await expect(merge({ files: saved([await shard('1/50')]) })).rejects.toThrow(/21\/50 and 29 more$/);
    await expect(merge({})).rejects.toThrow(/needs files/);
  });

  test.each([
    [{ runs: 3 }, /runs is 2 in one and 3/],
    [{ kernel: '1 + z' }, /different runs: kernel is not set in one and "1 \+ z"/],
  ])('a fuzz shard with %o', async (other, message) => {
    const run = (more) => fuzz({ runs: 2, seed: 0, corpus: folder(), ...more }, host);
    const files = saved([await run({ shard: '1/2' }), await run({ shard: '2/2', ...other })]);
    await expect(merge({ files })).rejects.toThrow(message);
  });
});

test.each(['0/2', '3/2', '1', '1/2/3', '1.5/2', '', 0.5, '1/99999'])('%j is no shard', async (which) => {
  await expect(shard(which)).rejects.toThrow(/shard must be I\/N|the limit is 10000/);
});

test.each([{ runs: 2 }, { seed: 1 }, { runs: 2, seed: 1, time: 5 }])(
  'fuzz cannot be split with only %o',
  async (options) => {
    await expect(fuzz({ ...options, shard: '1/2', corpus: folder() }, host)).rejects.toThrow(/shard needs/);
  },
);

test("the Slurm scripts give the unsharded report, and the merge's exit code", () => {
  const [cwd, KRRCHECK] = [folder(), join(process.cwd(), 'dist/bin/krrcheck.js')];
  const job = {
    KRRCHECK,
    SLURM_ARRAY_JOB_ID: '9',
    SLURM_ARRAY_TASK_MIN: '0',
    SLURM_ARRAY_TASK_COUNT: '2',
    SLURM_CPUS_PER_TASK: '1',
  };
  const script = (name, words, task = '') =>
    spawnSync('bash', [join(process.cwd(), `examples/slurm/${name}.sbatch`), ...words], {
      cwd,
      env: { ...process.env, ...job, SLURM_ARRAY_TASK_ID: task },
    }).status;
  const words = ['verify', 'ridgeless.variance', 'ridge.variance', '--effort', 'quick'];
  expect([script('shard', words, '0'), script('merge', ['9'])]).toEqual([0, 2]);
  expect([script('shard', words, '1'), script('merge', ['9', '--fail-on', 'erratum'])]).toEqual([0, 1]);
  const whole = spawnSync('node', [KRRCHECK, ...words, '--json'], { encoding: 'utf8' }).stdout;
  expect(readFileSync(join(cwd, 'krrcheck-9/report.json'), 'utf8')).toBe(whole);
  expect(whole).toContain('"erratum"');
});
