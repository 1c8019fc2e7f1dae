// The notes that go with a verdict. Each is a claim of its own, so each rests on a proof or a counterexample.

import { unlessRefused } from '../../errors.js';
import { apply, divide, integer, subtract, symbol } from '../../expression/build.js';
import { print } from '../../expression/print.js';
import { withoutPrimes } from '../../expression/resolve.js';
import { type Expr, nodes, symbolsOf } from '../../expression/tree.js';
import { attempt } from '../../prover/budget.js';
import { isMoving, type Point } from '../../prover/point.js';
import { limitInside } from '../../prover/prove.js';
import { accepts, type Comparison, gapOf, infinity, type Statement } from '../../prover/statement.js';
import { membersOf } from '../../prover/ties.js';
import { hasSequences } from '../../theory/spectra.js';
import { readApproach } from './approach.js';
import { boundsExceededBy } from './declared.js';
import { missingRootText, withoutRoots } from './other-roots.js';
import { isProved } from './proofs.js';
import { type Piece, readable } from './read.js';
import { NEGATED, printComparison } from './relations.js';
import { suggestion } from './repair.js';
import { type Sampling, settle, type Settled } from './settle.js';
import { structureOf } from './structure.js';
import { type Vocabulary, vocabularyOf } from './vocabulary.js';

const BUDGET = 3_000_000;
const MAX_DIVISORS = 40;

/** A proof or a counterexample, if either comes quickly. */
export const settleBriefly = (statement: Statement, sampling: Sampling): Settled | null =>
  attempt(BUDGET, () => settle(statement, { ...sampling, search: 0 }));

const assuming = (statement: Statement, condition: Comparison): Statement => ({
  ...statement,
  conditions: [...statement.conditions, condition],
});

/** Whether the statement fails everywhere, but for the edges on which a parameter is 0 and at this point is not. */
function failsThroughout(statement: Statement, point: Point): boolean {
  if (hasSequences(statement)) return false;
  const inside = [...point]
    .filter(
      ([name, value]) =>
        statement.ranges.get(name) !== 'positive' && !isMoving(value) && print(value) !== '0',
    )
    .map(([name]): Comparison => ({ left: symbol(name), comparator: '!=', right: integer(0) }));
  const claim = { ...statement.claim, comparator: NEGATED[statement.claim.comparator] };
  return isProved({ ...statement, claim, conditions: [...inside, ...statement.conditions] });
}

/** Says so if a false statement holds on a whole side of the theory's threshold. */
export function sideNotes({ vocabulary }: Piece, statement: Statement, sampling: Sampling): string[] {
  if (!statement.threshold) return [];
  const { name, value } = statement.threshold;
  if (!statement.ranges.has(name) || statement.limit?.parameter === name) return [];
  const suffix = vocabulary.written.has(name) ? ` (${vocabulary.theory?.name}'s ${name}, not yours)` : '';
  const where = (comparator: string): string => `${name} ${comparator} ${print(value)}${suffix}`;
  const sides = (['<', '>'] as const).map((comparator) => {
    const side = assuming(statement, { left: symbol(name), comparator, right: value });
    return { text: where(comparator), side, settled: settleBriefly(side, sampling) };
  });
  const [holding, failing] = (['proved', 'refuted'] as const).map((status) =>
    sides.filter(({ settled }) => settled?.status === status),
  );
  if (holding.length === 2)
    return [`It holds for ${where('<')} and for ${where('>')} (proved), and fails at ${where('=')}.`];
  if (holding.length === 0 || failing.length === 0) return [];
  const [{ text, side, settled }] = failing;
  const isWhole = settled?.status === 'refuted' && failsThroughout(side, settled.point);
  return [`It holds for ${holding[0].text} (proved), and fails ${isWhole ? 'for' : 'at some'} ${text}.`];
}

