// The ways to typeset a derivative, each read to nested calls of `diff`.

import { divide, integer, multiply, power } from './build.js';
import type { Cursor } from './cursor.js';
import { print } from './print.js';
import { ambiguous } from './source.js';
import type { Call, Expr } from './tree.js';

/** The rules of the grammar that read the parts of a derivative. */
export interface Rules {
  atom(): Expr;
  power(): Expr;
  sum(): Expr;
  seesFactor(): boolean;
}

export const MAX_ORDER = 9;

type Mark = NonNullable<Call['mark']>;

const differentiated = (quantity: Expr, variables: readonly Expr[], mark: Mark = '∂'): Expr =>
  variables.reduce(
    (inner, variable) => ({ kind: 'call', name: 'diff', args: [inner, variable], mark }),
    quantity,
  );

const factorsOf = (tree: Expr): Expr[] =>
  tree.kind === 'binary' && tree.operator === 'multiply'
    ? [tree.left, tree.right].flatMap(factorsOf)
    : [tree];

export class Derivatives {
  constructor(
    private readonly cursor: Cursor,
    private readonly rules: Rules,
  ) {}

  /** After `\frac`: `{\partial^2 a}{\partial b \partial c}` or `{d}{db} a`. Nothing, if it is a plain fraction. */
  fraction(): Expr | undefined {
    const { cursor, rules } = this;
    const { tokens, close } = cursor.inside();
    const start = cursor.position;
    const mark = cursor.peek(1).text;
    const isSum = tokens.some(({ text }) => text === '+' || text === '-');
    if (mark !== '∂' && (mark !== 'd' || isSum)) return undefined;
    cursor.position += 2;
    const order = this.order();
    const above = cursor.position;
    cursor.position = start + close + 2;
    const variables = this.below(order);
    if (!variables || !cursor.accept('}')) {
      cursor.position = start;
      return mark === '∂' ? this.refuseOrder() : undefined;
    }
    if (above === start + close) return this.applied(variables, mark);
    const end = cursor.position;
    cursor.position = above;
    const quantity = rules.sum();
    if (!cursor.sees('}')) cursor.fail('expected "}"');
    cursor.position = end;
    return differentiated(quantity, variables, mark);
  }

  /** After `∂`: `_b a`, `_b^2 a`, `_{bb} a` or `a/∂b`. */
  partial(): Expr {
    const { cursor, rules } = this;
    const first = this.order();
    if (cursor.accept('_')) {
      const isBracketed = cursor.sees('(') || (cursor.sees('{') && cursor.sees('(', 1));
      const subscript = rules.atom();
      const order = first * this.order();
      return this.applied(isBracketed ? Array<Expr>(order).fill(subscript) : this.listed(subscript, order));
    }
    const quantity = rules.atom();
    if (!cursor.accept('/') || !cursor.sees('∂')) cursor.fail('expected "/∂" and a symbol');
    return differentiated(quantity, this.below(first) ?? this.refuseOrder());
  }

  /** Symbols side by side in a subscript are each a variable, as in `∂_{bb}` and `∂^2_{bc}`. */
  private listed(subscript: Expr, order: number): Expr[] {
    const factors = factorsOf(subscript);
    const isRaised = (tree: Expr): boolean =>
      tree.kind === 'binary' && tree.operator === 'power' && tree.right.kind === 'number';
    if (order > 1 && factors.some(isRaised))
      this.cursor.fail(
        'a power below a higher derivative has two readings: its order, or a part of its variable. Write diff(quantity, symbol, order)',
      );
    if (factors.length === 1 || factors.some(({ kind }) => kind !== 'symbol'))
      return Array<Expr>(order).fill(subscript);
    if (order > 1) return factors.length === order ? factors : this.refuseOrder();
    if (new Set(factors.map(print)).size === 1) return factors;
    return this.cursor.fail(
      `this subscript has two readings: one variable, or a mixed derivative. For the second, write ∂^${factors.length}`,
    );
  }

  private refuseOrder(): never {
    return this.cursor.fail('a derivative needs one symbol below the line for each order above it');
  }

  /** A small whole exponent, if one stands here. */
  private order(): number {
    const { cursor } = this;
    const isBraced = cursor.sees('{', 1) && cursor.sees('}', 3);
    const order = Number(cursor.peek(isBraced ? 2 : 1).text);
    if (!cursor.sees('^') || !Number.isInteger(order) || order < 1 || order > MAX_ORDER) return 1;
    cursor.position += isBraced ? 4 : 2;
    return order;
  }

  /** `∂b ∂c` or `∂b^2`. Below a first derivative, `∂σ^2` names the variable σ². */
  private below(order: number): Expr[] | undefined {
    const { cursor, rules } = this;
    const variables: Expr[] = [];
    while (variables.length < order) {
      if (!cursor.sees('∂') && cursor.peek().text !== 'd') return undefined;
      const isBracketed = cursor.sees('∂') && (cursor.sees('(', 1) || cursor.sees('{', 1));
      if (cursor.peek(1).kind !== 'name' && !isBracketed) return undefined;
      cursor.next();
      const variable = rules.atom();
      const times = this.order();
      if (order === 1 && times > 1) return [power(variable, integer(times))];
      variables.push(...Array<Expr>(times).fill(variable));
    }
    return variables.length === order ? variables : undefined;
  }

  /** An operator acts on the factor after it. People disagree on whether it reaches a second, unless square brackets end it. */
  private applied(variables: readonly Expr[], mark?: Mark): Expr {
    const { cursor, rules } = this;
    const isClosed =
      cursor.sees('[') && !['^', '_+', '['].some((text) => cursor.sees(text, cursor.inside().close + 1));
    const operand = rules.power();
    if (isClosed) return differentiated(operand, variables, mark);
    const token = cursor.peek();
    const join = cursor.accept('/')
      ? divide
      : cursor.accept('*') || rules.seesFactor()
        ? multiply
        : undefined;
    if (!join) return differentiated(operand, variables, mark);
    const rest = rules.power();
    const whole = differentiated(join(operand, rest), variables);
    const first = join(differentiated(operand, variables), rest);
    return cursor.fail(
      ambiguous('the derivative of a product without brackets', print(whole), print(first)),
      token,
    );
  }
}
