// Some limits do not say which parameter moves. One reading is checked, and its verdict stands only if the others agree.

import { apply, integer, negate, subtract, symbol } from '../../expression/build.js';
import { print } from '../../expression/print.js';
import {
  children,
  type Expr,
  isSequence,
  mapChildren,
  nodes,
  substitute,
  symbolsOf,
} from '../../expression/tree.js';
import { isRational, solveLinear } from '../../prover/invert.js';
import { type Comparison, gapOf, type Limit, type OtherLimit } from '../../prover/statement.js';
import { movesWith, type Tie } from '../../prover/ties.js';
import { limitAlong, pathsTo } from './approach.js';
import type { Piece } from './read.js';
import { holds, isUndecided, type Settled } from './settle-scalars.js';

/** A piece's limit and assumptions, in the parameters alone. */
export interface Expanded {
  readonly limit: Limit;
  readonly assumed: readonly Comparison[];
  readonly expand: (tree: Expr) => Expr;
  readonly tie?: Tie;
}

/** No symbol of a formula can start with `#`. */
const VALUE = '#value';
const ADVICE = 'Give the parameter that moves an equation or a limit of its own';

/** What stands below the line, where the limit is in a symbol such as rho = lambda/n. */
function scaleOf({ limit }: Piece, { expand }: Expanded): Expr | undefined {
  const subject = limit && expand(limit.subject);
  return subject?.kind === 'binary' && symbolsOf(subject).size > 1 ? subject.right : undefined;
}

/** That the symbol of the limit has a value. */
export function conditionsOfScale(piece: Piece, expanded: Expanded): Comparison[] {
  const left = scaleOf(piece, expanded);
  const mayVanish = [...(left ? symbolsOf(left) : [])].some(
    (name) => piece.vocabulary.ranges.get(name) !== 'positive',
  );
  return left && mayVanish ? [{ left, comparator: '!=', right: integer(0) }] : [];
}

/** The parameters that the author speaks of by themselves, under any name. Nobody takes those to move unsaid. */
function spokenOf({ claim, vocabulary }: Piece, { expand }: Expanded): string[] {
  const mapped = [...vocabulary.names().values()].filter(
    ({ kind, isOfTheory, parameters }) => kind === 'map' && !isOfTheory && !parameters,
  );
  return [...symbolsOf(gapOf(claim)), ...mapped.map(({ name }) => name)]
    .map((name) => [...symbolsOf(expand(symbol(name)))])
    .flatMap((names) => (names.length === 1 ? names : []));
}

/** A ratio also reaches its target if a parameter below the line moves. */
function byTheScale(piece: Piece, expanded: Expanded): OtherLimit[] {
  const { limit, assumed, expand, tie } = expanded;
  const scale = scaleOf(piece, expanded);
  if (!piece.limit || !scale || !nodes(scale).every(isRational)) return [];
  // Under its own name, it is plainly the parameter that moves.
  if (movesWith(tie, limit.parameter).includes(print(piece.limit.subject))) return [];
  const approach = {
    ...piece.limit,
    subject: expand(piece.limit.subject),
    target: expand(piece.limit.target),
  };
  const fixed = [...spokenOf(piece, expanded), ...(limit.inTarget ?? [])];
  return [...symbolsOf(scale)]
    .filter((name) => !isSequence(name) && !movesWith(tie, name).some((each) => fixed.includes(each)))
    .flatMap((name) => {
      const paths = inversesOf(approach.subject, name).flatMap((inverse) =>
        pathsTo(approach).map((path) => substitute(inverse, new Map([[VALUE, path]]))),
      );
      const texts = [`${limit.parameter} moving`, `${name} moving in its place`] as const;
      return paths.length > 0 ? [{ limit: limitAlong(name, paths, approach, assumed, tie), texts }] : [];
    });
}

/** One parameter of a tree in terms of the tree's value, if it or its square occurs linearly. */
function inversesOf(tree: Expr, name: string): Expr[] {
  const gap = subtract(tree, symbol(VALUE));
  const plain = solveLinear(gap, name);
  if (plain) return [plain];
  const square = solveLinear(withSquareAsSymbol(gap, name), name);
  return square && !hasOddPower(gap, name) ? [apply('sqrt', square), negate(apply('sqrt', square))] : [];
}

const isSquareOf = (node: Expr, name: string): boolean => print(node) === `${name}^2`;

const withSquareAsSymbol = (tree: Expr, name: string): Expr =>
  isSquareOf(tree, name) ? symbol(name) : mapChildren(tree, (child) => withSquareAsSymbol(child, name));

const hasOddPower = (tree: Expr, name: string): boolean =>
  !isSquareOf(tree, name) &&
  (print(tree) === name || children(tree).some((child) => hasOddPower(child, name)));

/**
 * In `lambda/delta = c` the author's symbol stands alone and so follows, but it is as likely to be a constant. So is one
 * that nothing else uses, since its equation would then say nothing.
 */
function byAConstant({ claim, vocabulary }: Piece, { limit, assumed, expand }: Expanded): OtherLimit[] {
  const uses = [expand(gapOf(claim)), ...assumed.map(gapOf)].map(symbolsOf);
  return [...limit.followers].flatMap(([name, formula]) => {
    const fixed = [...symbolsOf(formula)].filter(
      (each) => each !== limit.parameter && !limit.followers.has(each),
    );
    const isOnTheRight = assumed.some(({ left, right }) => left === formula && print(right) === name);
    const isUnused = uses.filter((names) => names.has(name)).length === 1;
    const mayBeConstant = fixed.some((each) => isOnTheRight || isUnused || !vocabulary.isOwn(each));
    if (!vocabulary.isOwn(name) || !mayBeConstant) return [];
    const followers = new Map([...limit.followers].filter(([each]) => each !== name));
    const other = { ...limit, followers, inTarget: [...(limit.inTarget ?? []), name] };
    const texts = [`${name} following ${print(formula)}`, `${name} fixed`] as const;
    return [{ limit: other, texts, isAsLikely: true }];
  });
}

export const otherLimitsOf = (piece: Piece, expanded: Expanded): OtherLimit[] => [
  ...byTheScale(piece, expanded),
  ...byAConstant(piece, expanded),
];

/** The verdict on the first reading, unless another speaks against it. */
export function onEveryReading(
  first: Settled,
  others: readonly OtherLimit[],
  decide: (limit: Limit) => Settled,
): Settled {
  for (const { limit, texts, isAsLikely } of others) {
    if (!holds(first) && !(isAsLikely && first.status === 'refuted')) continue;
    const other = decide(limit);
    if (first.status === 'refuted' && isUndecided(other)) {
      const reason = `it has two readings: it fails with ${texts[0]}, and is undecided with ${texts[1]}. ${ADVICE}`;
      return { status: 'inconclusive', cases: first.cases, reason, point: first.point };
    }
    const failing = holds(first) ? other : first;
    if (failing.status !== 'refuted' || !(holds(first) || holds(other))) continue;
    const [holding, fails] = holds(first) ? texts : texts.toReversed();
    const reason = `it has two readings: it holds with ${holding}, and fails with ${fails}. ${ADVICE}`;
    return { status: 'inconclusive', cases: first.cases, reason, point: failing.point };
  }
  return first;
}
