import type { Scanner } from './scanner.js';
import type { Token } from './tokenize.js';

export const CLOSERS: ReadonlyMap<string, string> = new Map([
  ['(', ')'],
  ['[', ']'],
  ['{', '}'],
]);

/** A place in a list of tokens. */
export class Cursor {
  position = 0;
  private readonly tokens: readonly Token[];
  private readonly scanner: Scanner;

  constructor(tokens: readonly Token[], scanner: Scanner) {
    this.tokens = tokens;
    this.scanner = scanner;
  }

  peek(offset = 0): Token {
    return this.tokens[Math.max(0, Math.min(this.position + offset, this.tokens.length - 1))];
  }

  next(): Token {
    this.position++;
    return this.peek(-1);
  }

  sees(operator: string, offset = 0): boolean {
    const token = this.peek(offset);
    return token.kind === 'operator' && token.text === operator;
  }

  seesBracket(): boolean {
    return [...CLOSERS.keys()].some((opener) => this.sees(opener));
  }

  /** After a `^`: one token in brackets and braces, as in `R^{(2)}`. */
  seesRaisedBracket(): boolean {
    return this.sees('{') && this.sees('(', 1) && this.sees(')', 3) && this.sees('}', 4);
  }

  accept(operator: string): boolean {
    const found = this.sees(operator);
    if (found) this.position++;
    return found;
  }

  /** The tokens directly inside the bracket that opens at `offset`, and the offset of its closer. */
  inside(offset = 0): { tokens: Token[]; close: number } {
    const tokens: Token[] = [];
    let depth = 1;
    let close = offset;
    while (depth > 0 && this.peek(close).kind !== 'end') {
      const token = this.peek(++close);
      if ([...CLOSERS.values()].includes(token.text)) depth--;
      if (depth === 1) tokens.push(token);
      if (CLOSERS.has(token.text)) depth++;
    }
    return { tokens, close };
  }

  /** Where this text stands, before here or after. */
  offsetsOf(text: string): number[] {
    return this.offsetsWhere((token) => token.text === text);
  }

  offsetsWhere(matches: (token: Token) => boolean): number[] {
    return this.tokens.flatMap((token, at) => (matches(token) ? [at - this.position] : []));
  }

  /** No space between the token at `offset` and the one before. */
  touches(offset = 0): boolean {
    return this.peek(offset - 1).end === this.peek(offset).start;
  }

  /** The user's own text for the token here. */
  written(): string {
    return this.scanner.text.slice(this.peek().start, this.peek().end);
  }

  fail(message: string, token = this.peek()): never {
    return this.scanner.fail(message, token.start);
  }

  nested<T>(read: () => T): T {
    return this.scanner.nested(read, this.peek().start);
  }
}
