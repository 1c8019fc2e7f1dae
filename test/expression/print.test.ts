import fc from 'fast-check';
import { Fraction } from 'fraction.js';
import katex from 'katex';
import { expect, test } from 'vitest';
import { InputError } from '../../src/errors.js';
import { add, symbol } from '../../src/expression/build.js';
import { compile, evaluate, toDouble } from '../../src/expression/evaluate.js';
import { toLatex } from '../../src/expression/latex.js';
import { parse, parseFunction } from '../../src/expression/parse.js';
import { print } from '../../src/expression/print.js';
import { trees } from './trees.js';

const values = { z: 0.3, lambda_tilde: 1.7, kernel_tail: 0.4, R_star: 2.5 };
const scope = { symbols: Object.keys(values) };

test('print then parse is the identity', () => {
  fc.assert(
    fc.property(trees(scope.symbols), (tree) => void expect(parse(print(tree), scope)).toEqual(tree)),
    { numRuns: 1000 },
  );
});

test('LaTeX compiles, and parses back to the same value', () => {
  // Regrouping a product moves the last bit, which these functions would blow up.
  const isStable = (tree) => !/sin|cos|tan|sign|step|e\d/.test(print(tree));
  fc.assert(
    fc.property(trees(scope.symbols), (tree) => {
      const latex = toLatex(tree);
      katex.renderToString(latex, { strict: 'error' });
      const [before, after] = [tree, parse(latex, scope)].map((side) => evaluate(side, values));
      if (Number.isFinite(before) && isStable(tree))
        expect(Math.abs(after - before)).toBeLessThanOrEqual(1e-9 * Math.abs(before));
    }),
    { numRuns: 1000 },
  );
});

test('random text gives a tree or a clean error', () => {
  const pieces = [
    ...'z12e.,;+-*/^_(){}[]|\\ !=√²½λ$\u0303',
    'sin',
    'max',
    'rf',
    '\\frac',
    '\\sqrt',
    '\\left',
    '\\tilde',
    'np.',
    '\\sum_{k>K}',
    '∂',
    'd',
  ];
  const texts = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.string({ unit: fc.constantFrom(...pieces), maxLength: 12 }),
  );
  const functions = new Map([
    ['rf', { binds: 'x' }],
    ['list', {}],
    ['diff', {}],
    ['sum_above', {}],
  ]);
  fc.assert(
    fc.property(texts, (text) => {
      try {
        return print(parseFunction(text, 'z', functions)) !== '';
      } catch (error) {
        return error instanceof InputError;
      }
    }),
    { numRuns: 20_000 },
  );
});

test.each([
  ['2^3^2', 512],
  ['-z^2', -0.09],
  ['z^-1*2', 20 / 3],
  ['step(0) + step(z) + sign(-z) + relu(-z) + min(z, 1) + max(z, 1)', 1.8],
  ['erf(1)', 0.8427007929497149],
  ['log(e) + cos(pi)', 0],
])('%s evaluates to %d at z = 0.3', (text, value) => {
  expect(compile(parse(text, scope), 'z')(0.3)).toBeCloseTo(value, 14);
});

test('a shared subtree is evaluated once', () => {
  let tree = symbol('z');
  for (let level = 0; level < 80; level++) tree = add(tree, tree);
  expect(compile(tree, 'z')(1)).toBe(2 ** 80);
});

test('a fraction of huge numbers becomes the nearest double', () => {
  expect(toDouble(new Fraction(-(10n ** 400n) - 1n, 3n * 10n ** 400n))).toBe(-1 / 3);
  expect(toDouble(new Fraction(1n, 10n ** 300n))).toBe(1e-300);
});
