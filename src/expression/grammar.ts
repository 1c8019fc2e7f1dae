// A recursive-descent parser, for plain text, Python and LaTeX alike.

import { add, apply, divide, integer, multiply, negate, subtract } from './build.js';
import { raise, root } from './builtins.js';
import { Calls, isWhole } from './calls.js';
import { Conditions } from './conditions.js';
import { CLOSERS, type Cursor } from './cursor.js';
import { Derivatives } from './derivatives.js';
import { print } from './print.js';
import type { Scope } from './scope.js';
import { ambiguous } from './source.js';
import type { Token } from './tokenize.js';
import { children, type Expr, symbolsOf } from './tree.js';

const SUMS = ['sum_above', 'sum_from'];
const STARTERS = ['(', '[', '{', '⟨', '√', '∂', 'frac', 'root', 'cases', 'indicator', ...SUMS];
const MAX_FACTORIAL = 1000;

/** From sums down to atoms. Where people disagree on a reading, it refuses and shows both. */
export class Grammar {
  private readonly cursor: Cursor;
  private readonly isLatex: boolean;
  private readonly derivatives?: Derivatives;
  private readonly conditions?: Conditions;
  private readonly calls: Calls;
  private insideBars = false;
  /** The calls of `at` that were written with a bar. */
  private readonly barred = new Set<Expr>();

  constructor(cursor: Cursor, scope: Scope, isLatex: boolean) {
    this.cursor = cursor;
    this.calls = new Calls(cursor, scope, this);
    this.isLatex = isLatex;
    if (scope.functions?.has('diff')) this.derivatives = new Derivatives(cursor, this);
    if (scope.functions?.has('where'))
      this.conditions = new Conditions(
        cursor,
        () => this.sum(),
        () => this.insideBars,
      );
  }

  private get scope(): Scope {
    return this.calls.scope;
  }

  expression(): Expr {
    return this.conditions?.expression() ?? this.sum();
  }

  sum(): Expr {
    this.cursor.accept('+');
    let tree = this.product();
    for (;;) {
      if (this.cursor.accept('+')) tree = this.joined(add, tree);
      else if (this.cursor.accept('-')) tree = this.joined(subtract, tree);
      else return tree;
    }
  }

  /** In `a + b|_{x=1}` the bar may be for the whole sum. In `a - a|_{x=1}`, or after a bracket, it is not. */
  private joined(join: typeof add, before: Expr): Expr {
    const token = this.cursor.peek();
    const isBracketed = this.cursor.seesBracket();
    const term = this.product();
    if (isBracketed || term.kind !== 'call' || !this.barred.has(term)) return join(before, term);
    const [quantity] = term.args;
    const isFixed = (tree: Expr): boolean =>
      this.barred.has(tree) ||
      print(tree) === print(quantity) ||
      (tree.kind !== 'symbol' && children(tree).every(isFixed));
    if (isFixed(before)) return join(before, term);
    return this.refuse(
      'a bar after a sum',
      { ...term, args: [join(before, quantity)] },
      join(before, term),
      token,
    );
  }

  /** A function of `variable`, which a lone name such as `tanh` is too. */
  functionOf(variable: string): Expr {
    return this.calls.functionOf(variable);
  }

  /** Fails on whatever stands here, where `expected` should. */
  unexpected(expected: string): never {
    const { cursor } = this;
    if (this.calls.seesDecimalComma()) this.calls.refuseComma();
    const found = cursor.peek().kind === 'end' ? 'the text ends' : `found "${cursor.written()}"`;
    return cursor.fail(`expected ${expected}, but ${found}`);
  }

  refuse(what: string, first: Expr, second: Expr, token: Token): never {
    return this.cursor.fail(ambiguous(what, print(first), print(second)), token);
  }

  seesFactor(): boolean {
    const { cursor } = this;
    if (this.conditions?.seesKeyword()) return false;
    if (cursor.peek().kind === 'name' || cursor.peek().kind === 'number') return true;
    return STARTERS.some((text) => cursor.sees(text)) || (cursor.sees('|') && !this.insideBars);
  }

  private product(): Expr {
    const { cursor } = this;
    let tree = this.signed();
    if (this.scope.functions?.has('at') && cursor.accept('|_')) tree = this.evaluated(tree);
    for (;;) {
      if (cursor.accept('*')) tree = multiply(tree, this.signed());
      else if (cursor.accept('/')) tree = this.quotient(tree);
      else if (this.seesFactor()) tree = this.juxtaposed(tree);
      else return tree;
    }
  }

