// A formula's text to its pieces, and a piece to the statement that is decided.

import { InputError, unlessRefused } from '../../errors.js';
import { print } from '../../expression/print.js';
import { type Expr, symbolsOf } from '../../expression/tree.js';
import { type Comparison, infinity, mapSides, type Range, type Statement } from '../../prover/statement.js';
import type { Definitions } from '../../theory/theory.js';
import { type Approach, limitOf, readApproach } from './approach.js';
import { requireFixed } from './beside-a-limit.js';
import { ofEquivalents } from './equivalents.js';
import { Expander } from './expand.js';
import { conditionsOfScale, otherLimitsOf } from './other-limits.js';
import { linksOf, mirrored, printComparison, saysNothing } from './relations.js';
import { requireUnscaled } from './rescaled.js';
import { withRootsAsSymbols } from './roots.js';
import { structureOf } from './structure.js';
import { requireUntied } from './total-derivatives.js';
import { Vocabulary } from './vocabulary.js';

/** One relation with its own assumptions and limit, such as a line of `cases`. */
export interface Case {
  readonly claim: string;
  readonly assume?: readonly string[];
  /** Like `delta -> inf`. */
  readonly limit?: string;
  /** The sides that give the value of a `\lim` on another side. */
  readonly values?: readonly string[];
  /** The sides that hold a `\lim` among other things, with `inf` in its place. */
  readonly factors?: readonly string[];
}

/** A formula as text. Its assumptions and limit apply to every case. */
export interface FormulaText extends Definitions, Omit<Case, 'claim' | 'values' | 'factors'> {
  /** The claim is from a manuscript, and means what TeX would typeset. */
  readonly isLatex?: boolean;
  readonly claim: string | readonly (string | Case)[];
}

/** One comparison of a formula, in the symbols that its author wrote. */
export interface Piece {
  readonly vocabulary: Vocabulary;
  readonly claim: Comparison;
  readonly assume: readonly Comparison[];
  readonly limit?: Approach;
  /** It was written with an arrow, and so may be claimed only as the sizes grow. */
  readonly isArrow?: boolean;
  /** It is from a manuscript, whose words may say more of it. */
  readonly isTypeset?: boolean;
  /** Each side has a `\lim` of its own. */
  readonly isOfTwoLimits?: boolean;
}

function readAssumption(text: string, vocabulary: Vocabulary, isLatex?: boolean): Comparison[] {
  const relation = vocabulary.parseRelation(text, { isLatex });
  if (relation.comparators.some((each) => each === '->' || each === '~'))
    throw new InputError(`"${text}" is a limit, not an assumption`);
  return linksOf(text, relation).filter((link) => !saysNothing(link));
}

/** Gives the free symbols that a tree depends on, those of its roots' equations included. */
export type ParametersOf = (tree: Expr) => ReadonlySet<string>;

export function parametersIn(vocabulary: Vocabulary): ParametersOf {
  const expander = new Expander(vocabulary, structureOf(vocabulary.theory).tie);
  return (tree) => symbolsOf(expander.expand(vocabulary.resolve(tree)));
}

