// Conditions and definitions by cases, in the spellings of Python, numpy, sympy, C and LaTeX.
// Each becomes a call: a comparison, `and`, `or`, `not`, or `where(condition, value, …, otherwise)`.

import type { Cursor } from './cursor.js';
import { type Call, type Expr, symbolsOf } from './tree.js';

const COMPARISONS = ['<', '<=', '>', '>=', '==', '!='] as const;
const CONNECTIVES = [...COMPARISONS, 'and', 'or', 'not'] as const;
const KEYWORDS = ['if', 'else', 'and', 'or', 'not'];

type Connective = (typeof CONNECTIVES)[number];

const call = (name: string, ...args: Expr[]): Call => ({ kind: 'call', name, args });

export const isCondition = (tree: Expr): tree is Call & { readonly name: Connective } =>
  tree.kind === 'call' && CONNECTIVES.some((name) => name === tree.name);

/** The part of the grammar above sums. */
export class Conditions {
  constructor(
    private readonly cursor: Cursor,
    private readonly sum: () => Expr,
    private readonly insideBars: () => boolean,
  ) {}

  /** A sum, a condition, `a if c else b` or `c ? a : b`. */
  expression(): Expr {
    const { cursor } = this;
    const rest = (): Expr => cursor.nested(() => this.expression());
    const first = this.disjunction();
    if (cursor.accept('?')) {
      const value = rest();
      this.expect(':');
      return call('where', first, value, rest());
    }
    if (!this.accept('if')) return first;
    const condition = this.disjunction();
    this.expect('else');
    return call('where', condition, first, rest());
  }

  /** Whether what stands here ends a product, though it looks like a factor. */
  seesKeyword(): boolean {
    return KEYWORDS.includes(this.cursor.peek().text) || this.seesBar();
  }

  /** An indicator, a `cases` environment or sympy's `Piecewise`, if one starts here. */
  atom(inner: () => Expr): Expr | undefined {
    const { cursor } = this;
    if (this.accept('cases')) return this.cases();
    if (this.accept('Piecewise')) return this.pairs();
    if (this.accept('~')) return call('not', cursor.nested(inner));
    if (!this.accept('indicator')) return undefined;
    const token = cursor.peek();
    const condition = cursor.nested(inner);
    // In 1_{x > 0}(x) the bracket holds the argument, and is no factor.
    if (cursor.sees('(') && cursor.peek(1).kind === 'name' && cursor.sees(')', 2))
      this.skipArgument(condition, inner);
    return isCondition(condition) ? condition : cursor.fail('expected a condition, such as x > 0', token);
  }

  private skipArgument(condition: Expr, inner: () => Expr): void {
    const token = this.cursor.peek(1);
    const argument = inner();
    if (argument.kind !== 'symbol' || !symbolsOf(condition).has(argument.name))
      this.cursor.fail(
        'this bracket has two readings: an argument, or a factor. Write * before a factor',
        token,
      );
  }

  private accept(text: string): boolean {
    const found = this.cursor.peek().text === text;
    if (found) this.cursor.next();
    return found;
  }

  private expect(text: string): void {
    if (!this.accept(text)) this.cursor.fail(`expected "${text}"`);
  }

  /** numpy's "or", as in `(x < 0) | (x > 1)`. Before anything but a condition, a bar opens an absolute value. */
  private seesBar(): boolean {
    const { cursor } = this;
    if (!cursor.sees('|') || this.insideBars()) return false;
    const isComparison = ({ text }: { text: string }): boolean => COMPARISONS.some((each) => each === text);
    return cursor.sees('~', 1) || (cursor.sees('(', 1) && cursor.inside(1).tokens.some(isComparison));
  }

  private disjunction(): Expr {
    let tree = this.conjunction();
    while (this.accept('or') || (this.seesBar() && this.accept('|')))
      tree = call('or', tree, this.conjunction());
    return tree;
  }

  private conjunction(): Expr {
    let tree = this.comparison();
    while (this.accept('and')) tree = call('and', tree, this.comparison());
    return tree;
  }

  /** A chain, such as `0 < x <= 1`, holds if each link does. */
  private comparison(): Expr {
    const { cursor } = this;
    if (this.accept('not'))
      return call(
        'not',
        cursor.nested(() => this.comparison()),
      );
    let left = this.sum();
    const links: Expr[] = [];
    for (let name; (name = COMPARISONS.find((candidate) => cursor.accept(candidate)));) {
      const right = this.sum();
      links.push(call(name, left, right));
      left = right;
    }
    return links.length === 0 ? left : links.reduce((all, link) => call('and', all, link));
  }

  /** Rows of `value & condition`. */
  private cases(): Expr {
    const args: Expr[] = [];
    this.expect('{');
    while (!this.accept('}')) {
      const value = this.sum();
      while (this.accept('&'));
      const isLast = this.accept('else');
      this.accept('if');
      while (this.accept('&'));
      args.push(...(isLast ? [value] : [this.disjunction(), value]));
      this.accept('\\\\');
      if (isLast && !this.cursor.sees('}')) this.cursor.fail('no case can follow "otherwise"');
    }
    return call('where', ...args);
  }

  /** `((value, condition), …, (value, True))` */
  private pairs(): Expr {
    const args: Expr[] = [];
    this.expect('(');
    do {
      this.expect('(');
      const value = this.sum();
      this.expect(',');
      args.push(...(this.accept('True') ? [value] : [this.disjunction(), value]));
      this.expect(')');
    } while (args.length % 2 === 0 && this.accept(','));
    this.expect(')');
    return call('where', ...args);
  }
}

/** The condition without the brackets around it, given how to write its parts and its words. */
export function conditionText({ name, args }: Call, write: (tree: Expr) => string, word = name): string {
  return name === 'not' ? `${word} ${write(args[0])}` : args.map((arg) => write(arg)).join(` ${word} `);
}