  /** The subscript of an evaluation bar, as in `|_{\delta = 1}`. */
  private evaluated(quantity: Expr): Expr {
    if (!this.cursor.sees('{')) this.unexpected('"{" after the bar');
    const { args, keywords } = this.calls.arguments(undefined);
    const call: Expr = {
      kind: 'call',
      name: 'at',
      args: [quantity, ...args],
      keywords: Object.fromEntries(keywords),
    };
    this.barred.add(call);
    return call;
  }

  private quotient(numerator: Expr): Expr {
    const denominator = this.signed();
    if (!this.seesFactor()) return divide(numerator, denominator);
    const token = this.cursor.peek();
    const factor = this.power();
    const above = multiply(divide(numerator, denominator), factor);
    const below = multiply(denominator, factor);
    return this.refuse('a product after "/"', above, divide(numerator, below), token);
  }

  private juxtaposed(left: Expr): Expr {
    const { cursor } = this;
    const before = cursor.peek(-1);
    const token = cursor.peek();
    if (this.calls.brackets.skipsShown(left)) return left;
    this.calls.brackets.requireFactor(left);
    // A pasted z² often arrives as "z 2", and 1 000 is not 1*0.
    if (token.kind === 'number' && before.text !== '}')
      cursor.fail('expected an operator before this number');
    if (before.kind === 'number' && before.text.endsWith('.') && !cursor.touches())
      cursor.fail(
        `the point after ${before.text.slice(0, -1)} has two readings: a full stop, or a decimal point`,
        before,
      );
    const followsWhole = before.kind === 'number' && /^\d+$/.test(before.text) && !cursor.sees('^', -2);
    const right = this.power();
    if (
      followsWhole &&
      token.text === 'frac' &&
      right.kind === 'binary' &&
      [right.left, right.right].every(isWhole)
    ) {
      const whole = integer(BigInt(before.text));
      this.refuse('a number before a fraction', add(whole, right), multiply(whole, right), token);
    }
    return multiply(left, right);
  }

  private signed(): Expr {
    return this.cursor.accept('-') ? negate(this.cursor.nested(() => this.signed())) : this.power();
  }

  power(): Expr {
    const atom = this.cursor.nested(() => this.atom());
    if (this.cursor.sees('_+') || this.seesRaisedPositivePart()) this.requireSigned(atom);
    if (this.seesRaisedPositivePart()) {
      this.cursor.next();
      const exponent = this.cursor.nested(() => this.atom());
      this.cursor.next();
      return raise(apply('relu', atom), exponent);
    }
    const base = this.cursor.accept('_+') ? apply('relu', atom) : this.factorial(atom);
    return this.cursor.accept('^')
      ? raise(
          base,
          this.cursor.nested(() => this.exponent(base)),
        )
      : base;
  }

  /** The positive part of a symbol that cannot be negative would be itself, so `\lambda_+` is more likely a name. */
  private requireSigned(atom: Expr): void {
    const { cursor, scope } = this;
    if (
      atom.kind === 'symbol' &&
      cursor.peek(-1).kind === 'name' &&
      scope.signed?.includes(atom.name) === false
    )
      cursor.fail(ambiguous(`${atom.name}_+`, `max(${atom.name}, 0)`, 'a symbol of its own, to be declared'));
  }

  /** TeX sets `(x)^2_+` as it does `(x)_+^2`. */
  private seesRaisedPositivePart(): boolean {
    const { cursor } = this;
    if (!cursor.sees('^')) return false;
    return cursor.sees('_+', cursor.sees('{', 1) ? cursor.inside(1).close + 1 : 2);
  }

  private factorial(base: Expr): Expr {
    if (!this.cursor.sees('!')) return base;
    if (base.kind !== 'number' || !isWhole(base) || base.value.gt(MAX_FACTORIAL)) {
      this.cursor.fail(`"!" can only follow a whole number up to ${MAX_FACTORIAL}`);
    }
    this.cursor.next();
    let product = 1n;
    for (let factor = 2n; factor <= base.value.n; factor++) product *= factor;
    return integer(product);
  }

