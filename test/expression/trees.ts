import fc from 'fast-check';
import { Fraction } from 'fraction.js';
import { UNARY_FUNCTIONS } from '../../src/expression/tree.js';

const number = fc
  .tuple(fc.bigInt(0n, 999n), fc.constantFrom(0, 0, 0, 1, 3, 12, -20))
  .map(([digits, places]) => ({
    kind: 'number',
    value: new Fraction(digits).div(new Fraction(10).pow(places)),
  }));

/** Any tree that the parser can make. It reads e^x as exp(x), so e is never a base. */
export const trees = (symbols) =>
  fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 5, depthSize: 'medium' },
      fc.oneof(
        number,
        fc.constantFrom(...symbols).map((name) => ({ kind: 'symbol', name })),
        fc.constantFrom('pi', 'e').map((name) => ({ kind: 'constant', name })),
      ),
      tie('tree').map((operand) => ({ kind: 'negate', operand })),
      fc
        .tuple(fc.constantFrom(...UNARY_FUNCTIONS), tie('tree'))
        .map(([name, operand]) => ({ kind: 'function', name, operand })),
      {
        weight: 4,
        arbitrary: fc
          .tuple(
            fc.constantFrom('add', 'subtract', 'multiply', 'divide', 'power', 'min', 'max'),
            tie('tree'),
            tie('tree'),
          )
          .filter(([operator, left]) => operator !== 'power' || left.name !== 'e')
          .map(([operator, left, right]) => ({ kind: 'binary', operator, left, right })),
      },
    ),
  })).tree;
