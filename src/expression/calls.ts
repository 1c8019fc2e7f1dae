// The part of the grammar that starts with a name: a symbol, an entry of a sequence, or a function with its arguments.

import { divide, multiply, negate, power, symbol } from './build.js';
import { BUILTINS } from './builtins.js';
import { CLOSERS, type Cursor } from './cursor.js';
import type { Rules } from './derivatives.js';
import { LOOK_ALIKES } from './notation.js';
import { print } from './print.js';
import { functionNamed, unknownName, valueNamed, withoutPrimes } from './resolve.js';
import type { Scope } from './scope.js';
import { ambiguous } from './source.js';
import type { Token } from './tokenize.js';
import { type Call, type Expr, sequenceOf, symbolsOf } from './tree.js';

/** The rules of the grammar that read an argument. */
interface ArgumentRules extends Rules {
  expression(): Expr;
  within<T>(insideBars: boolean, read: () => T): T;
  unexpected(expected: string): never;
  refuse(what: string, first: Expr, second: Expr, token: Token): never;
}

export const isWhole = (tree: Expr): boolean => tree.kind === 'number' && tree.value.d === 1n;

export class Calls {
  /** The arguments that each name with decorative ones has had in this formula. */
  private readonly decorations = new Map<string, string>();

  constructor(
    private readonly cursor: Cursor,
    /** It changes within an argument that has a variable of its own. */
    public scope: Scope,
    private readonly rules: ArgumentRules,
  ) {}

  /** A function of `variable`, which a lone name such as `tanh` is too. */
  functionOf(variable: string): Expr {
    const { cursor } = this;
    const builtin = BUILTINS.get(functionNamed(cursor.peek().text, this.scope) ?? '');
    const isAlone = cursor.peek(1).kind === 'end' || [',', ')', ']'].some((text) => cursor.sees(text, 1));
    if (builtin?.arity[0] !== 1 || !isAlone) return this.rules.expression();
    cursor.next();
    return builtin.build([symbol(variable)]);
  }

  seesDecimalComma(): boolean {
    const { cursor } = this;
    const between = cursor.peek(-1).kind === 'number' && cursor.peek(1).kind === 'number';
    const hasPoint = between && `${cursor.peek(-1).text}${cursor.peek(1).text}`.includes('.');
    return cursor.sees(',') && between && !hasPoint && cursor.touches() && cursor.touches(1);
  }

