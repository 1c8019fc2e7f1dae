import { Fraction } from 'fraction.js';
import { InputError } from '../../errors.js';
import { apply, integer, multiply, rational, subtract, symbol } from '../../expression/build.js';
import { print } from '../../expression/print.js';
import { type Expr, nodes, symbolsOf } from '../../expression/tree.js';
import { attempt } from '../../symbolic/prover/budget.js';
import { PRINTED, RIDGES } from '../../symbolic/prover/equations.js';
import { exactly, exactValue, isMoving, type Point } from '../../symbolic/prover/point.js';
import { isProvable } from '../../symbolic/prover/prove.js';
import { claimHolds, type Comparison, infinity, type Statement } from '../../symbolic/prover/statement.js';
import { edits } from './edits.js';
import { type Piece, printComparison, statementOf } from './read.js';
import { type Sampling, settle } from './settle.js';

const BUDGET = { suggestion: 4_000_000, side: 3_000_000 };
const MAX_EDITS = 600;
const MAX_DIVISORS = 40;

/** Gives a value to each parameter that an edit may bring in. */
function completed(point: Point, { ranges }: Statement): Point {
  const values = new Map(point);
  [...ranges.keys()].forEach((name, index) => values.set(name, point.get(name) ?? integer(index + 2)));
  const whole = values.get('lambda_tilde');
  if (point.has('lambda') || !whole) return values;
  const tail = isMoving(whole) ? integer(0) : multiply(whole, rational(new Fraction(1, 3)));
  return values.set('kernel_tail', tail).set('lambda', subtract(whole, tail));
}

