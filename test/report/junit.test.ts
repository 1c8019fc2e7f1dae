import { spawnSync } from 'node:child_process';
import { beforeEach, expect, test } from 'vitest';
import { junit } from '../../src/report/junit.js';
import { report } from '../check/claims.js';
import { need, xpath } from '../programs.js';
import { CONTROLS, EVERY_STATUS, MARKUP, withTextEverywhere } from './samples.js';

beforeEach((context) => void need(context, 'xmllint'));

const isValid = (input: string) =>
  spawnSync('xmllint', ['--noout', '--schema', 'fixtures/junit.xsd', '-'], { input }).status === 0;
const counts = (xml: string) =>
  ['tests', 'failures', 'errors', 'skipped'].map((name) =>
    Number(xpath(xml, `string(//testsuite/@${name})`)),
  );

test('is valid against a schema that can also say no', () => {
  const xml = junit(EVERY_STATUS);
  expect(isValid(xml)).toBe(true);
  expect(isValid(junit(report([])))).toBe(true);
  expect(isValid(xml.replace(/ classname="[^"]*"/, ''))).toBe(false);
});

test('has a failure for refuted, an error for inconclusive, and a pass for an erratum', () => {
  const xml = junit(EVERY_STATUS);
  const child = (id: string) => xpath(xml, `name(//testcase[@name="${id}"]/*)`);
  expect(EVERY_STATUS.results.map(({ id }) => child(id))).toEqual([
    '',
    '',
    '',
    'failure',
    'error',
    'skipped',
  ]);
  expect(counts(xml)).toEqual([6, 1, 1, 1]);
  expect(xpath(xml, 'string(//failure)')).toMatch(/delta = 3[^]*krrcheck verify wrong --seed 7/);
  expect(xpath(xml, 'string(//system-out)')).toMatch(
    /machine transcription of the 2022 preprint[^]*erratum slip/,
  );
});

test('fails the statuses that the exit code fails', () => {
  expect(counts(junit(EVERY_STATUS, ['passed', 'skipped', 'inconclusive']))).toEqual([6, 4, 0, 0]);
});

test('says when it is one shard, or partial', () => {
  const xml = junit(report([], { partial: true, shard: { index: 2, count: 3, claims: [], run: {} } }));
  expect(xpath(xml, 'concat(//*[@name="shard"]/@value, " ", //*[@name="partial"]/@value)')).toBe('2/3 true');
});

test("keeps users' text as text", () => {
  const xml = junit(withTextEverywhere(MARKUP + CONTROLS));
  expect(isValid(xml)).toBe(true);
  expect(xpath(xml, 'string(//testcase/@name)')).toBe(MARKUP + '\uFFFD'.repeat(5));
});
