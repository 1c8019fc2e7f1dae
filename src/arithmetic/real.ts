// Exact arithmetic on closed forms, which falls back on ball arithmetic when its budget is spent.

import type { Fraction } from 'fraction.js';
import { LIMITS } from '../errors.js';
import type { Call, Expr, UnaryFunction } from '../expression/tree.js';
import { NOT_REAL, balls, UNBOUNDED, type Ball, type SeriesCall } from './ball.js';
import { PI } from './exact/atoms.js';
import { difference, digitsOf, fractionOf, ONE, product, rational, scale, sum, UNIT } from './exact/form.js';
import type { Form } from './exact/form.js';
import { formFunction } from './exact/functions.js';
import { formSign, preciseBall, roughBall } from './exact/measure.js';
import { formPower } from './exact/power.js';
import { evaluator, type Field, type Sign } from './field.js';

/** A closed form while there is one of a useful size, and a ball after that. */
export type Real = Form | Ball;

/** A series that may have closed forms. */
export interface ExactCall extends SeriesCall {
  /** The first `count` Taylor coefficients about a point, where they are known. */
  readonly exact: (reals: Reals, at: Form, count: number) => Real[] | undefined;
}

export const isForm = (a: Real): a is Form => Array.isArray(a);
export const isExactZero = (a: Real): boolean => (isForm(a) ? a.length === 0 : a.mid === 0 && a.rad === 0);
export const rationalOf = (a: Real): Fraction | undefined => (isForm(a) ? fractionOf(a) : undefined);

export function ballOf(a: Real): Ball {
  if (!isForm(a)) return a;
  const rough = roughBall(a);
  return rough.rad <= 1e-13 * Math.abs(rough.mid) ? rough : preciseBall(a);
}

const MAX_TERMS = 48;
const MAX_KEY_LENGTH = 6000;
/** One unit is about one product of two small fractions. */
const DEFAULT_BUDGET = 250_000;

/** The cost of one pass over the form, in the units of the budget. */
function weight(form: Form): number {
  return form.reduce((total, { coefficient, factors }) => {
    const words = digitsOf(coefficient) / 19;
    return total + 1 + 2 * factors.length + words + (words * words) / 16;
  }, 0);
}

const fits = (form: Form): boolean =>
  form.length <= MAX_TERMS &&
  form.reduce((total, term) => total + term.key.length, 0) <= MAX_KEY_LENGTH &&
  form.every((term) => digitsOf(term.coefficient) <= LIMITS.digits);

/** Exact arithmetic with a budget of work. When that is spent, results are balls. */
export class Reals implements Field<Real> {
  readonly pi = PI;

  constructor(private budget = DEFAULT_BUDGET) {}

  of(value: Fraction | number): Real {
    return rational(value);
  }

  negate(a: Real): Real {
    return isForm(a) ? scale(a, -1) : balls.negate(a);
  }

  add(a: Real, b: Real): Real {
    if (isExactZero(a) || isExactZero(b)) return isExactZero(a) ? b : a;
    const exact = isForm(a) && isForm(b) && this.attempt((weight(a) + weight(b)) / 4, () => sum([a, b]));
    return exact || balls.add(ballOf(a), ballOf(b));
  }

  subtract(a: Real, b: Real): Real {
    return this.add(a, this.negate(b));
  }

  multiply(a: Real, b: Real): Real {
    if (isForm(a) && isForm(b)) {
      if (a.length === 0 || b.length === 0) return [];
      const small = a.length * b.length <= 8 * MAX_TERMS;
      const exact = small && this.attempt(weight(a) * b.length + weight(b) * a.length, () => product(a, b));
      if (exact) return exact;
    }
    const ball = balls.multiply(ballOf(a), ballOf(b));
    return isExactZero(ball) ? [] : ball;
  }

