// A limit as paths in a coordinate that falls to 0, with the parameters that equations make follow.

import { InputError } from '../../errors.js';
import { add, apply, divide, integer, multiply, negate, symbol } from '../../expression/build.js';
import { print } from '../../expression/print.js';
import { type Expr, isSequence, nodes, substitute, symbolsOf } from '../../expression/tree.js';
import { VANISHING } from '../../prover/cell.js';
import { invert } from '../../prover/invert.js';
import { type Comparison, gapOf, infinity, type Limit } from '../../prover/statement.js';
import { membersOf, movesWith, type Tie } from '../../prover/ties.js';
import { freeSequencesOf } from '../../theory/sums.js';
import type { Vocabulary } from './vocabulary.js';

/** As in `0^+`, `1^{-}`, `0_+`, `0+`, `0⁺` and `1 + 0`. */
const SIDE = /[\^_]?\s*(?:\{\s*([+\-−])\s*\}|([+\-−⁺⁻₊₋])(?:\s*0)?)[\s$.,;]*$/u;
/** As in `-> +0`. */
const SIGNED_ZERO = /(?<=(?:\\to|arrow|>|→)\s*)([+\-−])\s*0(?:\.0*)?(?=[\s$.,;]*$)/u;

/** A limit in the symbols that its author wrote. */
export interface Approach {
  readonly subject: Expr;
  readonly target: Expr;
  /** 1 from above, −1 from below, 0 from both sides. */
  readonly side: number;
}

export const withoutSide = (text: string): string => text.replace(SIDE, '');

export function readApproach(written: string, vocabulary: Vocabulary): Approach {
  const text = written.replace(SIGNED_ZERO, ' 0^$1');
  const [mark = '', braced, bare] = SIDE.exec(text) ?? [];
  const { sides, comparators } = vocabulary.parseRelation(withoutSide(text));
  if (comparators.join() !== '->')
    throw new InputError(`a limit reads like "delta -> inf", but got "${text}"`);
  const side = mark === '' ? 0 : '+⁺₊'.includes(braced ?? bare) ? 1 : -1;
  return { subject: sides[0], target: sides[1], side };
}

/** The parameter as a function of the subject, on each branch. A square, such as sigma^2, has two. */
function inverses(subject: Expr, parameter: string): Expr[] {
  const isSquare =
    subject.kind === 'binary' &&
    subject.operator === 'power' &&
    subject.right.kind === 'number' &&
    subject.right.value.equals(2);
  const inverse = invert(isSquare ? subject.left : subject, parameter);
  const root = apply('sqrt', symbol(parameter));
  const branches = isSquare ? [root, negate(root)] : [symbol(parameter)];
  return inverse ? branches.map((branch) => substitute(inverse, new Map([[parameter, branch]]))) : [];
}

/** For an author's symbol such as rho = lambda/n: the one parameter above the line, which moves while the rest stay. */
function scaledParameter(subject: Expr, tie: Tie | undefined): { name: string; inverse: Expr } | undefined {
  if (subject.kind !== 'binary' || subject.operator !== 'divide' || subject.left.kind !== 'symbol')
    return undefined;
  const { name } = subject.left;
  const isApart = movesWith(tie, name).every((each) => !symbolsOf(subject.right).has(each));
  return isApart ? { name, inverse: multiply(subject.left, subject.right) } : undefined;
}

/**
 * The parameters that an equation gives in terms of the one that moves, as `lambda = 1/delta` does. `tied-limits.ts` deals with
 * every other assumption that relates them.
 */
function followersOf(
  parameter: string,
  onItsPath: readonly string[],
  assumed: readonly Comparison[],
  tie?: Tie,
): Map<string, Expr> {
  const followers = new Map<string, Expr>();
  const moving = new Set(movesWith(tie, parameter));
  const used = new Set([...moving, ...onItsPath]);
  const ties = (equation: Comparison): boolean => {
    const names = [...symbolsOf(gapOf(equation))];
    const isOneFamily = names.length === 1 || names.every((name) => membersOf(tie).includes(name));
    return !isOneFamily && names.some((name) => moving.has(name));
  };
  const waiting = new Set(assumed.filter(({ comparator }) => comparator === '='));
  for (let next = [...waiting].find(ties); next; next = [...waiting].find(ties)) {
    const solved = [next, { left: next.right, right: next.left }].find(
      ({ left, right }) =>
        left.kind === 'symbol' &&
        !isSequence(left.name) &&
        freeSequencesOf(right).length === 0 &&
        movesWith(tie, left.name).every((name) => !used.has(name) && !symbolsOf(right).has(name)),
    );
    waiting.delete(next);
    if (solved?.left.kind !== 'symbol') continue;
    followers.set(solved.left.name, solved.right);
    for (const name of movesWith(tie, solved.left.name)) moving.add(name);
    for (const name of [...moving, ...symbolsOf(solved.right)]) used.add(name);
  }
  return followers;
}

/** The paths of the limit's own subject. */
export function pathsTo({ target, side }: Approach): Expr[] {
  const t = symbol(VANISHING);
  return infinity(target)
    ? [divide(integer(infinity(target)), t)]
    : (side === 0 ? [1, -1] : [side]).map((direction) => add(target, multiply(integer(direction), t)));
}

/** All is in the parameters alone. */
export function limitAlong(
  parameter: string,
  paths: readonly Expr[],
  { subject, target, side }: Approach,
  assumed: readonly Comparison[],
  tie: Tie | undefined,
): Limit {
  return {
    parameter,
    paths,
    approach: subject.kind === 'symbol' ? { target, side } : undefined,
    inTarget: [...symbolsOf(target)],
    followers: followersOf(parameter, [...symbolsOf(subject), ...symbolsOf(target)], assumed, tie),
  };
}

/** The paths of the parameters. `expand` writes a tree in the parameters alone, as `assumed` already is. */
export function limitOf(
  { subject, target, side }: Approach,
  assumed: readonly Comparison[],
  expand: (tree: Expr) => Expr,
  tie: Tie | undefined,
): Limit {
  const from = expand(subject);
  const to = expand(target);
  const names = [...symbolsOf(from)];
  const scaled = subject.kind === 'symbol' && names.length > 1 ? scaledParameter(from, tie) : undefined;
  const parameter = scaled?.name ?? names.at(0) ?? 'inf';
  const isParameter =
    parameter !== 'inf' && !isSequence(parameter) && nodes(from).every(({ kind }) => kind !== 'call');
  const branches = !isParameter
    ? []
    : scaled
      ? [scaled.inverse]
      : names.length === 1
        ? inverses(from, parameter)
        : [];
  if (branches.length === 0) {
    throw new InputError(`a limit needs a parameter before its arrow, and ${print(subject)} is none`);
  }
  if (!infinity(to) && [...movesWith(tie, parameter), 'inf'].some((name) => symbolsOf(to).has(name))) {
    throw new InputError(`the target of a limit must stay fixed, and ${print(target)} does not`);
  }
  const approach = { subject: from, target: to, side };
  const paths = branches.flatMap((branch) =>
    pathsTo(approach).map((path) => substitute(branch, new Map([[parameter, path]]))),
  );
  return limitAlong(parameter, paths, approach, assumed, tie);
}
