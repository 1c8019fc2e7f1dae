// What the symbols of a clause tell about its part in a statement.

import { withoutSide } from '../../check/formula/approach.js';
import { boundsExceededBy, isAlwaysTrue } from '../../check/formula/declared.js';
import { linksOf, mirrored, printComparison } from '../../check/formula/relations.js';
import { structureOf } from '../../check/formula/structure.js';
import type { Vocabulary } from '../../check/formula/vocabulary.js';
import { unlessRefused } from '../../errors.js';
import { print } from '../../expression/print.js';
import { type Expr, nodes, symbolsOf } from '../../expression/tree.js';
import type { Comparison } from '../../prover/statement.js';
import { membersOf } from '../../prover/ties.js';
import { splitDefinition } from '../../theory/declarations.js';
import type { Sense } from '../latex/clauses.js';
import { hasArrow } from '../latex/outline.js';

/** In `ab/(a + b) <= b` the lone symbol is the bound, and not what is bounded. */
function boundsAFormula({ left, right }: Comparison): boolean {
  if (right.kind === 'symbol' && left.kind !== 'symbol')
    return symbolsOf(left).size > 1 || symbolsOf(left).has(right.name);
  return left.kind === 'symbol' && right.kind !== 'symbol' && symbolsOf(right).has(left.name);
}

/** `assumed` is what the marker or the flags assume. */
export function senseIn(vocabulary: Vocabulary, assumed: readonly string[], isLatex?: boolean): Sense {
  const linksIn = (text: string): Comparison[] =>
    unlessRefused(() => linksOf(text, vocabulary.parseRelation(text, { isLatex }))) ?? [];
  const isInput = (name: string): boolean => vocabulary.ranges.has(name) || ['n', 'd', 'inf'].includes(name);
  return {
    isParameter: (name) => vocabulary.names().has(name) && !vocabulary.observed.includes(name),
    isReal(text) {
      const tree = unlessRefused(() => vocabulary.parse(text));
      const name = tree?.kind === 'symbol' ? tree.name : '';
      return (
        vocabulary.ranges.get(name) === 'real' &&
        !vocabulary.bounds.get(name)?.length &&
        vocabulary.names().get(name)?.kind === 'free'
      );
    },
    isCondition(text) {
      const bare = hasArrow(text) ? withoutSide(text) : text;
      const relation = unlessRefused(() => vocabulary.parseRelation(bare, { isLatex }));
      if (!relation) return false;
      const sides = relation.sides.map((side) => vocabulary.resolve(side));
      const names = sides.map((side) => [...symbolsOf(side)]);
      const hasCall = sides.flatMap(nodes).some((node) => node.kind === 'call' && print(node) !== 'sum(1)');
      // "lambda_tilde = lambda" is a claim, and must not turn into the assumption that makes it true.
      const isNumber = (side: Expr): boolean =>
        nodes(side).every(({ kind }) => kind !== 'symbol' && kind !== 'call');
      const relatesInputs = relation.comparators.includes('=') && !sides.some(isNumber);
      return !hasCall && names.flat().every(isInput) && !relatesInputs;
    },
    isSetting(text) {
      const [link, ...others] = linksIn(text);
      if (link?.comparator !== '=' || others.length > 0 || link.left.kind !== 'symbol') return false;
      const [left, right] = [link.left, link.right].map((side) => vocabulary.resolve(side));
      // "lambda_tilde = lambda" restates a definition, rightly or wrongly.
      const members = membersOf(structureOf(vocabulary.theory).tie);
      const isFree =
        left.kind === 'symbol' &&
        !(members.includes(left.name) && members.some((name) => symbolsOf(right).has(name)));
      const areInputs = [left, right]
        .flatMap((side) => [...symbolsOf(side)])
        .every((name) => vocabulary.ranges.has(name));
      return isFree && areInputs && !isAlwaysTrue(link, vocabulary);
    },
    shapeOf(text) {
      const links = linksIn(text);
      const sides = links.flatMap(({ left, right }) => [left, right]);
      if (links.length === 1 && boundsAFormula(links[0])) return 'formulas';
      // What a `let` defines is a formula by another name.
      const isLone = (side: Expr): boolean => {
        if (side.kind !== 'symbol') return false;
        const named = vocabulary.names().get(side.name);
        return named?.kind !== 'let' || named.isOfTheory === true;
      };
      if (sides.length === 0 || sides.some(isLone)) return 'symbol';
      return sides.some((side) => symbolsOf(side).size === 0) ? 'number' : 'formulas';
    },
    isAlwaysTrue: (text) => linksIn(text).every((link) => isAlwaysTrue(link, vocabulary)),
    boundExceededBy(text) {
      const given = assumed.flatMap(linksIn).flatMap((each) => [each, mirrored(each)].map(printComparison));
      return linksIn(text)
        .flatMap((link) => boundsExceededBy(link, vocabulary))
        .map(printComparison)
        .find((bound) => !given.includes(bound));
    },
    isDefinition(text) {
      const name = unlessRefused(() => splitDefinition(text).name);
      return name !== undefined && unlessRefused(() => vocabulary.parse(name)) === undefined;
    },
  };
}