  private exponent(base: Expr): Expr {
    const { cursor } = this;
    const token = cursor.peek();
    if (cursor.sees('{')) {
      const isName =
        base.kind === 'symbol'
          ? this.scope.isLatex || this.derivatives
          : base.kind === 'call' && base.args.length === 0;
      if (cursor.seesRaisedBracket() && isName)
        cursor.fail(
          'a raised bracket has two readings: a power, or a label. For a label, map the whole symbol',
        );
      const braced = this.atom();
      return cursor.sees('^') ? cursor.fail('two exponents in a row need brackets') : braced;
    }
    if (this.isLatex && token.kind === 'number' && token.text.length > 1) {
      const asTypeset = `^{${token.text[0]}} * ${token.text.slice(1)}`;
      cursor.fail(ambiguous(`in LaTeX, ^${token.text}`, `^{${token.text}}`, asTypeset));
    }
    if (this.scope.isLatex && ['(', '[', '-', '+'].some((text) => cursor.sees(text)))
      cursor.fail(`TeX raises only the "${token.text}" here: put the whole exponent in braces`);
    cursor.accept('+');
    const exponent = this.signed();
    const runsOn = cursor.peek(-1).kind !== 'operator' && cursor.peek().kind === 'name' && cursor.touches();
    if (!runsOn || this.isLatex || symbolsOf(base).size > 0) return exponent;
    const factor = this.power();
    const within = raise(base, multiply(exponent, factor));
    const after = multiply(raise(base, exponent), factor);
    return this.refuse('a product in an exponent', within, after, token);
  }

  atom(): Expr {
    const { cursor } = this;
    const token = cursor.peek();
    if (this.scope.isLatex && token.kind === 'number' && /^(?!1e)\d+e-/.test(token.text))
      cursor.fail(
        ambiguous(
          token.text,
          token.text.replace(/e(.*)/, ' \\cdot 10^{$1}'),
          token.text.replace('e-', 'e - '),
        ),
      );
    if (token.kind === 'number') return (cursor.next(), { kind: 'number', value: token.value });
    const conditional = this.conditions?.atom(() => this.atom());
    if (conditional) return conditional;
    if (token.kind === 'name') return this.calls.named();
    if (this.seesList()) return this.calls.call('list');
    if (cursor.seesBracket()) return this.enclosed(CLOSERS.get(cursor.next().text) ?? '', false);
    if (cursor.accept('|')) return apply('abs', this.enclosed('|', true));
    if (cursor.accept('⟨')) return apply('abs', this.enclosed('⟩', false));
    if (cursor.accept('√')) return apply('sqrt', this.radicand());
    if (cursor.accept('frac')) return this.derivatives?.fraction() ?? divide(this.atom(), this.atom());
    if (cursor.accept('root')) {
      const degree = this.atom();
      return root(this.atom(), degree);
    }
    const sum = SUMS.find((name) => this.scope.functions?.has(name) && cursor.accept(name));
    if (sum) return { kind: 'call', name: sum, args: [this.power()] };
    if (this.derivatives && cursor.accept('∂')) return this.derivatives.partial();
    return this.unexpected('a number, a name or a bracket');
  }

  private seesList(): boolean {
    if (!this.scope.functions?.has('list') || !this.cursor.sees('[')) return false;
    const { tokens, close } = this.cursor.inside();
    const isWholeText = this.cursor.position === 0 && this.cursor.peek(close + 1).kind === 'end';
    return (
      tokens.some(({ text }) => text === ',') || (isWholeText && tokens.every(({ kind }) => kind !== 'name'))
    );
  }

  within<T>(insideBars: boolean, read: () => T): T {
    const outer = this.insideBars;
    this.insideBars = insideBars;
    const result = read();
    this.insideBars = outer;
    return result;
  }

  private enclosed(closer: string, insideBars: boolean): Expr {
    const tree = this.within(insideBars, () => this.expression());
    return this.cursor.accept(closer) ? tree : this.unexpected(`"${closer.replace('⟩', '|')}"`);
  }

  private radicand(): Expr {
    const { cursor } = this;
    if (cursor.seesBracket()) return this.atom();
    const token = cursor.peek();
    const radicand = this.power();
    if (cursor.peek().kind !== 'name' || !cursor.touches()) return radicand;
    const factor = this.power();
    const under = apply('sqrt', multiply(radicand, factor));
    const after = multiply(apply('sqrt', radicand), factor);
    return this.refuse('a product after "√"', under, after, token);
  }
}
