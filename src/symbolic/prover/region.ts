import { Fraction } from 'fraction.js';
import type { Expr, UnaryFunction } from '../../expression/tree.js';
import { spend, Undecided } from './budget.js';
import { type Cell, NoValue, Split } from './cell.js';
import { type Factor, Field, negative, number, ONE, product, type Rational, toPower, ZERO } from './field.js';
import { absolute, squareRootOf } from './roots.js';
import { type Evidence, evident, learn, sign, vanishes } from './signs.js';

type Binary = Extract<Expr, { kind: 'binary' }>;

const MAX_DEPTH = 24;
const MAX_ROOTS = 3;

/** The one rational argument at which each function is rational, and its value there. */
const RATIONAL_AT: Partial<Record<UnaryFunction, readonly [Rational, Rational]>> = {
  exp: [ZERO, ONE],
  log: [ONE, ZERO],
  sin: [ZERO, ZERO],
  cos: [ZERO, ONE],
  tan: [ZERO, ZERO],
  asin: [ZERO, ZERO],
  acos: [ONE, ZERO],
  atan: [ZERO, ZERO],
  sinh: [ZERO, ZERO],
  cosh: [ZERO, ONE],
  tanh: [ZERO, ZERO],
  erf: [ZERO, ZERO],
};

/** The formula is not algebraic. */
export class Transcendental extends Undecided {}

/** Exact arithmetic on one cell. A value stands for the formula wherever no divisor in it is 0. */
export class Region {
  readonly field = new Field();
  readonly known = new Map<Factor, Evidence>();
  private readonly values = new Map<Expr, Rational>();

  constructor(readonly cell: Cell) {}

  /** Takes in the cell's facts. False if they contradict each other. */
  open(): boolean {
    return this.cell.facts.every((fact) => {
      const value = this.value(fact.tree);
      const found = evident(this, value);
      if (found?.strict) return found.sign === fact.sign;
      learn(this, value, { sign: fact.sign, strict: true });
      return found === null || found.sign * fact.sign >= 0;
    });
  }

  value(tree: Expr): Rational {
    const value = this.values.get(tree) ?? this.compute(tree);
    this.values.set(tree, value);
    return value;
  }

  private compute(tree: Expr): Rational {
    spend(10);
    switch (tree.kind) {
      case 'number':
        return number(tree.value);
      case 'symbol': {
        const meaning = this.cell.values.get(tree.name);
        return meaning ? this.value(meaning) : this.field.coordinate(tree.name);
      }
      case 'negate':
        return negative(this.value(tree.operand));
      case 'function':
        return this.apply(tree.name, tree.operand);
      case 'binary':
        return this.combine(tree);
      default:
        throw new Transcendental();
    }
  }

  private apply(name: UnaryFunction, operand: Expr): Rational {
    const f = this.value(operand);
    if (name === 'sqrt') return squareRootOf(this, f);
    if (name === 'abs') return absolute(this, f);
    if (name === 'sign') return number(BigInt(sign(this, f)));
    if (name === 'step') return number(new Fraction(sign(this, f) + 1, 2));
    if (name === 'relu') return sign(this, f) > 0 ? f : ZERO;
    const special = RATIONAL_AT[name];
    if (special && vanishes(this, this.field.difference(f, special[0]))) return special[1];
    throw new Transcendental();
  }

  private combine({ operator, left, right }: Binary): Rational {
    const [f, g] = [this.value(left), this.value(right)];
    switch (operator) {
      case 'add':
        return this.sum(f, g);
      case 'subtract':
        return this.sum(f, negative(g));
      case 'multiply':
        return product(f, g);
      case 'divide':
        return product(f, this.reciprocal(g));
      case 'power':
        return this.power(f, g);
      default:
        return sign(this, this.field.difference(f, g)) > 0 === (operator === 'max') ? f : g;
    }
  }

  /** Multiplying out hides that a sum of squares is positive, so that is noted first. */
  private sum(f: Rational, g: Rational): Rational {
    const total = this.field.sum(f, g);
    const [a, b] = [evident(this, f), evident(this, g)];
    if (a && b && a.sign !== 0 && a.sign === b.sign)
      learn(this, total, { sign: a.sign, strict: a.strict || b.strict });
    return total;
  }

  private reciprocal(f: Rational): Rational {
    if (vanishes(this, f)) throw new NoValue('pole');
    return toPower(f, -1);
  }

  private power(base: Rational, exponent: Rational): Rational {
    const { s, n, d } = exponent.coefficient;
    const roots = Math.log2(Number(d));
    if (exponent.factors.size > 0 || d > 2 ** MAX_ROOTS || !Number.isInteger(roots))
      throw new Transcendental();
    let result = base;
    for (let count = 0; count < roots; count++) result = squareRootOf(this, result);
    return toPower(s < 0n ? this.reciprocal(result) : result, Number(n));
  }
}

/** Runs `work` on each cell, splitting the cell wherever it asks for a sign that varies. */
export function* explore<T>(
  cells: readonly Cell[],
  work: (region: Region) => T,
): Generator<[Cell, T | NoValue]> {
  for (const cell of cells) {
    if (cell.depth > MAX_DEPTH) throw new Undecided('the algebra needs too many cases');
    const region = new Region(cell);
    try {
      if (region.open()) yield [cell, work(region)];
    } catch (error) {
      if (error instanceof Split) yield* explore(error.parts, work);
      else if (error instanceof NoValue) yield [cell, error];
      else throw error;
    }
  }
}
