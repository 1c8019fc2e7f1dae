import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { predict, simulate, verify } from '../../dist/bin/index.js';
import { folder } from '../folder.js';

function readCsv(path: string) {
  const [header, ...rows] = readFileSync(path, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => line.split(','));
  const value = (cell: string) => (Number.isFinite(Number(cell)) ? Number(cell) : cell);
  return rows.map((row) => Object.fromEntries(row.map((cell, column) => [header[column], value(cell)])));
}

test('predict writes every digit of its points, and a plot, into a new folder', async () => {
  const [csv, plot] = ['points.csv', 'curve.svg'].map((name) => join(folder(), 'new', name));
  const { points } = await predict({
    teacher: '-x^3',
    phase: '2,3',
    lambda: '0,0.1',
    delta: '0.5,1',
    csv,
    plot,
  });
  expect(readCsv(csv)).toEqual(points);
  expect(readCsv(csv)[5]).toMatchObject({ phase: 3, lambda: 0, delta: 1, test: 'Infinity' });
  expect(readFileSync(plot, 'utf8')).toMatch(/^<svg .*K = 3/);
});

test('simulate writes each mean beside its standard error and its prediction', async () => {
  const [csv, plot] = ['points.csv', 'curve.svg'].map((name) => join(folder(), name));
  const { points } = await simulate({ dim: 5, samples: '4,9', trials: 3, workers: 1, csv, plot });
  const { bias, predicted } = points[1];
  expect(readCsv(csv)).toHaveLength(2);
  expect(readCsv(csv)[1]).toMatchObject({
    samples: 9,
    trials: 3,
    bias: bias.mean,
    bias_stderr: bias.stderr,
    bias_predicted: predicted.bias,
  });
  expect(readFileSync(plot, 'utf8')).toContain('Points: simulation');
});

test('verify writes both reports, and JUnit follows failOn', async () => {
  const [junit, html] = ['report.xml', 'report.html'].map((name) => join(folder(), name));
  await verify({
    patterns: 'ridgeless.variance',
    effort: 'quick',
    workers: 1,
    failOn: 'erratum',
    junit,
    html,
  });
  expect(readFileSync(junit, 'utf8')).toContain('<failure type="erratum"');
  expect(readFileSync(html, 'utf8')).toContain('As printed');
});

test.each([
  [{ plot: 'curve.png' }, /plot writes SVG/],
  [{ csv: 'model.yaml' }, /may be your input/],
  [{ csv: '.' }, /it is a folder/],
  [{ csv: 'new/' }, /it is a folder/],
  [{ csv: 'model.yaml/points.csv' }, /cannot write/],
  [{ csv: 'both', plot: './both' }, /csv and plot name the same file/],
])('%o is refused before any work, and nothing is lost', async (names, message) => {
  const path = folder({ 'model.yaml': 'sigma: 1' });
  const files = Object.fromEntries(Object.entries(names).map(([key, name]) => [key, `${path}/${name}`]));
  const onProgress = vi.fn();
  await expect(simulate({ dim: 5, samples: 4, ...files, onProgress })).rejects.toThrow(message);
  expect(onProgress).not.toHaveBeenCalled();
  expect(readFileSync(join(path, 'model.yaml'), 'utf8')).toBe('sigma: 1');
});

test.each(['', '--json', true])('%j is no file name', async (html) => {
  await expect(verify({ html })).rejects.toThrow(/html needs the name of a file/);
});

test('bad input writes no file', async () => {
  const csv = join(folder(), 'points.csv');
  await expect(predict({ kernel: 'z^2', phase: 1, csv })).rejects.toThrow(/A\.3/);
  expect(existsSync(csv)).toBe(false);
});
