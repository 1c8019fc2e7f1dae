import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fuzz } from '../../dist/bin/index.js';
import { krrcheck } from '../command.js';
import { folder } from '../folder.js';

test('a campaign says what it explored, and keeps a given kernel fixed', async () => {
  const corpus = folder();
  const { status, stdout } = krrcheck(['fuzz', '--runs', '6', '--seed', '1', '--corpus', corpus]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/seed 1\b/);
  expect(stdout).toMatch(/6 cases/);
  expect(readdirSync(corpus)).toEqual([]);
  const { results } = await fuzz({ kernel: 'z^2', phase: 1, runs: 3, seed: 1, corpus, workers: 1 });
  expect(results.find(({ id }) => id === 'evaluation.models')).toMatchObject({ status: 'skipped' });
});

test('the seed is fresh unless it is given', async () => {
  const seedOf = async () => (await fuzz({ time: '1ms', phase: 4, corpus: folder(), workers: 1 })).seed;
  expect(await seedOf()).not.toBe(await seedOf());
});

test('the saved cases of past campaigns hold', async () => {
  const { results, exploration } = await fuzz({ corpus: 'fixtures/corpus', runs: 1, seed: 0 });
  expect(exploration.cases).toBe(readdirSync('fixtures/corpus').length + 1);
  expect(results.filter(({ status }) => ['refuted', 'inconclusive'].includes(status))).toEqual([]);
});

test('a damaged file in the corpus is named, and not passed over', async () => {
  const corpus = folder({ 'a.yaml': 'version: 1\nkernel: [' });
  await expect(fuzz({ corpus, runs: 1, workers: 1 })).rejects.toThrow(join(corpus, 'a.yaml'));
});

test('shards need the same cases', async () => {
  await expect(fuzz({ shard: '1/2', runs: 4 })).rejects.toThrow(/needs runs and seed/);
  await expect(fuzz({ shard: '1/2', seed: 1, time: 5 })).rejects.toThrow(/needs runs and seed/);
});
