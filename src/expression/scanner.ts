import { LIMITS } from '../errors.js';
import { syntaxError } from './source.js';

/** A place in a user's text, between `at` and `end`. */
export class Scanner {
  readonly text: string;
  at: number;
  private readonly window: string;
  private depth = 0;

  constructor(text: string, start: number, end: number) {
    this.text = text;
    this.window = text.slice(0, end);
    this.at = start;
  }

  get done(): boolean {
    return this.at >= this.window.length;
  }

  /** Moves past a sticky pattern if it matches here. */
  match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.window);
    if (found) this.at += found[0].length;
    return found;
  }

  take(pattern: RegExp): string | undefined {
    return this.match(pattern)?.[0];
  }

  fail(message: string, at = this.at): never {
    throw syntaxError(this.text, at, message);
  }

  /** Runs one level deeper, within the limit on depth. */
  nested<T>(read: () => T, at = this.at): T {
    if (++this.depth > LIMITS.expressionDepth) {
      this.fail(`the expression is nested more than ${LIMITS.expressionDepth} deep, which is the limit`, at);
    }
    const result = read();
    this.depth--;
    return result;
  }
}