function readable(piece: Piece): Statement | undefined {
  try {
    return statementOf(piece, PRINTED);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The first small edit that turns the piece into something that can be proved, and is no tautology. */
export function suggestion(piece: Piece, failures: readonly Point[], sampling: Sampling): string | undefined {
  const tried = new Set([printComparison(piece.claim)]);
  const repairs = (claim: Comparison): boolean => {
    const text = printComparison(claim);
    if (tried.has(text) || print(claim.left) === print(claim.right)) return false;
    tried.add(text);
    const statement = readable({ ...piece, claim });
    const mayHold = (point: Point): boolean => {
      const found =
        statement && exactly(completed(point, statement), (region) => claimHolds(region, statement));
      return found === true;
    };
    return (
      statement !== undefined &&
      failures.every(mayHold) &&
      settle(statement, { ...sampling, search: 0 }).status === 'proved'
    );
  };
  const found = attempt(BUDGET.suggestion, () => {
    for (const claim of edits(piece.claim, piece.limit !== undefined)) {
      if (tried.size > MAX_EDITS) break;
      if (repairs(claim)) return printComparison(claim);
    }
    return undefined;
  });
  return found ?? undefined;
}

/** A counterexample is in our parameters, so this gives the values there of the symbols that the author mapped. */
export function mappedNotes(piece: Piece, point: Point): string[] {
  const written = symbolsOf(subtract(piece.claim.left, piece.claim.right));
  const values = piece.vocabulary.mapped
    .filter((name) => written.has(name))
    .flatMap((name) => {
      const statement = readable({ ...piece, claim: { ...piece.claim, left: symbol(name) } });
      const value = statement && exactValue(statement.claim.left, point);
      return value ? [`${name} = ${print(value)}`] : [];
    });
  return values.length > 0 ? [`There, in your symbols, ${values.join(' and ')}.`] : [];
}

/** Says so if a false statement holds on a whole side of δ = 1. */
export function sideNotes(statement: Statement, sampling: Sampling): string[] {
  if (!statement.ranges.has('delta') || statement.limit?.parameter === 'delta') return [];
  const [below, above] = (['<', '>'] as const).map((comparator) => {
    const conditions = [...statement.conditions, { left: symbol('delta'), comparator, right: integer(1) }];
    return attempt(BUDGET.side, () => settle({ ...statement, conditions }, sampling).status);
  });
  const holds = (status: typeof below): boolean => status === 'proved' || status === 'passed';
  const how = (status: typeof below): string => (status === 'proved' ? 'proved' : 'on every case tried');
  if (holds(below) && holds(above))
    return [
      `It holds for delta < 1 and for delta > 1 (${how(below === above ? below : 'passed')}), and fails at delta = 1.`,
    ];
  if (holds(above) && below === 'refuted')
    return [`It holds for delta > 1 (${how(above)}), and fails for delta < 1.`];
  if (holds(below) && above === 'refuted')
    return [`It holds for delta < 1 (${how(below)}), and fails for delta > 1.`];
  return [];
}

/** What is most often taken for granted. */
const TACIT = [
  ['kernel_tail', '='],
  ['teacher_tail', '='],
  ['sigma', '>'],
] as const;

/** Names an assumption under which a false statement can be proved. */
export function tacitNotes(statement: Statement, sampling: Sampling): string[] {
  return TACIT.filter(([name]) => statement.ranges.has(name)).flatMap(([name, comparator]) => {
    const condition = { left: symbol(name), comparator, right: integer(0) };
    const narrowed = { ...statement, conditions: [...statement.conditions, condition] };
    const status = attempt(BUDGET.side, () => settle(narrowed, { ...sampling, search: 0 }).status);
    return status === 'proved' ? [`It is proved if you assume ${printComparison(condition)}.`] : [];
  });
}

/** A formula that leaves out the ridge may have been meant as the ridgeless limit. */
export function ridgelessNotes(piece: Piece, { claim, limit }: Statement, sampling: Sampling): string[] {
  const [left, right] = [claim.left, claim.right].map(symbolsOf);
  const leavesOutRidge =
    left.has('lambda_tilde') && right.has('delta') && !RIDGES.some((name) => right.has(name));
  if ((limit?.parameter ?? 'lambda') !== 'lambda' || claim.comparator !== '=' || !leavesOutRidge) return [];
  const ridgeless = { ...piece, limit: { subject: symbol('lambda_tilde'), target: integer(0), side: 0 } };
  const statement = readable(ridgeless);
  const settled = statement && attempt(BUDGET.side, () => settle(statement, { ...sampling, search: 0 }));
  if (settled?.status === 'proved') return ['It is proved in the limit lambda_tilde -> 0.'];
  const repair =
    settled?.status === 'refuted' && suggestion(ridgeless, [settled.point, settled.unshrunk], sampling);
  return repair ? [`It fails in the limit lambda_tilde -> 0 too, where ${repair} is proved.`] : [];
}

function divisorsOf(node: Expr): Expr[] {
  if (node.kind === 'function' && node.name === 'log') return [node.operand];
  if (node.kind !== 'binary') return [];
  if (node.operator === 'power') return node.right.kind === 'negate' ? [node.left] : [];
  return node.operator === 'divide' ? [node.right] : [];
}

/** Names the divisors, as they were written, that may be 0 in the domain. */
export function poleNotes(piece: Piece, hasPoles: boolean): string[] {
  const { claim, vocabulary } = piece;
  const written = [claim.left, claim.right].flatMap(nodes);
  const used = new Set([claim.left, claim.right].flatMap((side) => nodes(vocabulary.resolve(side))));
  const defined = vocabulary.definitions.filter((tree) => used.has(vocabulary.resolve(tree)));
  const divisors = [...written, ...defined.flatMap(nodes)].flatMap(divisorsOf);
  const distinct = [...new Map(divisors.map((tree) => [print(tree), tree]))].slice(0, MAX_DIVISORS);
  const vanishing = distinct.filter(([, divisor]) => {
    // Under a limit, the sign asks whether the divisor is 0 on the way, not whether it tends to 0.
    const left = piece.limit ? apply('sign', divisor) : divisor;
    const statement = readable({ ...piece, claim: { left, comparator: '!=', right: integer(0) } });
    return statement && !isProvable(statement);
  });
  if (vanishing.length > 0)
    return [`Left out: any point where ${vanishing.map(([text]) => `${text} = 0`).join(' or ')}.`];
  return hasPoles ? ['Left out: the points where the formula, or a derivative in it, has no value.'] : [];
}

/** Warns of a limit that says little, as any two quantities that vanish would pass it. */
export function limitNotes({ claim, ...rest }: Statement): string[] {
  const isConstant = (side: Expr): boolean => side.kind === 'number' || infinity(side) !== 0;
  if (!rest.limit || claim.comparator !== '=' || [claim.left, claim.right].some(isConstant)) return [];
  const sides = settle({ ...rest, claim: { ...claim, right: integer(0) } }, { seed: 0, check: 0, search: 0 });
  if (sides.status !== 'proved' && sides.status !== 'passed') return [];
  return [
    'Warning: both sides tend to 0, so this says nothing of their rates. To compare those, claim that their ratio tends to 1.',
  ];
}
