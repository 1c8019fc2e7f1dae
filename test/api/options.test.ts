import { expect, test } from 'vitest';
import { commandLine, readFailOn, readShard } from '../../src/api/checking.js';
import { readSeconds } from '../../src/api/options.js';
import { execFileSync } from 'node:child_process';

test.each([
  [90, 90],
  ['60s', 60],
  [' 1.5 min ', 90],
  ['1h30m', 5400],
  ['2 Hours', 7200],
  ['500ms', 0.5],
])('the time %j is %d seconds', (text, seconds) => {
  expect(readSeconds('time', text)).toBe(seconds);
});

test.each(['', '0', '-5', '1h30', 'soon', '5 days', '1:30'])('the time %j is refused', (text) => {
  expect(() => readSeconds('time', text)).toThrow(/length of time/);
});

test('shards count from 1', () => {
  expect(readShard(' 2 / 8 ')).toEqual({ index: 2, count: 8 });
  for (const text of ['0/4', '5/4', '3', 2]) expect(() => readShard(text)).toThrow(/I from 1 to N/);
});

test('fail-on takes statuses only', () => {
  expect(readFailOn('passed, skipped')).toEqual(['passed', 'skipped']);
  expect(() => readFailOn('pased')).toThrow(/passed/);
});

test('a replay command gives a shell each word back as it was', () => {
  const words = [
    "it's",
    '$(echo no)',
    '`x`',
    'a  b',
    '*',
    '\\frac{1}{2}',
    'λ̃ > 0; "q"',
    'two\nlines',
    '~',
    '#',
  ];
  const script = `krrcheck() { printf '%s\\0' "$@"; }; ${commandLine(...words)}`;
  expect(execFileSync('sh', ['-c', script], { encoding: 'utf8' }).split('\0').slice(0, -1)).toEqual(words);
});
