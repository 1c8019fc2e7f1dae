import fc from 'fast-check';
import { Fraction } from 'fraction.js';
import { rational, subtract, integer, symbol } from '../../expression/build.js';
import { type Expr, nodes, substitute, symbolsOf } from '../../expression/tree.js';
import { type Cell, VANISHING } from '../../symbolic/prover/cell.js';
import { chartsFor, domainCells } from '../../symbolic/prover/charts.js';
import { exactValue, isMoving, type Point } from '../../symbolic/prover/point.js';
import { admittedCells, threshold } from '../../symbolic/prover/prove.js';
import type { Statement } from '../../symbolic/prover/statement.js';

const MAX_CELLS = 24;
const MAX_BOUNDARIES = 12;
const SMALL = ['2', '1/2', '3', '1/3', '5', '1/5', '7', '1/7'].map((text) => new Fraction(text));
const ONE = new Fraction(1);

function coordinatesOf(cell: Cell): string[] {
  const names = new Set([...cell.values.values()].flatMap((value) => [...symbolsOf(value)]));
  return [...names].filter((name) => name !== VANISHING);
}

function pointIn(cell: Cell, coordinate: (index: number) => Fraction): Point {
  const chosen = new Map(coordinatesOf(cell).map((name, index) => [name, rational(coordinate(index))]));
  const values = [...cell.values].map(([name, tree]) => {
    const value = substitute(tree, chosen);
    return [name, isMoving(value) ? value : (exactValue(value, new Map()) ?? value)] as const;
  });
  return new Map(values);
}

export const centreOf = (cell: Cell): Point => pointIn(cell, () => ONE);

/** A few points of each cell with small coordinates, the plainest first. */
export function* simplePoints(cells: readonly Cell[]): Generator<Point> {
  for (const cell of cells.slice(0, MAX_CELLS)) yield centreOf(cell);
  for (const cell of cells.slice(0, 3)) {
    const count = coordinatesOf(cell).length;
    for (let changed = 0; changed < count; changed++) {
      yield pointIn(cell, (index) => (index === changed ? SMALL[changed % 2] : ONE));
    }
    for (const turn of count > 0 ? [0, 1] : [])
      yield pointIn(cell, (index) => SMALL[(index + turn) % SMALL.length]);
  }
}

/** The admitted cells of the chart in which points tend to have rational values. */
export function simpleCells(statement: Statement): Cell[] {
  for (const chart of chartsFor(statement)) {
    const cells = admittedCells(statement, chart, threshold(statement));
    if (cells) return cells;
  }
  return domainCells(statement, 'plain');
}

/** Where something changes: the kinks of the formula, and the zeros of its differences. */
function boundariesOf({ claim, ranges }: Statement): Expr[] {
  const all = [claim.left, claim.right].flatMap(nodes);
  const found = all.flatMap((node) => {
    if (node.kind === 'function')
      return node.name === 'log' ? [subtract(node.operand, integer(1))] : [node.operand];
    if (node.kind !== 'binary') return [];
    if (node.operator === 'min' || node.operator === 'max') return [subtract(node.left, node.right)];
    return node.operator === 'subtract' || node.operator === 'add' ? [node] : [];
  });
  const isSimple = (tree: Expr): boolean => symbolsOf(tree).size > 0 && nodes(tree).length < 16;
  const units = [...ranges.keys()].map((name) => subtract(symbol(name), integer(1)));
  const simple = [...found.filter(isSimple).sort((a, b) => nodes(a).length - nodes(b).length), ...units];
  return simple.slice(0, MAX_BOUNDARIES);
}

/** Cells that end at a boundary which the formula names, so that small coordinates lie close to it. */
export function boundaryCells(statement: Statement): Cell[][] {
  return boundariesOf(statement).flatMap((boundary) => {
    const cells = admittedCells(statement, 'plain', [boundary])?.filter(({ depth }) => depth > 0);
    return cells?.length ? [cells] : [];
  });
}

const magnitude = (decades: number): fc.Arbitrary<Fraction> =>
  fc
    .tuple(fc.integer({ min: 100, max: 999 }), fc.integer({ min: -decades, max: decades - 1 }))
    .map(([digits, exponent]) => new Fraction(10).pow(exponent - 2).mul(digits));

function pointsOf(cells: readonly Cell[]): fc.Arbitrary<Point> {
  const choices = cells.map((cell) => {
    const length = coordinatesOf(cell).length;
    const arrays = [magnitude(12), magnitude(1), fc.oneof(magnitude(12), magnitude(1))].map((each) =>
      fc.array(each, { minLength: length, maxLength: length }),
    );
    const arbitrary = fc.oneof(...arrays).map((values) => pointIn(cell, (index) => values[index]));
    // The interior gets more draws than the faces of the domain.
    return { arbitrary, weight: 3 ** length };
  });
  return fc.oneof(...choices);
}

/**
 * Random points over 24 orders of magnitude, drawn in the parameters themselves: anywhere, on each side of δ = 1 and
 * at it, and in each further group of cells.
 */
export function randomPoints(
  statement: Statement,
  further: readonly Cell[][],
  count: number,
  seed: number,
): Point[] {
  const anywhere = admittedCells(statement, 'plain', []) ?? domainCells(statement, 'plain');
  const groups = [anywhere, admittedCells(statement, 'plain', threshold(statement)) ?? [], ...further];
  const arbitrary = fc.oneof(...groups.filter((cells) => cells.length > 0).map(pointsOf));
  return fc.sample(arbitrary, { numRuns: count, seed, unbiased: true });
}
