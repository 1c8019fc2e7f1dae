// Random points miss a narrow window. Its edges are zeros of some part of the formula, and those can be solved for.

import { Fraction } from 'fraction.js';
import { compileMany } from '../../expression/evaluate.js';
import { type Expr, substitute, symbolsOf } from '../../expression/tree.js';
import { enclose } from '../../symbolic/enclose.js';
import { arithmetic, point } from '../../symbolic/interval.js';
import { type Cell, VANISHING } from '../../symbolic/prover/cell.js';
import { differentiate } from '../../symbolic/prover/differentiate.js';
import type { Point } from '../../symbolic/prover/point.js';
import { gapOf, type Statement } from '../../symbolic/prover/statement.js';
import { boundariesOf, coordinatesOf, decimal, pointIn } from './points.js';

const MAX_BOUNDARIES = 32;
const ZEROS_PER_BOUNDARY = 3;
/** Five evaluations of the secant method take a double to the digits that are kept. */
const REFINEMENT = { steps: 3, digits: 80, kept: 40, reach: 1e-6 };
const BESIDE = new Fraction(1n, 10n ** 12n);
/** Doubles place a zero only roughly where the formula cancels, as exp(-1/delta) - (1 - 1e-13) does. */
const AROUND = [new Fraction(2), new Fraction(1, 2)];

/** Powers of ten away from the start: fine nearby, and then ever coarser. */
const DECADES = [
  ...Array.from({ length: 25 }, (_, step) => step / 8),
  ...Array.from({ length: 18 }, (_, step) => 3.5 + step / 2),
  ...[15, 20, 30, 50, 100, 200, 300],
];

/** A zero of one part of the formula, and a point close to it on either side. */
export interface Crossing {
  readonly at: Point;
  readonly beside: readonly Point[];
  readonly around: readonly Point[];
}

/** A function of the coordinates, which may depend on the one that runs. */
type Boundary = (running: string) => Expr;

interface Zero {
  readonly tree: Expr;
  readonly index: number;
  readonly value: number;
  readonly distance: number;
}

/** Coordinates that satisfy no equation by accident. */
export const genericStart = (names: readonly string[]): number[] =>
  names.map((_, index) => 0.73 + 0.19 * index);

function bisect(f: (x: number) => number, from: number, to: number): number {
  const sign = Math.sign(f(from));
  for (let step = 0; step < 70; step++) {
    const middle = Math.sqrt(from) * Math.sqrt(to);
    if (Math.sign(f(middle)) === sign) from = middle;
    else to = middle;
  }
  return to;
}

/** The changes of sign that doubles show as one coordinate runs. Rounding may invent some, which does no harm. */
function zerosAlong(tree: Expr, names: readonly string[], start: readonly number[], index: number): Zero[] {
  if (!symbolsOf(tree).has(names[index])) return [];
  const compiled = compileMany(tree, names);
  const f = (x: number): number => compiled(start.with(index, x));
  return [1, -1].flatMap((direction) => {
    const grid = DECADES.map((decades) => start[index] * 10 ** (direction * decades));
    const signs = grid.map((x) => (x > 0 && x < Infinity ? Math.sign(f(x)) : NaN));
    const changes = [...grid.keys()].filter((step) => signs[step] * signs[step + 1] < 0);
    return changes
      .slice(0, ZEROS_PER_BOUNDARY)
      .map((step) => ({ tree, index, value: bisect(f, grid[step], grid[step + 1]), distance: step }));
  });
}

/** The zero to many more digits, or as it was if the secant method strays, as it does at a jump. */
function refine({ tree, index, value }: Zero, names: readonly string[], start: readonly number[]): Fraction {
  const { Down } = arithmetic(REFINEMENT.digits);
  const values = new Map(names.map((name, each) => [name, point(start[each])]));
  const sample = (x: InstanceType<typeof Down>) =>
    ({ x, y: enclose(tree, values.set(names[index], point(x)), REFINEMENT.digits)?.low ?? NaN }) as const;
  let [before, last] = [new Down(value).mul(1 + 1e-15), new Down(value)].map(sample);
  for (let step = 0; step < REFINEMENT.steps; step++) {
    const slope = Down.sub(last.y, before.y).div(last.x.sub(before.x));
    const next = last.x.sub(Down.div(last.y, slope));
    if (!next.div(value).sub(1).abs().lt(REFINEMENT.reach)) break;
    [before, last] = [last, sample(next)];
  }
  return decimal(last.x.toExponential(REFINEMENT.kept, Down.ROUND_HALF_UP));
}

/** The gap and its slope, whose zeros are the closest calls of an inequality, and then the parts of the statement. */
function boundariesIn({ values }: Cell, { claim, conditions, limit }: Statement): Boundary[] {
  const parts = boundariesOf([claim.left, claim.right, ...conditions.map(gapOf)])
    .slice(0, MAX_BOUNDARIES)
    .map((tree) => substitute(tree, values))
    .filter((tree) => !symbolsOf(tree).has(VANISHING));
  const gap = substitute(gapOf(claim), values);
  const whole: Boundary[] = [() => gap, (running) => differentiate(gap, [running])];
  return [...(limit || claim.comparator === '=' ? [] : whole), ...parts.map((tree) => () => tree)];
}

/** With `walks`, each boundary is sought from a zero of the one before, which leads to where several meet. */
export function* crossings(statement: Statement, cell: Cell, walks: boolean): Generator<Crossing> {
  const names = coordinatesOf(cell);
  let start = genericStart(names);
  for (const boundary of boundariesIn(cell, statement)) {
    const zeros = names
      .flatMap((name, index) => zerosAlong(boundary(name), names, start, index))
      .sort((a, b) => a.distance - b.distance)
      .slice(0, ZEROS_PER_BOUNDARY);
    for (const zero of zeros) {
      const value = refine(zero, names, start);
      const scaled = (factor: Fraction): Point =>
        pointIn(cell, (index) =>
          index === zero.index ? value.mul(factor) : decimal(start[index].toExponential()),
        );
      const [at, ...beside] = [0, 1, -1].map((side) => scaled(BESIDE.mul(side).add(1)));
      yield { at, beside, around: AROUND.map(scaled) };
    }
    if (walks && zeros.length > 0) start = start.with(zeros[0].index, zeros[0].value);
  }
}
