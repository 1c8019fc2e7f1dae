// The small slips that authors make, as edits of a tree, from which a fix is sought.

import { apply, binary, integer, negate, power, symbol } from '../../expression/build.js';
import {
  children,
  type Expr,
  isSequence,
  mapChildren,
  substitute,
  symbolsOf,
} from '../../expression/tree.js';
import type { Comparison } from '../../prover/statement.js';
import type { Piece } from './read.js';
import type { Name } from './scope.js';
import { structureOf } from './structure.js';
import type { Vocabulary } from './vocabulary.js';

type Edit = (node: Expr) => Expr[];

const OPPOSITE = {
  add: 'subtract',
  subtract: 'add',
  multiply: 'divide',
  divide: 'multiply',
  min: 'max',
  max: 'min',
} as const;
const OTHER_COMPARATORS = {
  '=': [],
  '!=': [],
  '<': ['<=', '>', '>='],
  '<=': ['>='],
  '>': ['>=', '<', '<='],
  '>=': ['<='],
} as const;
const isSum = (node: Expr): boolean => node.kind === 'binary' && ['add', 'subtract'].includes(node.operator);

/** Another symbol of the same family. */
const swapping =
  (families: readonly (readonly string[])[]): Edit =>
  (node) => {
    const family = node.kind === 'symbol' ? families.find((names) => names.includes(node.name)) : undefined;
    return (family ?? []).filter((name) => node.kind === 'symbol' && name !== node.name).map(symbol);
  };

/** The free symbols, the defined ones, and the sequences. */
function familiesOf(vocabulary: Vocabulary): string[][] {
  const names = [...vocabulary.names().values()].filter(
    ({ kind, parameters }) => kind !== 'observed' && !parameters,
  );
  const familyOf = ({ name, kind }: Name): number => (isSequence(name) ? 2 : kind === 'free' ? 0 : 1);
  return [0, 1, 2].map((family) => names.filter((each) => familyOf(each) === family).map(({ name }) => name));
}

const otherSign: Edit = (node) => {
  if (node.kind === 'negate') return [node.operand];
  if (node.kind !== 'binary' || node.operator === 'power') return [];
  if (node.operator === 'divide' && node.left.kind === 'number' && node.right.kind === 'number') return [];
  const flipped = binary(OPPOSITE[node.operator], node.left, node.right);
  return node.operator === 'subtract'
    ? [flipped, binary('subtract', node.right, node.left), apply('abs', node)]
    : [flipped];
};

const otherExponent: Edit = (node) => {
  if (node.kind === 'binary' && node.operator === 'power')
    return symbolsOf(node.right).size === 0 ? [node.left] : [];
  return node.kind === 'symbol' || isSum(node) ? [power(node, integer(2))] : [];
};

const otherNumber: Edit = (node) => {
  if (node.kind !== 'number') return [];
  const near = [
    node.value.round(),
    node.value.add(1),
    node.value.sub(1),
    node.value.mul(2),
    node.value.div(2),
  ];
  return [
    ...near.filter((value) => value.gt(0)).map((value) => ({ ...node, value })),
    ...[1, 2].map(integer),
  ];
};

/** As in theta for theta - 1, or alpha for abs(alpha). */
const missingPart: Edit = (node) =>
  node.kind === 'symbol'
    ? [binary('subtract', node, integer(1)), binary('add', integer(1), node), apply('abs', node)]
    : [];

const dropped: Edit = (node) => {
  if (node.kind === 'function') return [node.operand];
  return node.kind === 'binary' && node.operator !== 'power' ? [node.left, node.right] : [];
};

const isOne = (node: Expr): boolean => node.kind === 'number' && node.value.equals(1);

/** Takes out a factor of 1 that an edit has left. */
function tidied(tree: Expr): Expr {
  if (tree.kind !== 'binary' || !['multiply', 'divide', 'power'].includes(tree.operator)) return tree;
  if (isOne(tree.right)) return tree.left;
  return tree.operator === 'multiply' && isOne(tree.left) ? tree.right : tree;
}

/** The tree with an edit made at one place, for each place. */
function* everywhere(tree: Expr, edit: Edit): Generator<Expr> {
  for (const child of children(tree)) {
    for (const edited of everywhere(child, edit))
      yield tidied(mapChildren(tree, (each) => (each === child ? edited : each)));
  }
  yield* edit(tree).map(tidied);
}

/**
 * The comparison after each small edit, the likeliest slips first. Nearly any edit that weakens an inequality repairs
 * it, and many quantities share a limit, so those get only the edits that keep to their subject.
 */
export function* edits({ claim, limit, vocabulary }: Piece): Generator<Comparison> {
  const { tie } = structureOf(vocabulary.theory);
  const tied = tie ? [tie.part, tie.whole] : [];
  const otherSymbol = swapping(familiesOf(vocabulary));
  for (const comparator of OTHER_COMPARATORS[claim.comparator]) yield { ...claim, comparator };
  for (const [from, to] of tie ? [tied, tied.toReversed()] : []) {
    const swap = new Map([[from, symbol(to)]]);
    if (symbolsOf(claim.right).has(from)) yield { ...claim, right: substitute(claim.right, swap) };
  }
  const isEquation = claim.comparator === '=';
  const slips = [swapping([tied]), otherSign, otherExponent, otherNumber];
  for (const edit of isEquation ? [...slips, dropped, otherSymbol, missingPart] : slips) {
    for (const right of everywhere(claim.right, edit)) yield { ...claim, right };
    if (edit === otherSign && isEquation) yield { ...claim, right: negate(claim.right) };
    if (limit && !slips.includes(edit)) continue;
    for (const left of everywhere(claim.left, edit)) yield { ...claim, left };
  }
}