/** The names in a piece, and in the definitions of those. */
function definitionsUsedBy({ claim, assume, limit, vocabulary }: Piece): Set<string> {
  const namesIn = (tree: Expr | undefined): string[] =>
    (tree ? nodes(tree) : []).flatMap((node) => {
      if (node.kind === 'call') return [withoutPrimes(node.name), ...Object.keys(node.keywords ?? {})];
      return node.kind === 'symbol' ? [node.name] : [];
    });
  const used = new Set([...[claim, ...assume].map(gapOf), limit?.subject, limit?.target].flatMap(namesIn));
  for (const name of used) for (const each of namesIn(vocabulary.written.get(name))) used.add(each);
  // A root's equation may use any of them.
  const hasRoot = [...used].some(
    (name) => vocabulary.names().get(name)?.kind === 'solve' && !vocabulary.names().get(name)?.isOfTheory,
  );
  return hasRoot ? new Set(vocabulary.written.keys()) : used;
}

/** A map's right side is in our symbols, even where another map gives one of them a meaning of the author's. */
export function mapNotes(piece: Piece, isRefuted: boolean, sampling: Sampling): string[] {
  const used = definitionsUsedBy(piece);
  const clashes = piece.vocabulary.clashes.filter(({ name }) => used.has(name));
  const notes = clashes.map(
    ({ name, hidden }) =>
      `In the map for ${name}, ${hidden} is our symbol, and not the ${hidden} that you mapped.`,
  );
  const vocabulary =
    isRefuted && clashes.length > 0 ? unlessRefused(() => piece.vocabulary.chained()) : undefined;
  const other = vocabulary && readable({ ...piece, vocabulary });
  if (!other || settleBriefly(other, sampling)?.status !== 'proved') return notes;
  return [
    ...notes,
    'On the other reading, with your meaning there too, the claim holds (proved). Write that meaning out in the map.',
  ];
}

/** Says so if the free symbols can have values at which there is no root. */
export function rootNotes(statement: Statement): string[] {
  const missing = missingRootText(statement);
  return missing ? [`Left out: any point where ${missing}.`] : [];
}

/** Says where `at` would set a parameter outside its range, unless it never does. */
export function domainNotes({ implied = [], ...statement }: Statement): string[] {
  const conditions = statement.conditions.filter((each) => !implied.includes(each));
  const limit = statement.limit && { ...statement.limit, isEventual: true };
  const whole = { ...statement, conditions, limit };
  // That a root exists at the values which were set may be all that keeps them in range.
  const free = statement.roots && !limit ? withoutRoots(whole) : whole;
  const isFree = (claim: Comparison): boolean =>
    [...symbolsOf(gapOf(claim))].every((name) => free.ranges.has(name));
  const binding = implied.filter((claim) => !isProved({ ...(isFree(claim) ? free : whole), claim }));
  const texts = [...new Set(binding.map(printComparison))].filter((text) => text.length < 80);
  if (binding.length === 0) return [];
  if (statement.isOfEquivalents && texts.length > 0)
    return [`It is checked only where the limits of its matrices exist: ${texts.join(' and ')}.`];
  const needed = texts.length > 0 ? ` What is checked has ${texts.join(' and ')}.` : '';
  return [`Left out: any point where a parameter would be set outside its range.${needed}`];
}

export const declaredNotes = ({ assume, vocabulary }: Piece): string[] =>
  assume.flatMap((each) =>
    boundsExceededBy(each, vocabulary).map(
      (bound) =>
        `Only ${printComparison(bound)} is checked, as declared, though ${printComparison(each)} is wider.`,
    ),
  );

/** Names an assumption, of those most often taken for granted, under which a false statement can be proved. */
export function tacitNotes({ vocabulary }: Piece, statement: Statement, sampling: Sampling): string[] {
  const occurs = (condition: Comparison): boolean =>
    [...symbolsOf(gapOf(condition))].every((name) => statement.ranges.has(name));
  return structureOf(vocabulary.theory)
    .tacit.filter(occurs)
    .filter((condition) => settleBriefly(assuming(statement, condition), sampling)?.status === 'proved')
    .map(
      (condition) =>
        `It is proved if you assume ${printComparison(condition)}${inTheory(condition, vocabulary)}.`,
    );
}

/** Said of a name that the author has given another meaning. */
function inTheory({ left, right }: Comparison, { written, theory }: Vocabulary): string {
  const isHidden = [...symbolsOf(subtract(left, right))].some((name) => written.has(name));
  return isHidden ? `, in the symbols of ${theory?.name}` : '';
}

