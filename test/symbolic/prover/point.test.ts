import { expect, test } from 'vitest';
import { evaluate } from '../../../src/expression/evaluate.js';
import { parse } from '../../../src/expression/parse.js';
import { print } from '../../../src/expression/print.js';
import { UNARY_FUNCTIONS } from '../../../src/expression/tree.js';
import { differentiate } from '../../../src/symbolic/prover/differentiate.js';
import { invert } from '../../../src/symbolic/prover/invert.js';
import { exactValue } from '../../../src/symbolic/prover/point.js';

const read = (text: string) => parse(text, { symbols: ['x', 'y'] });

test.each([
  ['1/3 + 1/6', '1/2'],
  ['sqrt(72)', '6*sqrt(2)'],
  ['sqrt(10201*2)', 'sqrt(20402)'],
  ['1/(sqrt(2) - 1)', 'sqrt(2) + 1'],
  ['2/(1 + sqrt(5))', '(sqrt(5) - 1)/2'],
  ['1/(1 - 1)', null],
  ['sqrt(-1)', null],
  ['pi', null],
])('%s is exactly %s', (text, expected) => {
  const value = exactValue(read(text), new Map());
  expect(value && print(value)).toBe(expected);
});

test.each([
  ...UNARY_FUNCTIONS.map((name) => `${name}(x^2/2 + 0.1)`),
  ...[
    'x*y - y/x',
    '-x^3',
    'x^0',
    'x^(1/3)',
    '2^x',
    'x^x',
    'x^0.5',
    'y^2',
    'y - x',
    'abs(x - 1)',
    'relu(x - 1)',
  ],
  ...['min(x, y)', 'max(x, y)', 'min(y, 9*x)', 'max(x^2, x)'],
])('the derivative of %s is that of central differences', (text) => {
  const [tree, x, y, step] = [read(text), 0.7, 1.3, 1e-6];
  const difference = evaluate(tree, { x: x + step, y }) - evaluate(tree, { x: x - step, y });
  expect(evaluate(differentiate(tree, ['x']), { x, y })).toBeCloseTo(difference / (2 * step), 7);
});

test.each(['abs(x)', 'sign(x)', 'step(x)', 'relu(x)', 'max(x, 0)', 'sqrt(x)'])(
  '%s has no derivative at 0',
  (text) => expect(exactValue(differentiate(read(text), ['x']), new Map([['x', read('0')]]))).toBeNull(),
);

test.each(['x', '1/x', '2*x + 1', 'x/(1 + x)', 'x^(-1)'])('%s is inverted', (text) => {
  const inverse = invert(read(text), 'x');
  expect(evaluate(inverse, { x: evaluate(read(text), { x: 0.3 }) })).toBeCloseTo(0.3, 12);
});

test.each(['x^2', 'abs(x)', 'min(x, 1)', 'x^(1/2)', 'x + y', '1/(x - x)'])('%s is not', (text) =>
  expect(invert(read(text), 'x')).toBeNull(),
);
