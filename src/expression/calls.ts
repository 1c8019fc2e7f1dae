// The part of the grammar that starts with a name: a symbol, an entry of a sequence, or a function with its arguments.

import { Brackets } from './brackets.js';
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
  readonly brackets: Brackets;

  constructor(
    private readonly cursor: Cursor,
    /** It changes within an argument that has a variable of its own. */
    public scope: Scope,
    private readonly rules: ArgumentRules,
  ) {
    this.brackets = new Brackets(cursor, rules, () => this.scope);
  }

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
      if (cursor.sees('(') || cursor.sees('[')) this.brackets.skipDecoration(token);
      return symbol(token.text);
    }
    const value = isCapitalPi && !scope.symbols.includes('Pi') ? undefined : valueNamed(token.text, scope);
    const name = functionNamed(token.text, scope);
    // R(λ; μ, δ) is a call, while R(1 + b) is a product.
    const hasArguments = (): boolean =>
      cursor.seesBracket() && cursor.inside().tokens.some(({ text }) => text === ',' || text === ';');
    if (value && (name === undefined || !hasArguments()))
      return value.kind === 'symbol' ? this.brackets.afterSymbol(value) : value;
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
    if (cursor.seesRaisedBracket())
      cursor.fail(`a raised bracket after ${name} has two readings: a power, or a derivative`);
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
