// A user's text to the pieces that are checked.

import { isUnsolved } from '../../check/formula/functions.js';
import { withoutRoots } from '../../check/formula/other-roots.js';
import { type Piece, readPieces, statementOf } from '../../check/formula/read.js';
import { printComparison } from '../../check/formula/relations.js';
import { mayBeMet } from '../../check/formula/settle.js';
import { Vocabulary } from '../../check/formula/vocabulary.js';
import { InputError, LIMITS } from '../../errors.js';
import { integer } from '../../expression/build.js';
import { print } from '../../expression/print.js';
import { type Expr, isSum, nodes, symbolsOf } from '../../expression/tree.js';
import { gapOf, infinity, mapSides } from '../../prover/statement.js';
import type { Theory } from '../../theory/theory.js';
import type { Entry } from '../entry.js';
import { casesOf } from '../latex/cases.js';
import { assumptionsIn } from '../latex/clauses.js';
import { requireOneFont } from '../latex/fonts.js';
import { impliedBy } from '../latex/implications.js';
import { withMatrices } from '../latex/matrices.js';
import { fromCode, plainly } from '../latex/plain.js';
import { statementsOf } from '../latex/rows.js';
import { ENVIRONMENTS } from '../tex/standard.js';
import { senseIn } from './sense.js';

/** What comes along when a display is pasted whole. */
const DELIMITERS = new RegExp(String.raw`\\(?:begin|end)\{(?:${ENVIRONMENTS})\*?\}|(?<!\\)\\[[\]()]|\$`, 'g');

const EXTREME = /\\(?:lim(?:sup|inf)|sup|inf)(?![a-zA-Z])(?=\s*(?:\\limits)?_)/;
const APPROXIMATE = /\\(?:approx|simeq|asymp|propto|lesssim|gtrsim)(?![a-zA-Z])|[≈≃≍∝≲≳]|~=/u;

export function piecesOf(entry: Entry & { readonly typeset?: object }, theory: Theory): Piece[] {
  if (entry.claim.some((text) => text.length > LIMITS.expressionLength)) {
    throw new InputError(
      `the formula has more than ${LIMITS.expressionLength} characters, which is the limit`,
    );
  }
  if (entry.claim.some((text) => APPROXIMATE.test(text))) {
    throw new InputError(
      'an approximation says too little to check: write "left ~ right" with --limit, which says that their ratio tends to 1',
    );
  }
  const extreme = entry.claim.map((text) => EXTREME.exec(text)?.[0]).find(Boolean);
  if (extreme) throw new InputError(`${extreme} cannot be read: state a bound, or a plain limit`);
  if (!entry.typeset) requireOneFont(entry);
  const { symbol, solve, map } = entry;
  const definitions = withMatrices({ theory, symbol, solve, let: entry.let, map });
  const assume = entry.assume?.flatMap((each) =>
    assumptionsIn(plainly(fromCode(each).replace(DELIMITERS, ' ').replaceAll('&&', ' and '))),
  );
  const sense = senseIn(new Vocabulary(definitions), assume ?? [], entry.typeset && true);
  const read = entry.claim
    .map((text) => (entry.typeset ? text : fromCode(text)))
    .flatMap((text) => statementsOf(text.replace(DELIMITERS, ' '), text.includes('{multline')))
    .map(({ text }) => impliedBy(text, sense));
  if (read.length === 0) throw new InputError('the formula is empty');
  return readPieces({
    ...definitions,
    isLatex: entry.typeset && true,
    claim: read
      .flatMap(({ clauses }) => clauses)
      .flatMap((clause) => casesOf(clause, entry.limit && plainly(entry.limit), sense)),
    assume,
    let: [...(definitions.let ?? []), ...read.flatMap((each) => each.definitions)],
  });
}

/** Every node of the piece, its assumptions and its limit, in our own symbols. */
export function nodesIn({ vocabulary, claim, assume, limit }: Piece): Expr[] {
  const trees = [claim, ...assume].flatMap(({ left, right }) => [left, right]);
  return [...trees, ...(limit ? [limit.subject, limit.target] : [])].flatMap((tree) =>
    nodes(vocabulary.resolve(tree)),
  );
}

/** Whether the piece has a symbol or a function with one of these names. */
export const mentions = (piece: Piece, names: readonly string[]): boolean =>
  nodesIn(piece).some(
    (node) => (node.kind === 'symbol' || node.kind === 'call') && names.includes(node.name),
  );

export const isOfFiniteSize = (piece: Piece): boolean => mentions(piece, piece.vocabulary.observed);

/** Drops the cases that the assumptions rule out. If that is all of them, there is nothing to prove, which is an error. */
export function satisfiable(pieces: readonly Piece[]): Piece[] {
  const kept = pieces.filter((piece) => isOfFiniteSize(piece) || mayBeMet(statementOf(piece)));
  if (kept.length > 0) return kept;
  const { assume, claim, limit, vocabulary } = pieces[0];
  const finite = mapSides(claim, (side) => (infinity(side) ? integer(0) : side));
  const bare = statementOf({ vocabulary, claim: finite, assume: [] });
  const roots = (statementOf(pieces[0]).roots ?? []).flatMap(({ names }) => names).join(' and ');
  const free = withoutRoots(bare);
  const outside = bare.roots?.find(({ bounds }) => {
    const ofArguments = bounds.filter((each) =>
      [...symbolsOf(gapOf(each))].every((name) => free.ranges.has(name)),
    );
    return (
      ofArguments.length > 0 &&
      !mayBeMet({ ...free, claim: ofArguments[0], conditions: [...free.bounds, ...ofArguments] })
    );
  });
  if (outside) throw new InputError(`the argument of ${outside.names[0]} lies outside its declared range`);
  if (bare.roots && !mayBeMet(bare))
    throw new InputError(
      `the equation for ${roots} has no root in its range, at any values of the other symbols`,
    );
  const given = [
    ...assume.map(printComparison),
    ...(limit ? ['the limit'] : []),
    ...(roots ? [`a root for ${roots}`] : []),
  ].join(', ');
  const ridgeless = vocabulary.theory?.ridgeless;
  const ridge = ridgeless?.match(/\w+/)?.[0] ?? '';
  const isRidgeless =
    !limit &&
    ridge !== '' &&
    assume.some(({ left, right }) => ridge.startsWith(print(left)) && print(right) === '0');
  const hint = isRidgeless ? `. ${ridge} is positive: for no ridge at all, use --limit '${ridgeless}'` : '';
  throw new InputError(
    `nothing in the symbols' domains meets the assumptions: ${given || 'those of their declarations and their theory'}${hint}`,
  );
}

/** Whether the piece has a free symbol, a root or a sum of its author's, to which no model gives a value. */
export function hasOwnSymbols(piece: Piece): boolean {
  return nodesIn(piece).some((node) =>
    node.kind === 'symbol' ? piece.vocabulary.isOwn(node.name) : isSum(node) || isUnsolved(node),
  );
}

export const isOnTheSphere = ({ vocabulary }: Piece): boolean => vocabulary.theory?.data === 'sphere';
