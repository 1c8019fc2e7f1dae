import { Fraction } from 'fraction.js';
import { LIMITS } from '../errors.js';
import { readName, readSubscript } from './names.js';
import { ADVICE, CASES, CODE_TOKENS, CONDITION_TOKENS, LAYOUT, OPERATORS } from './notation.js';
import type { Scanner } from './scanner.js';
import { ambiguous } from './source.js';

interface Place {
  readonly start: number;
  readonly end: number;
  /** A brace that only groups, and is no command's argument. */
  readonly isUnprinted?: boolean;
  /** Those of a sum or an integral, as their tokens with spaces between. */
  readonly limits?: { readonly below?: string; readonly above?: string };
}

/** An operator's `text` is its plain spelling, or one of `frac`, `root`, `sum_above` and `sum_from`. */
export type Token = Place &
  (
    | { readonly kind: 'name' | 'operator' | 'end'; readonly text: string }
    | { readonly kind: 'number'; readonly text: string; readonly value: Fraction }
  );

const escape = (spelling: string): string =>
  spelling.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&') + (/[a-z]$/.test(spelling) ? '(?![a-zA-Z])' : '');
const OPERATOR = new RegExp(
  [...OPERATORS.keys()]
    .sort((a, b) => b.length - a.length)
    .map(escape)
    .join('|'),
  'y',
);
const NUMBER = /(\d+(?:_\d{3})*(?:\.\d*)?|\.\d+)(?:[eE]([+\-−]?\d+))?/y;
const PRIMES = /['’′″‴]+|\^\s*(?:\\prime|\{(?:\s*\\prime)+\s*\})/y;
const SUPERSCRIPT = /[⁰¹²³⁴-⁹⁺⁻ˣᶻᵗ]+/y;
/** Over k > K or, if the second group is there, over k ≥ K. */
const SUM =
  /(?:\\sum(?:\\limits)?|[∑Σ])\s*_\s*\{\s*\\?([a-z]+)\s*(?:>\s*K|(?:>?=|≥|\\geq?|\\geqslant)\s*(?:K\s*\+\s*1|(K)))\s*\}(?:\s*\^\s*(?:\\infty|\{\s*\\infty\s*\}))?/y;
/** Subscripts that are not part of a name: an evaluation bar, the positive part, and the variable of a `∂`. */
const SUBSCRIPTS = [
  ['|_', /(?:\\(?:right|[bB]igg?r?)\s*)?(?:\||\\r?vert)\s*_/y],
  ['_+', /_\s*(?:\+|\{\s*\+\s*\})|₊/y],
  ['_', /_/y],
] as const;

function decimal(scanner: Scanner, start: number, mantissa: string, exponent = '0'): Fraction {
  const [whole, fraction = ''] = mantissa.replaceAll('_', '').split('.');
  const shift = Number(exponent.replace('−', '-')) - fraction.length;
  if (Math.max(whole.length + fraction.length + Math.max(shift, 0), -shift) > LIMITS.digits) {
    scanner.fail(`this number has more than ${LIMITS.digits} digits, which is the limit`, start);
  }
  const digits = BigInt(whole + fraction);
  const scale = 10n ** BigInt(Math.abs(shift));
  return shift < 0 ? new Fraction(digits, scale) : new Fraction(digits * scale);
}

function isOneBracket(texts: readonly string[]): boolean {
  let depth = 0;
  const closing = texts.findIndex((text) => (depth += text === '(' ? 1 : text === ')' ? -1 : 0) === 0);
  return texts[0] === '(' && closing === texts.length - 1;
}

class Tokenizer {
  readonly tokens: Token[] = [];
  private readonly scanner: Scanner;
  private start = 0;
  /** The index of a sum whose term has not been read yet. */
  private index: string | undefined;

  /** Empty unless the text may hold conditions. */
  private readonly conditions: typeof CONDITION_TOKENS;

  constructor(scanner: Scanner, hasConditions: boolean) {
    this.scanner = scanner;
    const isCode = /[<>]|[=!]=/.test(scanner.text) && !/\\[a-zA-Z]/.test(scanner.text);
    this.conditions = hasConditions ? [...CONDITION_TOKENS, ...(isCode ? CODE_TOKENS : [])] : [];
  }

  private oneOf(spellings: typeof CONDITION_TOKENS): boolean {
    const found = spellings.find(([, written]) => this.scanner.take(written) !== undefined);
    if (found?.[0]) this.emit('operator', found[0]);
    return found !== undefined;
  }

  private cases(): boolean {
    const { scanner } = this;
    const opened = this.start;
    if (this.conditions.length === 0 || scanner.take(CASES.begin) === undefined) return false;
    this.emit('operator', 'cases');
    this.braced(() => {
      while (scanner.take(CASES.end) === undefined) {
        if (scanner.done) scanner.fail('these cases have no end', opened);
        this.start = scanner.at;
        if (!this.oneOf(CASES.tokens)) this.next();
      }
    });
    return true;
  }

  private emit(kind: 'name' | 'operator', text: string): void {
    this.tokens.push({ kind, text, start: this.start, end: this.scanner.at });
  }

  private emitNumber(mantissa: string, exponent?: string): void {
    const start = this.start;
    const end = this.scanner.at;
    const text = mantissa + (exponent === undefined ? '' : `e${exponent}`);
    this.tokens.push({
      kind: 'number',
      text,
      value: decimal(this.scanner, start, mantissa, exponent),
      start,
      end,
    });
  }

  private braced(fill: () => void): void {
    this.emit('operator', '{');
    this.scanner.nested(fill);
    this.emit('operator', '}');
  }

  private group(): void {
    const opening = this.tokens.length;
    const isScript = ['^', '_', '|_'].includes(this.tokens.at(-1)?.text ?? '');
    this.braced(() => this.until('}'));
    // Around a bracket they keep it from being read as an argument, and change nothing else.
    const inside = this.tokens.slice(opening + 1, -1).map(({ text }) => text);
    // sympy writes the arguments of a function as f{\left(x\right)}, and some authors as f{(x)}.
    const isCall =
      this.tokens[opening - 1]?.kind === 'name' &&
      /^\{(?:\s*\\left|\()/.test(this.scanner.text.slice(this.tokens[opening].start));
    if (isCall && isOneBracket(inside)) {
      this.tokens.pop();
      this.tokens.splice(opening, 1);
    }
    if (isScript || isOneBracket(inside)) return;
    for (const place of [opening, this.tokens.length - 1])
      this.tokens[place] = { ...this.tokens[place], isUnprinted: true };
  }

  /** One argument of a TeX command: `\frac12` has two. */
  private argument(): void {
    const { scanner } = this;
    scanner.take(/\s+/y);
    this.start = scanner.at;
    if (scanner.take(/\{/y) !== undefined) return this.braced(() => this.until('}'));
    const digit = scanner.take(/\d/y);
    if (digit !== undefined) return this.braced(() => this.emitNumber(digit));
    const name = readName(scanner, true) ?? scanner.fail('expected an argument in braces');
    this.braced(() => this.emit('name', name));
  }

  private until(closer: '}' | ']'): void {
    const { scanner } = this;
    const opened = this.start;
    while (scanner.take(closer === '}' ? /\}/y : /\]/y) === undefined) {
      if (scanner.done) scanner.fail(`this bracket has no "${closer}"`, opened);
      this.next();
    }
  }

  private superscript(raised: string): void {
    this.emit('operator', '^');
    this.braced(() => {
      for (const part of raised.normalize('NFKC').match(/\d+|./g) ?? []) {
        if (/\d/.test(part)) this.emitNumber(part);
        else if (/[a-z]/.test(part)) this.emit('name', part);
        else this.emit('operator', part === '+' ? '+' : '-');
      }
    });
  }

  private command(): boolean {
    const { scanner } = this;
    const sum = scanner.match(SUM);
    if (sum) {
      this.index = sum[1];
      this.emit('operator', sum[2] ? 'sum_from' : 'sum_above');
    } else if (scanner.take(/\\[dtc]?frac(?![a-zA-Z])/y) !== undefined) {
      this.emit('operator', 'frac');
      this.argument();
      this.argument();
    } else if (scanner.take(/\\sqrt\s*\[/y) !== undefined) {
      this.emit('operator', 'root');
      this.braced(() => this.until(']'));
      this.argument();
    } else if (scanner.take(/∛/y) !== undefined) {
      this.emit('name', 'cbrt');
    } else if (scanner.take(/\\sqrt(?![a-zA-Z])(?!\s*(?:\(|\\left))/y) !== undefined) {
      this.emit('name', 'sqrt');
      this.argument();
    } else if (
      scanner.take(/\\xrightarrow\s*\{\s*(?:\\[a-z]+\s*(?:\{\s*[Pp]\s*\}|[Pp])|[Pp])\s*\}/y) !== undefined
    ) {
      this.emit('operator', '->');
    } else if (scanner.take(/\\sum(?![a-zA-Z])|∑/y) !== undefined) this.withLimits('∑');
    else if (scanner.take(/\\int(?![a-zA-Z])|∫/y) !== undefined) this.withLimits('∫');
    else return false;
    return true;
  }

  private withLimits(text: string): void {
    const { scanner, start } = this;
    const limits: { below?: string; above?: string } = {};
    for (let script; (script = scanner.match(/\s*(?:\\(?:no)?limits\s*)?([_^])/y));) {
      const first = this.tokens.length;
      this.argument();
      const inside = this.tokens.splice(first).filter((token) => token.text !== '{' && token.text !== '}');
      limits[script[1] === '_' ? 'below' : 'above'] = inside.map((token) => token.text).join(' ');
    }
    this.tokens.push({ kind: 'operator', text, start, end: scanner.at, limits });
  }

  private number(): boolean {
    const { scanner } = this;
    const vulgar = scanner.take(/[¼-¾⅐-⅞]/y);
    if (vulgar !== undefined) {
      this.emit('operator', 'frac');
      for (const part of vulgar.normalize('NFKC').split('⁄')) this.braced(() => this.emitNumber(part));
      return true;
    }
    const found = scanner.match(NUMBER);
    if (!found) return false;
    const comma = scanner.match(/\{,\}(\d+)/y);
    if (comma)
      scanner.fail(ambiguous('the comma', `${found[0]}.${comma[1]}`, found[0] + comma[1]), this.start);
    this.emitNumber(found[1], found[2]);
    return true;
  }

  private name(): boolean {
    const { scanner } = this;
    const name = readName(scanner);
    if (name === undefined) return false;
    const position = this.tokens.length;
    this.emit('name', name);
    const primes =
      scanner
        .take(PRIMES)
        ?.normalize('NFKC')
        .match(/['’′]|prime/g)?.length ?? 0;
    // TeX takes the scripts in either order, as in m'_F and \sigma^2_z.
    let subscript = primes > 0 ? readSubscript(scanner, true) : '';
    if (scanner.take(/\^\s*\{\s*(?:\*|\\star|\\ast)\s*(?=[^\s}])/y) !== undefined) {
      subscript = '_star';
      this.emit('operator', '^');
      this.braced(() => this.until('}'));
    } else if (scanner.take(/\^(?=(?:\d|T|\\top|\\[a-z]+\{T\}|\{(?:[^{}]|\{T\})*\})_)/y) !== undefined) {
      this.emit('operator', '^');
      this.argument();
      subscript = readSubscript(scanner, true);
    }
    const text = (name + subscript).replace(new RegExp(`_${this.index ?? 'k'}$`), '_k') + "'".repeat(primes);
    this.tokens[position] = { ...this.tokens[position], text };
    this.index = undefined;
    return true;
  }

  next(): void {
    const { scanner } = this;
    this.start = scanner.at;
    if (scanner.take(/\s+/y) !== undefined) return;
    if (this.cases() || this.oneOf(this.conditions) || this.number()) return;
    if (scanner.take(/\{/y) !== undefined) return this.group();
    const [subscript] = SUBSCRIPTS.find(([, pattern]) => scanner.take(pattern) !== undefined) ?? [];
    if (subscript) return this.emit('operator', subscript);
    const operator = scanner.take(OPERATOR);
    if (operator !== undefined) return this.emit('operator', OPERATORS.get(operator) ?? operator);
    const raised = scanner.take(SUPERSCRIPT);
    if (raised !== undefined) return this.superscript(raised);
    if (scanner.take(LAYOUT) !== undefined || this.command() || this.name()) return;
    const character = scanner.take(/./suy) ?? '';
    const wide = OPERATORS.get(character.normalize('NFKC'));
    this.emit(
      'operator',
      wide ??
        scanner.fail(
          ADVICE.get(character) ?? `unexpected character ${JSON.stringify(character)}`,
          this.start,
        ),
    );
  }
}

/** Ends with a token of kind `end`. */
export function tokenize(scanner: Scanner, hasConditions = false): Token[] {
  const tokenizer = new Tokenizer(scanner, hasConditions);
  while (!scanner.done) tokenizer.next();
  return [...tokenizer.tokens, { kind: 'end', text: '', start: scanner.at, end: scanner.at }];
}
