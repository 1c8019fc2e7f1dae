// A bracket after a quantity may hold its arguments, or be a factor.

import { multiply } from './build.js';
import type { Cursor } from './cursor.js';
import type { Rules } from './derivatives.js';
import { print } from './print.js';
import { valueNamed } from './resolve.js';
import type { Scope } from './scope.js';
import { ambiguous } from './source.js';
import type { Token } from './tokenize.js';
import { type Expr, symbolsOf } from './tree.js';

const lastFactorOf = (tree: Expr): Expr =>
  tree.kind === 'negate'
    ? lastFactorOf(tree.operand)
    : tree.kind === 'binary' && tree.operator === 'multiply'
      ? tree.right
      : tree;

export class Brackets {
  /** The arguments that each name with decorative ones has had in this formula. */
  private readonly decorations = new Map<string, string>();

  constructor(
    private readonly cursor: Cursor,
    private readonly rules: Rules,
    private readonly scopeNow: () => Scope,
  ) {}

  private get scope(): Scope {
    return this.scopeNow();
  }

  /** Square brackets hold arguments only after a quantity. */
  private seesArguments(isQuantity: boolean): boolean {
    return this.cursor.sees('(') || (isQuantity && this.cursor.sees('['));
  }

  /** The bracket here holds one name or number, which no product would need a bracket for. */
  private isLone(): boolean {
    const { close } = this.cursor.inside();
    return close === 2 || (close === 3 && this.cursor.sees('-', 1));
  }

  /** Nor would one term, unless a power follows. */
  private isTerm(): boolean {
    const { tokens, close } = this.cursor.inside();
    return !tokens.slice(1).some(({ text }) => /^[-+,;]$/.test(text)) && !this.cursor.sees('^', close + 1);
  }

  /** Outside the bracket the formula has only this quantity, as `R(λ + 1) - R < 0` has. A factor would just cancel. */
  private isComparedWithItself(): boolean {
    const { cursor } = this;
    const { close } = cursor.inside();
    const own = cursor.offsetsOf(cursor.peek(-1).text);
    const isInside = (offset: number): boolean => offset > 0 && offset < close;
    const names = cursor.offsetsWhere(({ kind }) => kind === 'name');
    return (
      own.length > 1 && !own.some(isInside) && names.every((each) => own.includes(each) || isInside(each))
    );
  }

  /** A bracket with one of the theory's quantities in it is a factor, and so is one with the quantity before it. */
  private showsFactor(inside: Iterable<string>, before: Expr): boolean {
    const { dependents, defined = [] } = this.scope;
    return [...inside].some(
      (name) => dependents?.has(name) && (!defined.includes(name) || symbolsOf(before).has(name)),
    );
  }

  /** Nothing but `= 0` follows the bracket, so a factor would say nothing. */
  private isSetToZero(): boolean {
    const { cursor } = this;
    const { close } = cursor.inside();
    return (
      cursor.sees('=', close + 1) &&
      cursor.peek(close + 2).text === '0' &&
      cursor.peek(close + 3).kind === 'end'
    );
  }

  /** Whether the bracket at `offset` only lists parameters from `shown`. */
  private showsParameters(shown: readonly string[] | undefined, offset = 0): boolean {
    const { tokens } = this.cursor.inside(offset);
    const isShown = ({ text }: Token): boolean => {
      const named = valueNamed(text, this.scope);
      return named?.kind === 'symbol' && shown?.includes(named.name) === true;
    };
    return (
      tokens.length % 2 === 1 && tokens.every((each, at) => (at % 2 ? /[,;]/.test(each.text) : isShown(each)))
    );
  }

  /** Whether the name just read looks like a function elsewhere: it has an argument there, or never lacks a bracket. */
  private isCalledElsewhere(shown: readonly string[]): boolean {
    const { cursor } = this;
    const next = cursor
      .offsetsOf(cursor.peek(-1).text)
      .flatMap((offset) => (offset === -1 ? [] : [offset + 1]));
    const brackets = next.filter((offset) => cursor.sees('(', offset));
    const isAlways = brackets.length > 0 && brackets.length === next.length;
    return isAlways || brackets.some((offset) => this.showsParameters(shown, offset));
  }

