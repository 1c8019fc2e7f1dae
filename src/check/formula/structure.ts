// What a theory says of its parameters beyond their ranges, read once for each theory.

import { InputError } from '../../errors.js';
import { symbol } from '../../expression/build.js';
import { type Expr, symbolsOf } from '../../expression/tree.js';
import { type Chart, coversTheDomain } from '../../prover/charts.js';
import type { Comparison, Statement } from '../../prover/statement.js';
import type { Tie } from '../../prover/ties.js';
import type { Theory } from '../../theory/theory.js';
import { Expander } from './expand.js';
import { type Vocabulary, vocabularyOf } from './vocabulary.js';

export interface Structure extends Pick<Statement, 'tie' | 'chart' | 'threshold'> {
  readonly tacit: readonly Comparison[];
}

function tieOf(text: string, { ranges }: Vocabulary): Tie {
  const [, whole, part, other] = /^\s*(\w+)\s*=\s*(\w+)\s*\+\s*(\w+)\s*$/.exec(text) ?? [];
  const isSound =
    ranges.get(whole) === 'positive' && [part, other].every((name) => ranges.get(name) === 'nonnegative');
  if (isSound && part !== other) return { whole, part, other };
  throw new InputError(
    `a tie reads "whole = part + other", for a positive symbol and two non-negative ones, but got "${text}"`,
  );
}

function chartOf(
  { coordinates, parameters }: NonNullable<Theory['chart']>,
  vocabulary: Vocabulary,
  tie?: Tie,
): Chart {
  const expander = new Expander(vocabulary, tie);
  const locals = new Map(Object.keys(coordinates).map((name) => [name, symbol(name)]));
  const read = (texts: Readonly<Record<string, string>>): Map<string, Expr> =>
    new Map(
      Object.entries(texts).map(([name, text]) => [
        name,
        expander.expand(vocabulary.parse(text, { locals })),
      ]),
    );
  const chart = { coordinates: read(coordinates), parameters: read(parameters) };
  const names = [...chart.parameters].flatMap(([name, tree]) => [name, ...symbolsOf(tree)]);
  const used = [...new Set(names)].filter((name) => !locals.has(name));
  const inverse = [...chart.coordinates.values()].flatMap((tree) => [...symbolsOf(tree)]);
  const isPositive = [...used, ...inverse].every((name) => vocabulary.ranges.get(name) === 'positive');
  const isApart =
    [...locals.keys()].every((name) => !vocabulary.names().has(name)) &&
    !chart.parameters.has(tie?.whole ?? '');
  if (isPositive && isApart && coversTheDomain(chart)) return { ...chart, needs: used };
  throw new InputError(
    'the chart must have new, positive coordinates that provably give back its positive parameters',
  );
}

const known = new WeakMap<Theory, Structure>();

export function structureOf(theory: Theory | undefined): Structure {
  if (!theory) return { tacit: [] };
  const found = known.get(theory);
  if (found) return found;
  const vocabulary = vocabularyOf(theory);
  const tie = theory.tie === undefined ? undefined : tieOf(theory.tie, vocabulary);
  const [threshold] = theory.threshold === undefined ? [] : vocabulary.comparisons(theory.threshold);
  if (threshold && (threshold.left.kind !== 'symbol' || symbolsOf(threshold.right).size > 0))
    throw new InputError(`a threshold reads "symbol = number", but got "${theory.threshold}"`);
  const structure = {
    tie,
    chart: theory.chart && chartOf(theory.chart, vocabulary, tie),
    threshold:
      threshold?.left.kind === 'symbol' ? { name: threshold.left.name, value: threshold.right } : undefined,
    tacit: (theory.tacit ?? []).flatMap((text) => vocabulary.comparisons(text)),
  };
  known.set(theory, structure);
  return structure;
}

/** The tie that a definition may rely on. A theory's own definitions are read before its tie can be. */
export const tieKnownTo = ({ theory, given }: Vocabulary): Tie | undefined =>
  given === theory ? undefined : structureOf(theory).tie;
