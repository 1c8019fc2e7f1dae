// Recursive descent over the syntax in which reports print formulas. Nothing under evaluator/ may import src/.

export type Tree =
  | { readonly kind: 'number'; readonly text: string }
  | { readonly kind: 'symbol'; readonly name: string }
  | { readonly kind: 'call'; readonly name: string; readonly args: readonly Tree[] };

export type Comparator = '=' | '!=' | '<' | '<=' | '>' | '>=';

export interface Relation {
  readonly left: Tree;
  readonly comparator: Comparator;
  readonly right: Tree;
}

export const call = (name: string, ...args: Tree[]): Tree => ({ kind: 'call', name, args });

/** Operators are calls too, and `at(x, mu=1)` has the arguments x, mu and 1. */
export function parse(text: string): Tree {
  const tokens: string[] = text.match(/\d+\.?\d*(?:e[+-]?\d+)?|\w+(?:\[\w+\]|')?|\S/g) ?? [];
  const take = (...wanted: string[]): string | undefined =>
    wanted.includes(tokens[0]) ? tokens.shift() : undefined;
  const chain = (operand: () => Tree, ...operators: string[]): Tree => {
    let tree = operand();
    for (let name = take(...operators); name; name = take(...operators)) tree = call(name, tree, operand());
    return tree;
  };
  const sum = (): Tree => chain(() => chain(signed, '*', '/'), '+', '-');
  const signed = (): Tree => {
    if (take('-')) return call('negate', signed());
    const base = atom();
    return take('^') ? call('^', base, signed()) : base;
  };
  const bracketed = (): Tree[] => {
    const args = [sum()];
    while (take(',', '=')) args.push(sum());
    if (!take(')')) throw new SyntaxError(`a bracket is left open in ${text}`);
    return args;
  };
  const atom = (): Tree => {
    if (take('(')) return bracketed()[0];
    const token = tokens.shift() ?? '';
    if (/^\d/.test(token)) return { kind: 'number', text: token };
    if (!/^\w/.test(token)) throw new SyntaxError(`cannot read "${token}" in ${text}`);
    return take('(') ? call(token, ...bracketed()) : { kind: 'symbol', name: token };
  };
  const tree = sum();
  if (tokens.length > 0) throw new SyntaxError(`cannot read "${tokens[0]}" in ${text}`);
  return tree;
}

/** The comparator has a space on either side, which tells it from the `=` inside `at`. */
export function splitRelation(text: string): [string, Comparator, string] {
  const parts = text.split(/ (=|!=|<=?|>=?) /);
  if (parts.length !== 3) throw new SyntaxError(`${text} is not one comparison`);
  return [parts[0], parts[1] as Comparator, parts[2]];
}

/** `a ~ b` as the equation whose limit it states. */
export const asRatio = (text: string): string => text.replace(/^(.+) ~ (.+)$/, '($1)/($2) = 1');

export function parseRelation(text: string): Relation {
  const [left, comparator, right] = splitRelation(asRatio(text));
  return { left: parse(left), comparator, right: parse(right) };
}

export function substitute(tree: Tree, values: ReadonlyMap<string, Tree>): Tree {
  if (tree.kind === 'symbol') return values.get(tree.name) ?? tree;
  if (tree.kind !== 'call') return tree;
  const args = tree.args.map((arg) => substitute(arg, values));
  return (tree.name === '-' && unshifted(args)) || { ...tree, args };
}

/** The x in (x + 1) - 1, which a map leaves behind. A tiny x would be lost in any number of digits. */
function unshifted([sum, shift]: readonly Tree[]): Tree | undefined {
  if (sum.kind !== 'call' || sum.name !== '+' || shift.kind !== 'number') return undefined;
  const [x, added] = sum.args;
  return added.kind === 'number' && added.text === shift.text ? x : undefined;
}

export function symbolsOf(tree: Tree): string[] {
  if (tree.kind === 'symbol') return [tree.name];
  return tree.kind === 'call' ? tree.args.flatMap(symbolsOf) : [];
}