  /**
   * `test(λ)` shows what a quantity depends on, and is the quantity. Any other bracket that a product would not need
   * may hold an argument, as in `R(0)` or `m(-λ)`, and read as a factor it would give a verdict on something else.
   */
  afterSymbol(value: Expr & { kind: 'symbol' }): Expr {
    const { cursor } = this;
    const { dependents } = this.scope;
    if (cursor.sees('[') && cursor.peek(1).kind === 'number' && cursor.sees(']', 2))
      cursor.fail(
        `${value.name} is one number, and has no entry [${cursor.peek(1).text}]. For a product, write *`,
      );
    if (!dependents || !this.seesArguments(dependents.has(value.name))) return value;
    const start = cursor.position;
    const token = cursor.peek();
    const shown = dependents.get(value.name);
    if (this.showsParameters(shown)) {
      cursor.position += cursor.inside().close + 1;
      return value;
    }
    const isArgument = this.isLone() || (shown !== undefined && this.isComparedWithItself());
    const mayBeArgument = shown && (this.isTerm() || this.isCalledElsewhere(shown));
    if (!isArgument && !mayBeArgument) return value;
    const inside = this.rules.atom();
    if (!isArgument && this.showsFactor(symbolsOf(inside), value)) {
      cursor.position = start;
      return value;
    }
    const other = shown ? `at(${value.name}, parameter=value)` : `${value.name} alone`;
    return cursor.fail(
      ambiguous(`${value.name}(${print(inside)})`, print(multiply(value, inside)), other),
      token,
    );
  }

  /** Moves past the bracket in `R^2(δ)` or `\frac{∂R}{∂λ}(λ)`, which only shows what the quantity depends on. */
  skipsShown(product: Expr): boolean {
    const last = lastFactorOf(product);
    const isPower = last.kind === 'binary' && last.operator === 'power' && last.right.kind === 'number';
    const shown = isPower ? this.shownWith(last.left) : last.kind === 'call' ? this.shownWith(last) : [];
    if (!this.cursor.sees('(') || !this.showsParameters(shown)) return false;
    this.cursor.position += this.cursor.inside().close + 1;
    return true;
  }

  private shownWith(quantity: Expr): readonly string[] {
    if (quantity.kind === 'symbol') return this.scope.dependents?.get(quantity.name) ?? [];
    if (quantity.kind !== 'call' || quantity.name !== 'diff') return [];
    const [inner, variable] = quantity.args;
    const isOfQuantity = this.shownWith(inner).length > 0;
    return isOfQuantity ? [...this.shownWith(inner), print(variable ?? inner)] : [];
  }

  /** Before the next factor of a product: `R^2(0)` and `\frac{∂R}{∂δ}(1)` have arguments, and `4.71(3)` has an error bar. */
  requireFactor(product: Expr): void {
    const { cursor } = this;
    const { dependents } = this.scope;
    const last = lastFactorOf(product);
    const token = cursor.peek();
    if (!dependents || !this.seesArguments(true)) return;
    if (
      /\./.test(cursor.peek(-1).text) &&
      cursor.touches() &&
      this.isLone() &&
      /^\d+$/.test(cursor.peek(1).text)
    )
      cursor.fail(
        'a digit in brackets after a decimal has two readings: its error, or a factor. Give the error as --tolerance',
      );
    const isQuantity = last.kind !== 'symbol' && [...symbolsOf(last)].some((name) => dependents.has(name));
    const isDerivative = last.kind === 'call' && last.name === 'diff';
    const isOfOne = isDerivative || (last.kind === 'binary' && last.operator === 'power');
    const isStationary = isDerivative && last === product && this.isSetToZero();
    const names = cursor.inside().tokens.flatMap(({ text }) => valueNamed(text, this.scope) ?? []);
    const isFactor = this.showsFactor(names.map(print), last);
    const mayBeArgument = isOfOne
      ? this.isLone() || (!isFactor && (this.isTerm() || isStationary))
      : !isFactor && this.isLone();
    if (!isQuantity || !mayBeArgument) return;
    const factor = print(multiply(last, this.rules.atom()));
    cursor.fail(
      ambiguous('a bracket after a quantity', factor, `at(${print(last)}, parameter=value)`),
      token,
    );
  }

  /** Arguments are no decoration if they tell two quantities apart, or if their bracket may be a factor. */
  skipDecoration(name: Token): void {
    const { cursor, scope } = this;
    const { tokens, close } = cursor.inside();
    const written = Array.from({ length: close - 1 }, (_, offset) => cursor.peek(offset + 1).text);
    const own = `${written.filter((text) => text !== '{' && text !== '}').join(' ')} ,`.replace(/[;|]/g, ',');
    const earlier = this.decorations.get(name.text) ?? own;
    if (!earlier.startsWith(own) && !own.startsWith(earlier))
      cursor.fail(
        `${name.text} has different arguments here, and its map ignores them: map each phrase whole`,
        name,
      );
    this.decorations.set(name.text, own.length > earlier.length ? own : earlier);
    if (own.split(',').some((each) => /^\s*(?:[\d.]+|inf)\s*$/.test(each)))
      cursor.fail(
        `${name.text} has a value as its argument here, and its map ignores that: map this phrase whole`,
        name,
      );
    const isSum =
      tokens.slice(1).some(({ text }) => text === '+' || text === '-') &&
      !tokens.some(({ text }) => text === ',' || text === ';');
    if (isSum && tokens.every(({ kind, text }) => kind !== 'name' || valueNamed(text, scope)))
      cursor.fail(
        `this bracket has two readings: an argument of ${name.text}, or a factor. Write \\cdot before a factor`,
        name,
      );
    cursor.position += close + 1;
  }
}