/** Every link of every case. */
export function readPieces(text: FormulaText): Piece[] {
  const { theory, symbol, let: lets, solve, map, matrix, law, isLatex } = text;
  const vocabulary = new Vocabulary({ theory, symbol, let: lets, solve, map, matrix, law });
  return [text.claim].flat().flatMap((given) => {
    const written: Case = typeof given === 'string' ? { claim: given } : given;
    const { claim, assume = [], limit = text.limit, values } = written;
    if (text.limit !== undefined && limit !== text.limit) {
      throw new InputError(`only one limit can be taken, but got "${text.limit}" and "${limit}"`);
    }
    const shared = {
      vocabulary,
      assume: [
        ...(text.assume ?? []).flatMap((each) => readAssumption(each, vocabulary)),
        ...assume.flatMap((each) => readAssumption(each, vocabulary, isLatex)),
      ],
      limit: limit === undefined ? undefined : readApproach(limit, vocabulary),
    };
    if (shared.limit) {
      requireFixed(written, shared.limit, {
        parse: (side) => vocabulary.parse(side, { isLatex }),
        statementOf: (left) => statementOf({ ...shared, claim: { left, comparator: '=', right: left } }),
      });
    }
    const relation = vocabulary.parseRelation(claim, { isLatex });
    const parametersOf = parametersIn(vocabulary);
    const links = linksOf(claim, relation);
    for (const link of links) {
      requireUntied({ ...shared, claim: link }, parametersOf);
      requireUnscaled({ ...shared, claim: link }, parametersOf);
    }
    if (!shared.limit && relation.comparators.includes('~'))
      throw new InputError(
        'an approximation says too little to check without a limit: under one, a ~ b says that a/b tends to 1',
      );
    // In "a = b ~ c" the equality is exact.
    const isExact = (index: number): boolean =>
      relation.comparators.includes('~') && relation.comparators[index] === '=';
    return links.map((link, index) => ({
      ...shared,
      claim: link,
      ...(relation.comparators[index] === '->' && { isArrow: true, isTypeset: isLatex }),
      ...(values?.length === 0 && relation.comparators[index] !== '->' && { isOfTwoLimits: true }),
      ...(isExact(index) && { limit: undefined }),
    }));
  });
}

/** Writes a piece in the free symbols and the roots alone. */
export function statementOf(piece: Piece): Statement {
  const { vocabulary } = piece;
  const { tie, chart, threshold } = structureOf(vocabulary.theory);
  const expander = new Expander(vocabulary, tie);
  const resolved = [piece.claim, ...piece.assume].map((each) =>
    mapSides(each, (side) => vocabulary.resolve(side)),
  );
  const all = [...resolved, ...vocabulary.assumed];
  const [written, ...assumed] = all.map((each) => mapSides(each, (side) => expander.expand(side)));
  const implied = all
    .flatMap(({ left, right }) => [left, right])
    .flatMap((side) => expander.conditionsOf(side));
  const claim = infinity(written.left) ? mirrored(written) : written;
  const expand = (tree: Expr): Expr => expander.expand(vocabulary.resolve(tree));
  const limit = piece.limit && limitOf(piece.limit, assumed, expand, tie);
  const others = limit ? otherLimitsOf(piece, { limit, assumed, expand, tie }) : [];
  if (limit) assumed.push(...conditionsOfScale(piece, { limit, assumed, expand, tie }));

  const sides = [...assumed, ...implied].flatMap(({ left, right }) => [left, right]);
  const trees = [
    claim.left,
    ...sides,
    ...(limit?.paths ?? []),
    ...(limit && infinity(claim.right) ? [] : [claim.right]),
  ];
  const used = new Set([
    ...trees.flatMap((tree) => [...symbolsOf(tree)]),
    ...(limit ? [limit.parameter] : []),
  ]);
  if (used.has('inf'))
    throw new InputError('inf can stand only as the target of a limit, or alone as its value');
  const names = expander.withRelated(used);
  const ranges = new Map<string, Range>([...vocabulary.ranges].filter(([name]) => names.has(name)));
  const bounds = [...ranges.keys()].flatMap((name) => expander.boundsOf(name));
  const conditions = [...bounds, ...assumed, ...implied];
  const statement = { claim, conditions, bounds, implied, ranges, limit, tie, chart, threshold };
  const otherLimits = others.map((other) => ({
    ...other,
    limit: withRootsAsSymbols({ ...statement, limit: other.limit }).limit ?? other.limit,
  }));
  return ofEquivalents({ ...withRootsAsSymbols(statement), otherLimits }, expander.equivalents);
}

/** Undefined for a piece that an edit or a rewording has made meaningless. */
export const readable = (piece: Piece): Statement | undefined => unlessRefused(() => statementOf(piece));

/** A piece as it was understood, in the expression syntax. */
export function printPiece({ claim, assume, limit }: Piece): string {
  const side = ['^-', '', '^+'][(limit?.side ?? 0) + 1];
  const approach = limit ? ` as ${print(limit.subject)} -> ${print(limit.target)}${side}` : '';
  return (
    printComparison(claim) +
    approach +
    (assume.length > 0 ? ` for ${assume.map(printComparison).join(', ')}` : '')
  );
}