  divide(a: Real, b: Real): Real {
    if (isForm(a) && isForm(b) && b.length > 1 && a.length === b.length && formSign(b)) {
      const ratio = a[0].coefficient.div(b[0].coefficient);
      if (difference(a, scale(b, ratio)).length === 0) return rational(ratio);
    }
    const inverse = isForm(a) && isForm(b) && this.attempt(4 * weight(b), () => formPower(b, UNIT.neg()));
    if (inverse) return this.multiply(a, inverse);
    return isExactZero(a) && this.sign(b) ? [] : balls.divide(ballOf(a), ballOf(b));
  }

  power(a: Real, b: Real): Real {
    const exponent = rationalOf(b);
    if (!exponent) {
      if (isExactZero(a) && this.sign(b) === 1) return [];
      return this.apply('exp', this.multiply(b, this.apply('log', a)));
    }
    if (isForm(a) && exponent.n === 0n) return ONE;
    if (isForm(a) && a.length > 1 && exponent.d === 1n && exponent.s > 0n && exponent.n < MAX_TERMS) {
      const half = this.power(a, rational(exponent.n / 2n));
      return this.multiply(this.multiply(half, half), exponent.n % 2n === 0n ? ONE : a);
    }
    const exact = isForm(a) && this.attempt(20 * weight(a), () => formPower(a, exponent));
    return exact || balls.power(ballOf(a), balls.of(exponent));
  }

  max(a: Real, b: Real): Real {
    const sign = this.sign(this.subtract(a, b));
    return sign === undefined ? balls.max(ballOf(a), ballOf(b)) : sign > 0 ? a : b;
  }

  min(a: Real, b: Real): Real {
    return this.negate(this.max(this.negate(a), this.negate(b)));
  }

  apply(name: UnaryFunction, a: Real): Real {
    const exact = isForm(a) && this.attempt(20 * weight(a), () => formFunction(name, a));
    return exact || (this.isBeyondOne(name, a) ? NOT_REAL : balls.apply(name, ballOf(a)));
  }

  /** A ball would take 1 + 1e-17 for a rounded 1. */
  private isBeyondOne(name: UnaryFunction, a: Real): boolean {
    if ((name !== 'asin' && name !== 'acos') || !isForm(a)) return false;
    const end = this.of(Math.sign(ballOf(a).mid));
    return Math.abs(ballOf(a).mid) > 0.999 && this.sign(this.multiply(end, this.subtract(a, end))) === 1;
  }

  call(node: Call, at: Real, count: number): Real[] {
    const exact = isForm(at) && (node as ExactCall).exact(this, at, count);
    return exact || balls.call(node, ballOf(at), count);
  }

  sign(a: Real): Sign | undefined {
    return isForm(a) ? formSign(a) : balls.sign(a);
  }

  convolve(a: readonly Real[], b: readonly Real[], n: number, first: number, last: number): Real {
    const products: Real[] = [];
    let exact = true;
    for (let j = first; j <= last; j++) {
      if (!isExactZero(a[j]) && !isExactZero(b[n - j])) exact &&= isForm(a[j]) && isForm(b[n - j]);
    }
    for (let j = first; j <= last; j++) {
      if (isExactZero(a[j]) || isExactZero(b[n - j])) continue;
      // One ball makes the sum a ball, so no work is spent on the other products.
      products.push(exact ? this.multiply(a[j], b[n - j]) : balls.multiply(ballOf(a[j]), ballOf(b[n - j])));
    }
    return this.sum(products);
  }

  sum(values: readonly Real[]): Real {
    const cost = values.every(isForm)
      ? values.reduce((total, form) => total + 2 * weight(form), 0)
      : undefined;
    const exact = cost !== undefined && this.attempt(cost, () => sum(values as Form[]));
    return exact || values.map(ballOf).reduce((a, b) => balls.add(a, b), balls.of(0));
  }

  private attempt(cost: number, compute: () => Form | undefined): Form | undefined {
    if (cost > this.budget) return undefined;
    this.budget -= cost;
    const form = compute();
    return form && fits(form) ? form : undefined;
  }
}

/** The value of a tree that has no symbol. */
export const constantOf = (tree: Expr): Real => evaluator<Real>(tree, new Reals())(UNBOUNDED);
