import type { BinaryOperator, Expr } from '../expression/tree.js';
import { ELEMENTARY, pi } from './elementary.js';
import { arithmetic, intervalOf, max, min, negate, ONE, point, signOf, Unbounded, ZERO } from './interval.js';
import type { Arithmetic, Interval } from './interval.js';

export { intervalOf, signOf, toNumber, type Interval } from './interval.js';

/**
 * An interval that holds the tree's value for all values of its symbols, working to `digits` digits (at most
 * 400 in transcendental functions). Undefined where the value may not be real and finite.
 */
export function enclose(
  tree: Expr,
  values: ReadonlyMap<string, Interval>,
  digits: number,
): Interval | undefined {
  const math = arithmetic(digits);
  const done = new Map<Expr, Interval>();
  const visit = (node: Expr): Interval => {
    const result = done.get(node) ?? compute(node);
    if (!result) throw new Unbounded();
    done.set(node, result);
    return result;
  };
  const compute = (node: Expr): Interval | undefined => {
    switch (node.kind) {
      case 'number':
        return intervalOf(node.value, digits);
      case 'constant':
        return node.name === 'pi' ? pi(math) : ELEMENTARY.exp(ONE, math);
      case 'symbol':
        return values.get(node.name);
      case 'negate':
        return negate(visit(node.operand));
      case 'function':
        return ELEMENTARY[node.name](visit(node.operand), math);
      case 'binary':
        return combine(node.operator, visit(node.left), visit(node.right), math);
      case 'call':
        return undefined;
    }
  };
  try {
    return visit(tree);
  } catch (error) {
    if (error instanceof Unbounded) return undefined;
    throw error;
  }
}

function combine(operator: BinaryOperator, a: Interval, b: Interval, math: Arithmetic): Interval {
  if (operator === 'min') return min(a, b);
  if (operator === 'max') return max(a, b);
  return operator === 'power' ? power(a, b, math) : math[operator](a, b);
}

function power(base: Interval, exponent: Interval, math: Arithmetic): Interval {
  const { low, high } = exponent;
  if (low.eq(high) && low.isInteger() && low.e < 30) return math.power(base, BigInt(low.toFixed()));
  if (base.low.isZero() && signOf(exponent) === 1) {
    return base.high.isZero() ? ZERO : { low: ZERO.low, high: power(point(base.high), exponent, math).high };
  }
  return ELEMENTARY.exp(math.multiply(exponent, ELEMENTARY.log(base, math)), math);
}
