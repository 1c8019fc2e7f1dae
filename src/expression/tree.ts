import type { Fraction } from 'fraction.js';

export const UNARY_FUNCTIONS = [
  'sqrt',
  'exp',
  'log',
  'sin',
  'cos',
  'tan',
  'asin',
  'acos',
  'atan',
  'sinh',
  'cosh',
  'tanh',
  'erf',
  'abs',
  'sign',
  'step',
  'relu',
] as const;

/** `sign(0)` is 0 and `step(0)` is 1/2. */
export type UnaryFunction = (typeof UNARY_FUNCTIONS)[number];
export type BinaryOperator = 'add' | 'subtract' | 'multiply' | 'divide' | 'power' | 'min' | 'max';

/** A function that a scope adds to the grammar, such as a named kernel or `diff`. Its owner gives it meaning. */
export interface Call {
  readonly kind: 'call';
  readonly name: string;
  readonly args: readonly Expr[];
  /** Arguments written `name=value`. */
  readonly keywords?: Readonly<Record<string, Expr>>;
  /** The letter of a derivative that is typeset. */
  readonly mark?: 'd' | '∂';
  /** For a call that the checker makes, where doubles cannot tell it from its first argument. */
  readonly actsAsFirstArgument?: true;
}

export type Expr =
  /** Never negative. The parser makes only finite decimals; `print` writes any other fraction as a quotient. */
  | { readonly kind: 'number'; readonly value: Fraction }
  | { readonly kind: 'constant'; readonly name: 'pi' | 'e' }
  | { readonly kind: 'symbol'; readonly name: string }
  | { readonly kind: 'negate'; readonly operand: Expr }
  | { readonly kind: 'function'; readonly name: UnaryFunction; readonly operand: Expr }
  | { readonly kind: 'binary'; readonly operator: BinaryOperator; readonly left: Expr; readonly right: Expr }
  | Call;

export type Comparator = '=' | '<' | '<=' | '>' | '>=' | '!=' | '->' | '~';

/** `sides[0] comparators[0] sides[1] …`, as in `0 < delta <= 1`. An expression alone has no comparator. */
export interface Relation {
  readonly sides: readonly Expr[];
  readonly comparators: readonly Comparator[];
}

export function children(tree: Expr): readonly Expr[] {
  switch (tree.kind) {
    case 'negate':
    case 'function':
      return [tree.operand];
    case 'binary':
      return [tree.left, tree.right];
    case 'call':
      return [...tree.args, ...Object.values(tree.keywords ?? {})];
    default:
      return [];
  }
}

export function mapChildren(tree: Expr, change: (child: Expr) => Expr): Expr {
  switch (tree.kind) {
    case 'negate':
      return { kind: 'negate', operand: change(tree.operand) };
    case 'function':
      return { kind: 'function', name: tree.name, operand: change(tree.operand) };
    case 'binary':
      return { kind: 'binary', operator: tree.operator, left: change(tree.left), right: change(tree.right) };
    case 'call': {
      const args = tree.args.map((arg) => change(arg));
      if (!tree.keywords) return { ...tree, args };
      const keywords = Object.entries(tree.keywords).map(([name, value]) => [name, change(value)] as const);
      return { ...tree, args, keywords: Object.fromEntries(keywords) };
    }
    default:
      return tree;
  }
}

/** Every distinct node, parents first. A subtree that is shared by reference appears once. */
export function nodes(tree: Expr): Expr[] {
  const seen = new Set([tree]);
  for (const node of seen) for (const child of children(node)) seen.add(child);
  return [...seen];
}

export function symbolsOf(tree: Expr): Set<string> {
  const names = new Set<string>();
  for (const node of nodes(tree)) if (node.kind === 'symbol') names.add(node.name);
  return names;
}

/** Replaces all the symbols at once. Shared subtrees stay shared. */
export function substitute(tree: Expr, values: ReadonlyMap<string, Expr>): Expr {
  const done = new Map<Expr, Expr>();
  const visit = (node: Expr): Expr => {
    if (node.kind === 'symbol') return values.get(node.name) ?? node;
    if (node.kind === 'number') return node;
    let result = done.get(node);
    if (!result) done.set(node, (result = mapChildren(node, visit)));
    return result;
  };
  return visit(tree);
}

/** The name of a sequence's symbol. All sequences share one index. */
export const sequenceOf = (name: string): string => `${name}[i]`;
export const isSequence = (name: string): boolean => name.endsWith('[i]');
export const isSum = (node: Expr): node is Call & { readonly name: 'sum' } =>
  node.kind === 'call' && node.name === 'sum';

const KINKS = ['abs', 'sign', 'step', 'relu', 'min', 'max'];

/** Whether some part of the tree has a corner or a jump. */
export const hasKink = (tree: Expr): boolean =>
  nodes(tree).some((node) =>
    KINKS.includes(node.kind === 'function' ? node.name : node.kind === 'binary' ? node.operator : ''),
  );
