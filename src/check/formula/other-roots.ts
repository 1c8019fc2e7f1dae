// With the free symbols fixed, an equation may have no root in its range, or several.

import { integer, power, symbol } from '../../expression/build.js';
import { symbolsOf } from '../../expression/tree.js';
import { type Cell, cellOf, reparametrise } from '../../prover/cell.js';
import { domainCells } from '../../prover/charts.js';
import { differentiate } from '../../prover/differentiate.js';
import { exactValue, isMoving, type Point } from '../../prover/point.js';
import { admittedCells, cellsMeeting } from '../../prover/prove.js';
import { type Comparison, gapOf, type Statement } from '../../prover/statement.js';
import { hasSequences, onSpectrum } from '../../theory/spectra.js';
import { pointText } from './counterexample.js';
import { judge, meetsConditions } from './judge.js';
import { centreOf, coordinatesOf, pointAt, randomPoints, simpleCells, simplePoints } from './points.js';

/** The powers of ten from which a root with no closed form is sought. */
const STARTS = [0, -1, 1, -3, 3, -8, 8];
const RANDOM_POINTS = 8;

const namesOf = ({ roots = [] }: Statement): string[] => roots.flatMap(({ names }) => names);
export const conditionsOfRoots = ({ roots = [] }: Statement): Comparison[] =>
  roots.flatMap(({ bounds, equations }) => [...bounds, ...equations]);

/** Where the root leads the limit, each of its branches is a path. */
function branchesAt(statement: Statement, point: Point): Cell[] | null {
  const fixed = [...point]
    .filter(([, value]) => !isMoving(value))
    .map(([name, right]): Comparison => ({ left: symbol(name), comparator: '=', right }));
  const cells = admittedCells({ ...statement, conditions: [...fixed, ...statement.conditions] }, 'plain', []);
  // The number that a root may tend to is no coordinate of a branch that runs to 0 or to infinity.
  return (
    cells?.map((cell) => ({
      ...cell,
      values: new Map([...cell.values].filter(([name]) => point.has(name))),
    })) ?? null
  );
}

/** One cell for each choice of the roots' signs, at this point's free symbols. */
function signCells(statement: Statement, point: Point): Cell[] {
  const names = namesOf(statement);
  const ranges = new Map([...statement.ranges].filter(([name]) => names.includes(name)));
  const isOnAPath = statement.limit !== undefined;
  const limit = { parameter: '', paths: [symbol('')], followers: new Map(), tied: new Set(names) };
  return domainCells(
    { ...statement, ranges, tie: undefined, limit: isOnAPath ? limit : undefined },
    'plain',
  ).map((cell) => {
    const own = [...cell.values].filter(([name]) => names.includes(name));
    return reparametrise({ ...cell, values: new Map([...point, ...own]) }, new Map());
  });
}

/** Cells that hold all the roots at this point's free symbols. Null if the algebra gives up. */
function rootCells(statement: Statement, point: Point): Cell[] | null {
  if (namesOf(statement).includes(statement.limit?.parameter ?? '')) return branchesAt(statement, point);
  return cellsMeeting(signCells(statement, point), conditionsOfRoots(statement), []);
}

/** Where the algebra gives up, a search can still eliminate an unknown by the first equation or by the last. */
function cellsToSearch(statement: Statement, point: Point): Cell[] {
  const equations = (statement.roots ?? []).flatMap((root) => root.equations);
  const orders = equations.length > 1 ? [equations, equations.toReversed()] : [equations];
  return (statement.limit ? [] : signCells(statement, point)).flatMap((cell) =>
    orders.map((order) => ({ ...cell, equations: order })),
  );
}

function isDoubleRoot({ roots = [], limit }: Statement, point: Point): boolean {
  return roots.some(({ names, equations, isUnique }) => {
    if (limit || names.length > 1 || isUnique()) return false;
    const slope = exactValue(differentiate(gapOf(equations[0]), names), point);
    return slope?.kind === 'number' && slope.value.n === 0n;
  });
}

