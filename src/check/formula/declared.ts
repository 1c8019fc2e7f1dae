// What the declarations of symbols ask. An assumption can narrow that, but not widen it.

import { NotComputable, unlessRefused } from '../../errors.js';
import { symbol } from '../../expression/build.js';
import { symbolsOf } from '../../expression/tree.js';
import { type Comparison, gapOf, mapSides, type Statement } from '../../prover/statement.js';
import { isProved } from './proofs.js';
import { type Piece, statementOf } from './read.js';
import { boundsOf, mirrored, NEGATED, printComparison } from './relations.js';
import type { Vocabulary } from './vocabulary.js';

/** Whether a comparison is proved on the whole declared domain. */
export function isAlwaysTrue(claim: Comparison, vocabulary: Vocabulary): boolean {
  const statement = unlessRefused(() => statementOf({ vocabulary, claim, assume: [] }));
  return statement !== undefined && isProved(statement);
}

function overreach({ left, comparator, right }: Comparison, vocabulary: Vocabulary): Comparison[] {
  const subject = vocabulary.resolve(left);
  if (subject.kind !== 'symbol' || comparator === '=') return [];
  const { name } = subject;
  const isNamed = (bound: Comparison): boolean => bound.left.kind === 'symbol' && bound.left.name === name;
  const declared = [
    ...boundsOf(symbol(name), vocabulary.ranges.get(name)),
    ...(vocabulary.bounds.get(name) ?? []),
  ];
  // "For x ≠ 0" would say nothing of an x > 0.
  if (comparator === '!=')
    return isAlwaysTrue({ left, comparator, right }, vocabulary) && symbolsOf(right).size === 0
      ? declared
          .filter(isNamed)
          .slice(0, 1)
          .map((bound) => ({ ...bound, left }))
      : [];
  return declared
    .filter(
      (bound) => isNamed(bound) && bound.comparator[0] === comparator[0] && symbolsOf(bound.right).size === 0,
    )
    .filter((bound) => {
      // `x > a` stays within `x > b` if a >= b, and `x >= a` does if a > b.
      const weak = comparator[0] === '>' ? '>=' : '<=';
      const edge = {
        left: right,
        comparator: comparator === weak ? bound.comparator : weak,
        right: bound.right,
      } as const;
      return isAlwaysTrue({ ...edge, comparator: NEGATED[edge.comparator] }, vocabulary);
    })
    .map((bound) => ({ ...bound, left }));
}

/** The declared bounds that an assumption reaches past, as `lambda >= 0` does `lambda > 0`. */
export const boundsExceededBy = (assumption: Comparison, vocabulary: Vocabulary): Comparison[] =>
  [assumption, mirrored(assumption)].flatMap((each) => overreach(each, vocabulary));

/** Whether a bound says only what the range of its symbol does. */
export const isRange = (bound: Comparison, { ranges }: Pick<Statement, 'ranges'>): boolean =>
  [bound, mirrored(bound)].some(
    (each) =>
      each.left.kind === 'symbol' &&
      boundsOf(each.left, ranges.get(each.left.name)).map(printComparison).includes(printComparison(each)),
  );

/** What a problem of finite size must meet: the assumptions, and all that is declared of the theory's symbols. Resolved. */
export function conditionsOnProblem({ assume, vocabulary }: Piece): Comparison[] {
  const { bounds, assumed } = vocabulary;
  const isOwn = (name: string): boolean => vocabulary.isOwn(name);
  const namesIn = (each: Comparison): string[] => [...symbolsOf(gapOf(each))];
  const declared = [...[...bounds.values()].flat(), ...assumed].filter(
    (each) => !namesIn(each).every(isOwn) && !isRange(each, vocabulary),
  );
  const own = declared.flatMap(namesIn).find(isOwn);
  if (own !== undefined)
    throw new NotComputable(`a finite problem gives no value to ${own}, on which a declared bound depends`);
  return [...assume.map((each) => mapSides(each, (side) => vocabulary.resolve(side))), ...declared];
}
