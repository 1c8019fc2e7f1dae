// The domain as cells, each a whole orthant of positive coordinates.

import { add, divide, integer, negate, subtract, symbol } from '../expression/build.js';
import { type Expr, nodes, substitute, symbolsOf } from '../expression/tree.js';
import { attempt } from './budget.js';
import { type Cell, cellOf, MARGIN, tied } from './cell.js';
import { explore } from './region.js';
import { type Comparison, isTrue, type Range, type Statement } from './statement.js';
import { membersOf, type Tie, withFollower } from './ties.js';

type Values = ReadonlyMap<string, Expr>;

/** A theory's own coordinates. Both maps may also use the parameters that the chart keeps. */
export interface Chart {
  readonly coordinates: Values;
  readonly parameters: Values;
  /** The parameters that it replaces or uses. */
  readonly needs: readonly string[];
}

/** In the `plain` chart each parameter is its own coordinate. The `rational` one is the theory's. */
export type ChartName = 'plain' | 'rational';

const BUDGET = 1_000_000;

const coordinate = (name: string): Expr => symbol(`#${name}`);
/** One that no parameter's can be mistaken for, whatever its name. */
const auxiliary = (name: string): Expr => coordinate(`#${name}`);

/** Whether every positive value of the parameters comes from positive coordinates. Else a proof could miss some. */
export function coversTheDomain({ coordinates, parameters }: Omit<Chart, 'needs'>): boolean {
  const facts = [
    ...[...coordinates.values()].map((left): Comparison => ({ left, comparator: '>', right: integer(0) })),
    ...[...parameters].map(([name, tree]): Comparison => ({
      left: substitute(tree, coordinates),
      comparator: '=',
      right: symbol(name),
    })),
  ];
  const names = facts.flatMap(({ left, right }) => [...symbolsOf(subtract(left, right))]);
  const orthant = cellOf(new Map(names.map((name) => [name, coordinate(name)])));
  const found = attempt(BUDGET, () => [
    ...explore([orthant], (region) => facts.every((fact) => isTrue(region, fact))),
  ]);
  return found?.every(([, holds]) => holds === true) ?? false;
}

/** The charts that suit a statement, the best first. */
export function chartsFor({ claim, conditions, ranges, limit, chart }: Statement): ChartName[] {
  const trees = [claim, ...conditions].flatMap(({ left, right }) => [left, right]);
  const hasRoot = trees.flatMap(nodes).some((node) => node.kind === 'function' && node.name === 'sqrt');
  return !limit && hasRoot && chart?.needs.every((name) => ranges.has(name))
    ? ['rational', 'plain']
    : ['plain'];
}

function choices(x: Expr, range: Range): Expr[] {
  return { positive: [x], nonnegative: [x, integer(0)], real: [x, integer(0), negate(x)] }[range];
}

/** How the two parts of a tie make up its whole. Either may be 0. */
function shares({ whole, part, other }: Tie): Values[] {
  const total = coordinate(whole);
  return [divide(total, add(integer(1), auxiliary('share'))), integer(0), total].map(
    (rest) =>
      new Map([
        [part, subtract(total, rest)],
        [other, rest],
        [whole, total],
      ]),
  );
}

/** The same with a coordinate for each part, so that one can move while the other stays. */
function separateShares(tie: Tie, own: (name: string) => Expr): Values[] {
  return [
    [own(tie.part), own(tie.other)],
    [own(tie.part), integer(0)],
    [integer(0), own(tie.other)],
  ].map(([part, other]) =>
    withFollower(
      tie,
      new Map([
        [tie.part, part],
        [tie.other, other],
      ]),
    ),
  );
}

/** The values with one of them changed, and the tie kept. */
export function withValue(
  values: Values,
  tie: Tie | undefined,
  name: string,
  value: Expr,
): Map<string, Expr> {
  const isTied = membersOf(tie).every((member) => values.has(member));
  const changes = withFollower(
    isTied ? tie : undefined,
    new Map([[name, value]]),
    (each) => values.get(each) ?? symbol(each),
  );
  return new Map([...values, ...changes]);
}

/** The values with one of them changed, and the followers of a limit worked out again. */
export const withFollowers = (
  values: Values,
  { limit, tie }: Pick<Statement, 'limit' | 'tie'>,
  name: string,
  value: Expr,
): Values =>
  [...(limit?.followers ?? [])].reduce(
    (moved, [follower, tree]) => withValue(moved, tie, follower, substitute(tree, moved)),
    withValue(values, tie, name, value),
  );

/** The values on each path of a limit. */
export function along(values: Values, statement: Pick<Statement, 'limit' | 'tie'>): Values[] {
  const { limit } = statement;
  if (!limit) return [values];
  return limit.paths.map((path) =>
    withFollowers(values, statement, limit.parameter, substitute(path, values)),
  );
}

function inChart(values: Values, { coordinates, parameters }: Chart): Values {
  const known = new Map([
    ...values,
    ...[...coordinates.keys()].map((name) => [name, auxiliary(name)] as const),
  ]);
  return new Map([
    ...values,
    ...[...parameters].map(([name, tree]) => [name, substitute(tree, known)] as const),
  ]);
}

/** Cells that cover the ranges, with a cell of its own for each part of the boundary. The interior comes first. */
export function domainCells(statement: Statement, chartName: ChartName): Cell[] {
  const { ranges, limit, tie, chart } = statement;
  const own = (name: string): Expr => (limit?.tied?.has(name) ? symbol(tied(name)) : coordinate(name));
  let all: Values[] = [new Map()];
  if (tie && ranges.has(tie.part)) all = limit?.tied ? separateShares(tie, own) : shares(tie);
  if (limit?.tied) all = all.map((values) => new Map(values).set(MARGIN, coordinate(MARGIN)));
  for (const [name, range] of ranges) {
    if (all[0].has(name)) continue;
    const isSet = name === limit?.parameter || limit?.followers.has(name);
    const options = isSet ? [coordinate(name)] : choices(own(name), range);
    all = options.flatMap((value) => all.map((values) => new Map(values).set(name, value)));
  }
  if (chartName === 'rational' && chart) all = all.map((values) => inChart(values, chart));
  return all.flatMap((values) => along(values, statement)).map(cellOf);
}
