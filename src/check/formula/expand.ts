import { InputError } from '../../errors.js';
import { add, divide, subtract, symbol } from '../../expression/build.js';
import { MAX_ORDER } from '../../expression/derivatives.js';
import { parse } from '../../expression/parse.js';
import { type Call, type Expr, mapChildren, nodes, substitute, symbolsOf } from '../../expression/tree.js';
import { differentiate } from '../../symbolic/prover/differentiate.js';
import { type Equations, movesWith, PARAMETERS } from '../../symbolic/prover/equations.js';
import { QUANTITIES } from './vocabulary.js';

const MAX_NODES = 20_000;

const tables = new WeakMap<Equations, ReadonlyMap<string, Expr>>();

/** Each entry of the table in the parameters alone. */
export function quantitiesOf(equations: Equations): ReadonlyMap<string, Expr> {
  const known = tables.get(equations);
  if (known) return known;
  const table = new Map<string, Expr>();
  for (const name of QUANTITIES) {
    const symbols = [...PARAMETERS.keys(), ...table.keys()];
    table.set(name, substitute(parse(equations[name], { symbols }), table));
  }
  tables.set(equations, table);
  return table;
}

/** The derivative in a parameter or, by the chain rule, in a function of one such as sigma^2. */
function derivative([quantity, variable]: readonly Expr[]): Expr {
  const [name, ...others] = symbolsOf(variable);
  if (name === undefined || others.length > 0) {
    throw new InputError('diff(quantity, symbol) needs a parameter as its symbol, or a function of just one');
  }
  const moving = movesWith(name);
  const slope = differentiate(quantity, moving);
  return variable.kind === 'symbol' ? slope : divide(slope, differentiate(variable, moving));
}

function setParameters(quantity: Expr, given: Readonly<Record<string, Expr>>): Expr {
  const values = new Map(Object.entries(given));
  const [ridge, tail] = ['lambda', 'kernel_tail'].map((name) => values.get(name) ?? symbol(name));
  const whole = values.get('lambda_tilde');
  if (whole && values.has('lambda'))
    values.set('kernel_tail', values.get('kernel_tail') ?? subtract(whole, ridge));
  else if (whole) values.set('lambda', subtract(whole, tail));
  else if (values.has('lambda') || values.has('kernel_tail')) values.set('lambda_tilde', add(ridge, tail));
  return substitute(quantity, values);
}

function bounded(tree: Expr): Expr {
  if (nodes(tree).length <= MAX_NODES) return tree;
  throw new InputError(`written out, the formula has more than ${MAX_NODES} operations, which is the limit`);
}

function evaluateCall({ name, args, keywords }: Call, root: Expr, parameters: readonly string[]): Expr {
  if (name === 'diff' && args.length === 2 && !keywords) return derivative(args);
  const order = args[2]?.kind === 'number' && args[2].value.d === 1n ? args[2].value.valueOf() : 0;
  if (name === 'diff' && args.length === 3 && !keywords && order >= 1 && order <= MAX_ORDER) {
    return Array<Expr>(order)
      .fill(args[1])
      .reduce((inner, variable) => bounded(derivative([inner, variable])), args[0]);
  }
  if (name === 'R' && args.length === 3 && !keywords) {
    return setParameters(root, { lambda_tilde: args[0], mu: args[1], delta: args[2] });
  }
  if (name === 'at' && args.length === 1 && keywords) {
    const unknown = Object.keys(keywords).find((key) => !parameters.includes(key));
    if (unknown === undefined) return setParameters(args[0], keywords);
    throw new InputError(`at can set only a parameter, and ${unknown} is none`);
  }
  const usage = {
    diff: `diff(quantity, symbol), or with an order up to ${MAX_ORDER} after them`,
    R: 'R(lambda, mu, delta)',
  }[name];
  throw new InputError(`${name} is written ${usage ?? 'at(quantity, parameter=value)'}`);
}

/** Makes the function that writes a tree of our symbols in the parameters alone. Shared subtrees stay shared. */
export function expander(equations: Equations, parameters: readonly string[]): (tree: Expr) => Expr {
  const quantities = quantitiesOf(equations);
  const done = new Map<Expr, Expr>();
  const compute = (tree: Expr): Expr => {
    if (tree.kind === 'symbol') return quantities.get(tree.name) ?? tree;
    const inner = mapChildren(tree, expand);
    return inner.kind === 'call' ? bounded(evaluateCall(inner, expand(symbol('R')), parameters)) : inner;
  };
  const expand = (tree: Expr): Expr => {
    const result = done.get(tree) ?? compute(tree);
    done.set(tree, result);
    return result;
  };
  return expand;
}