  refuseComma(): never {
    const before = this.cursor.peek(-1).text;
    const after = this.cursor.peek(1).text;
    const other = after.length === 3 ? `${before}${after}` : `"${before}, ${after}" for two values`;
    return this.cursor.fail(ambiguous(`"${before},${after}"`, `${before}.${after}`, other));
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
  private afterSymbol(value: Expr & { kind: 'symbol' }): Expr {
    const { cursor } = this;
    const { dependents } = this.scope;
    if (cursor.sees('[') && cursor.peek(1).kind === 'number' && cursor.sees(']', 2))
      cursor.fail(
        `${value.name} is one number, and has no entry [${cursor.peek(1).text}]. For a product, write *`,
      );
    if (!dependents || !cursor.sees('(')) return value;
    const start = cursor.position;
    const token = cursor.peek();
    const shown = dependents.get(value.name);
    const { tokens, close } = cursor.inside();
    if (this.showsParameters(shown)) {
      cursor.position += close + 1;
      return value;
    }
    const isLone = close === 2 || (close === 3 && cursor.sees('-', 1));
    const isTerm = !tokens.slice(1).some(({ text }) => /^[-+,;]$/.test(text)) && !cursor.sees('^', close + 1);
    if (!isLone && !(shown && (isTerm || this.isCalledElsewhere(shown)))) return value;
    const inside = this.rules.atom();
    if (!isLone && [...symbolsOf(inside)].some((name) => dependents.has(name))) {
      cursor.position = start;
      return value;
    }
    const other = shown ? `at(${value.name}, parameter=value)` : `${value.name} alone`;
    return cursor.fail(
      ambiguous(`${value.name}(${print(inside)})`, print(multiply(value, inside)), other),
      token,
    );
  }

  /** After a name: its index, if it is a sequence's. */
  private sequence(token: Token): string | undefined {
    const { cursor } = this;
    const name = sequenceOf(token.text);
    if (!cursor.sees('[')) return undefined;
    const isIndexed = cursor.peek(1).text === 'i' && cursor.sees(']', 2);
    if (!this.scope.symbols.includes(name)) {
      const isMeant = isIndexed && this.scope.functions?.has('sum') && !valueNamed('i', this.scope);
      return isMeant ? cursor.fail(`unknown sequence "${name}"`, token) : undefined;
    }
    if (!isIndexed) cursor.fail(`a sequence has only the index i: write ${name}`, token);
    cursor.position += 3;
    return name;
  }

  /** Arguments are no decoration if they tell two quantities apart, or if their bracket may be a factor. */
  private skipDecoration(name: Token): void {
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

  named(): Expr {
    const { cursor, scope } = this;
    // Mathematica's Pi is the number, and the Greek capital is not.
    const isCapitalPi = ['\\Pi', 'Π'].includes(cursor.written());
    const [, difference] = LOOK_ALIKES.find(([written]) => written.test(cursor.written())) ?? [];
    if (difference) cursor.fail(`${difference}: write it out`);
    const token = cursor.next();
    const sequence = this.sequence(token);
    if (sequence) return symbol(sequence);
    if (scope.decorated?.includes(token.text)) {
      if (cursor.sees('(') || cursor.sees('[')) this.skipDecoration(token);
      return symbol(token.text);
    }
    const value = isCapitalPi && !scope.symbols.includes('Pi') ? undefined : valueNamed(token.text, scope);
    const name = functionNamed(token.text, scope);
    // R(λ; μ, δ) is a call, while R(1 + b) is a product.
    const hasArguments = (): boolean =>
      cursor.seesBracket() && cursor.inside().tokens.some(({ text }) => text === ',' || text === ';');
    if (value && (name === undefined || !hasArguments()))
      return value.kind === 'symbol' ? this.afterSymbol(value) : value;
    if (name === undefined) return cursor.fail(unknownName(token.text, scope, cursor.sees('(')), token);
    if (scope.functions?.has(withoutPrimes(name))) {
      if (cursor.seesBracket()) return this.applied(this.call(name), token);
      if (scope.functions.get(withoutPrimes(name))?.isDefined && cursor.accept('^')) {
        // Only a whole power: m^{-1} may be the inverse, and m^{(2)} a derivative.
        const isBare = (!cursor.sees('(') && !cursor.sees('(', 1)) || cursor.peek().kind === 'number';
        const exponent = this.rules.atom();
        if (isBare && isWhole(exponent) && cursor.seesBracket()) return power(this.call(name), exponent);
        cursor.fail(
          `this has several readings: write ${name}(…)^k for a power, or primes for a derivative`,
          token,
        );
      }
      return scope.functions.get(name)?.bare ? this.bare(name) : this.rules.unexpected(`"(" after ${name}`);
    }
    if (!cursor.accept('^')) return this.builtin(name, token);
    const exponent = cursor.accept('-') ? negate(this.rules.atom()) : this.rules.atom();
    if (print(exponent) !== '-1') return power(this.builtin(name, token), exponent);
    if (!BUILTINS.has(`a${name}`))
      cursor.fail(`${name}^-1 is ambiguous: write 1/${name}(…) or its inverse`, token);
    return this.builtin(`a${name}`, token);
  }

  private builtin(name: string, token: Token): Expr {
    const { cursor } = this;
    const { arity, build } = BUILTINS.get(name) ?? cursor.fail(`unknown function "${name}"`, token);
    const [least, most] = arity;
    if (!cursor.seesBracket()) {
      return most === 1 && this.rules.seesFactor()
        ? this.unbracketed(build)
        : this.rules.unexpected(`"(" after ${name}`);
    }
    const { args, keywords, tightComma } = this.arguments(undefined);
    if (tightComma !== undefined && args.length > least) {
      cursor.position = tightComma;
      this.refuseComma();
    }
    if (args.length < least || args.length > most || keywords.length > 0) {
      const count = least === 1 ? 'one argument' : `${least}${most > least ? ' or more' : ''} arguments`;
      cursor.fail(`${name} takes ${count}, given by position`, token);
    }
    if (name === 'log' && this.scope.isLatex && cursor.sees('('))
      cursor.fail(
        'this has two readings: with the second bracket inside the logarithm, or after it. Write \\cdot before a factor',
      );
    return build(args);
  }

  /** `sin 2z` and `\cos\pi z`: constants, then one factor. */
  private unbracketed(build: (args: readonly Expr[]) => Expr): Expr {
    const { cursor } = this;
    const continues = (): boolean =>
      this.rules.seesFactor() && functionNamed(cursor.peek().text, this.scope) === undefined;
    let operand = this.rules.power();
    while (symbolsOf(operand).size === 0 && cursor.peek().kind === 'name' && continues()) {
      operand = multiply(operand, this.rules.power());
    }
    const token = cursor.peek();
    const join = cursor.accept('/') ? divide : continues() ? multiply : undefined;
    if (!join) return build([operand]);
    const rest = this.rules.power();
    return this.rules.refuse(
      'a function without brackets',
      build([join(operand, rest)]),
      join(build([operand]), rest),
      token,
    );
  }

  /** A family with no brackets. In `sigmoid x` the x may be its argument. */
  private bare(name: string): Expr {
    const call: Call = { kind: 'call', name, args: [] };
    const token = this.cursor.peek();
    if (token.kind !== 'name' || !this.rules.seesFactor() || !valueNamed(token.text, this.scope)) return call;
    const factor = this.rules.power();
    return this.rules.refuse(
      'a function without brackets',
      { ...call, args: [factor] },
      multiply(call, factor),
      token,
    );
  }

  /** `ntk(2)(z)`: a family with its parameters, and then its argument. As a factor it would change the model in silence. */
  private applied(call: Call, token: Token): Expr {
    const { cursor } = this;
    const { bare, binds } = this.scope.functions?.get(call.name) ?? {};
    const hasArgument = call.args.slice(binds ? 1 : 0).some((arg) => symbolsOf(arg).size > 0);
    if (!(bare ?? binds) || hasArgument || !(cursor.sees('(') || cursor.sees('['))) return call;
    const argument = this.rules.atom();
    const applied = { ...call, args: [...call.args, argument] };
    if (argument.kind === 'symbol') return applied;
    return this.rules.refuse('a second bracket', applied, multiply(call, argument), token);
  }

  call(name: string): Call {
    const { args, keywords } = this.arguments(this.scope.functions?.get(name)?.binds);
    return {
      kind: 'call',
      name,
      args,
      ...(keywords.length > 0 && { keywords: Object.fromEntries(keywords) }),
    };
  }

  arguments(binds: string | undefined): {
    args: Expr[];
    keywords: [string, Expr][];
    tightComma?: number;
  } {
    const { cursor } = this;
    const closer = CLOSERS.get(cursor.next().text) ?? '';
    const args: Expr[] = [];
    const keywords: [string, Expr][] = [];
    let tightComma: number | undefined;
    let hasSpacedComma = false;
    while (!cursor.accept(closer)) {
      const isIndexed = cursor.sees('[', 1) && cursor.sees(']', 3);
      if (cursor.peek().kind === 'name' && cursor.sees('=', isIndexed ? 4 : 1)) {
        const text = isIndexed ? sequenceOf(cursor.peek().text) : cursor.peek().text;
        if (keywords.some(([given]) => given === text)) cursor.fail(`${text} is given twice`);
        cursor.position += isIndexed ? 5 : 2;
        keywords.push([text, this.rules.within(false, () => this.rules.sum())]);
      } else
        args.push(
          this.rules.within(false, () =>
            binds && args.length === 0 ? this.bound(binds) : this.rules.expression(),
          ),
        );
      if (this.seesDecimalComma()) tightComma = cursor.position;
      else hasSpacedComma ||= cursor.sees(';') || (cursor.sees(',') && !cursor.touches(1));
      if (!cursor.accept(',') && !cursor.accept(';') && !cursor.sees(closer))
        this.rules.unexpected(`"," or "${closer}"`);
    }
    // Among spaced commas, as in [1, 0,5], a tight one may be a decimal comma.
    if (tightComma === undefined || !hasSpacedComma) return { args, keywords, tightComma };
    cursor.position = tightComma;
    return this.refuseComma();
  }

  /** An argument with a variable of its own, which may also be written with the outer one's letter. */
  private bound(variable: string): Expr {
    const outer = this.scope;
    const letters = [...outer.symbols, 't', 'u'].map((letter) => [letter, variable] as const);
    this.scope = { ...outer, symbols: [variable], aliases: new Map([...(outer.aliases ?? []), ...letters]) };
    const written = this.cursor
      .inside(-1)
      .tokens.filter(({ text }) => valueNamed(text, this.scope)?.kind === 'symbol');
    const other = written.find(({ text }) => text !== written[0].text);
    if (other) this.cursor.fail(`this argument is a function of one variable, ${written[0].text}`, other);
    const tree = this.functionOf(variable);
    this.scope = outer;
    return tree;
  }
}