/** Whether the point's root is a double one, or may have others beside it that no search would find. */
export function mayHideARoot(statement: Statement, point: Point): boolean {
  if (!statement.roots || statement.roots.every((root) => root.isUnique())) return false;
  const areAllKnown = rootCells(statement, point)?.every((cell) => coordinatesOf(cell).length === 0);
  return !areAllKnown || isDoubleRoot(statement, point);
}

/** Under a limit, a branch is tried only if the number that it tends to can be written down. */
export function mayHideABranch(statement: Statement, path: Point): boolean {
  const { limit } = statement;
  const moves = (name: string): boolean => name === limit?.parameter || !!limit?.tied?.has(name);
  return namesOf(statement).some(moves) && mayHideARoot(statement, path);
}

/** A point with the same free symbols and another root, at which the statement holds. */
export function otherRootThatHolds(statement: Statement, point: Point): Point | undefined {
  if (!statement.roots || statement.roots.every((root) => root.isUnique())) return undefined;
  const ofAssumptions = (point.solves ?? []).filter(
    (each) => !namesOf(statement).some((name) => symbolsOf(gapOf(each)).has(name)),
  );
  for (const cell of rootCells(statement, point) ?? cellsToSearch(statement, point)) {
    const names = coordinatesOf(cell);
    for (const decades of names.length > 0 ? STARTS : [0]) {
      const found = pointAt(cell, new Map(names.map((name) => [name, power(integer(10), integer(decades))])));
      const other = Object.assign(new Map(found), { solves: [...ofAssumptions, ...(found.solves ?? [])] });
      if (judge(statement, other) === 'holds') return other;
    }
  }
  return undefined;
}

/** The point with a positive value for each root, if those can be found. */
export function withRootsSolved(statement: Statement, values: Point): Point | undefined {
  const { roots = [] } = statement;
  const unknowns = roots.flatMap(({ names }) => names.map((name) => [name, symbol(`#${name}`)] as const));
  const point = centreOf({
    ...cellOf(new Map([...values, ...unknowns])),
    equations: roots.flatMap(({ equations }) => equations),
  });
  return meetsConditions(statement, point) ? point : undefined;
}

/** True only where the algebra shows it. */
export const hasNoRoot = (statement: Statement, point: Point): boolean =>
  rootCells(statement, point)?.length === 0;

/** The domain of the free symbols alone. */
export function withoutRoots(statement: Statement): Statement {
  const names = namesOf(statement);
  const isFree = (condition: Comparison): boolean =>
    !conditionsOfRoots(statement).includes(condition) &&
    !names.some((name) => symbolsOf(gapOf(condition)).has(name));
  const tied = [...(statement.limit?.tied ?? [])].filter((name) => !names.includes(name));
  return {
    ...statement,
    conditions: statement.conditions.filter(isFree),
    ranges: new Map([...statement.ranges].filter(([name]) => !names.includes(name))),
    roots: undefined,
    limit: statement.limit && { ...statement.limit, tied: tied.length > 0 ? new Set(tied) : undefined },
  };
}

/** Values of the free symbols at which some equation provably has no root in its range. */
function pointWithNoRoot(statement: Statement): Point | undefined {
  if (!statement.roots || statement.limit) return undefined;
  const free = withoutRoots(statement);
  const cells = simpleCells(free);
  const points = cells.length > 0 ? [...simplePoints(cells), ...randomPoints([cells], RANDOM_POINTS, 0)] : [];
  return points.find((point) => meetsConditions(free, point) && hasNoRoot(statement, point));
}

/** Says which root is missing and where, if such a point is found. */
export function missingRootText(statement: Statement): string | undefined {
  const instance = hasSequences(statement) ? onSpectrum(statement, [1]) : statement;
  const point = pointWithNoRoot(instance);
  return (
    point &&
    `${namesOf(statement).join(' or ')} has no root in its range, such as ${pointText(instance, point)}`
  );
}