/** A formula that leaves out the ridge may have been meant as the ridgeless limit. */
export function ridgelessNotes(
  piece: Piece,
  { claim, limit, tie, threshold }: Statement,
  sampling: Sampling,
): string[] {
  const { theory, written } = piece.vocabulary;
  const text = theory?.ridgeless;
  if (!theory || text === undefined || claim.comparator !== '=') return [];
  const approach = readApproach(text, vocabularyOf(theory));
  const ridge = print(approach.subject);
  const [left, right] = [claim.left, claim.right].map(symbolsOf);
  const leavesOutRidge =
    left.has(ridge) &&
    right.has(threshold?.name ?? '') &&
    ![ridge, ...membersOf(tie)].some((name) => right.has(name));
  if ((limit && limit.parameter !== tie?.part) || !leavesOutRidge || written.has(ridge)) return [];
  const ridgeless = { ...piece, limit: approach };
  const statement = readable(ridgeless);
  const settled = statement && settleBriefly(statement, sampling);
  if (settled?.status === 'proved') return [`It is proved in the limit ${text}.`];
  const repair = settled?.status === 'refuted' && suggestion(ridgeless, settled, sampling);
  return repair ? [`It fails in the limit ${text} too, where ${repair} is proved.`] : [];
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
  const defined = [...vocabulary.written]
    .filter(
      ([name]) => !vocabulary.names().get(name)?.parameters && used.has(vocabulary.resolve(symbol(name))),
    )
    .filter(([name]) => vocabulary.names().get(name)?.kind === 'let')
    .map(([, tree]) => tree);
  const divisors = [...written, ...defined.flatMap(nodes)].flatMap(divisorsOf);
  const distinct = [...new Map(divisors.map((tree) => [print(tree), tree]))].slice(0, MAX_DIVISORS);
  const vanishing = distinct.filter(([, divisor]) => {
    // Under a limit, the sign asks whether the divisor is 0 on the way, not whether it tends to 0.
    const left = piece.limit ? apply('sign', divisor) : divisor;
    const statement = readable({ ...piece, claim: { left, comparator: '!=', right: integer(0) } });
    return statement && !isProved(statement);
  });
  if (vanishing.length > 0)
    return [`Left out: any point where ${vanishing.map(([text]) => `${text} = 0`).join(' or ')}.`];
  return hasPoles ? ['Left out: the points where the formula, or a derivative in it, has no value.'] : [];
}

/** Warns of a limit that says little, as any two quantities that vanish would pass it. */
export function limitNotes(statement: Statement, sampling: Sampling): string[] {
  const { claim, limit } = statement;
  const isConstant = (side: Expr): boolean => side.kind === 'number' || infinity(side) !== 0;
  if (!limit || !accepts(claim, 0) || [claim.left, claim.right].some(isConstant)) return [];
  const isEquation = claim.comparator === '=';
  const tendsTo = (left: Expr, right: Expr): Settled | null =>
    settleBriefly(
      { ...statement, claim: { ...claim, comparator: '=', left, right } },
      { ...sampling, check: 0 },
    );
  const found = (isEquation ? [claim.left] : [claim.left, claim.right]).map(
    (side) => tendsTo(side, integer(0))?.status,
  );
  if (found.some((status) => status !== 'proved' && status !== 'passed')) return [];
  const sides = `both sides tend to 0${found.includes('passed') ? ' on every case tried' : ''}`;
  const ratio = divide(claim.left, claim.right);
  const value = hasSequences(statement) ? null : limitInside(statement, ratio);
  const settled = value && tendsTo(ratio, value);
  if (!value || settled?.status !== 'proved') {
    return [
      `Warning: ${sides}, so this says nothing of their rates. To compare those, claim ${isEquation ? 'that their ratio tends to 1' : 'a bound on their ratio'}.`,
    ];
  }
  const where = settled.hasPoles ? 'wherever it has a value, ' : '';
  if (print(value) === '1') return [`Here ${sides}, and ${where}their ratio tends to 1 (proved).`];
  return [
    `Warning: ${sides}, so this says nothing of their rates: ${where}left over right tends to ${print(value)} (proved).`,
  ];
}
