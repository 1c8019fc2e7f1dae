import { InputError } from '../../errors.js';

/** A place in LaTeX source, from which commands take their arguments. */
export class Reader {
  constructor(
    readonly text: string,
    public at = 0,
  ) {}

  /** Moves past spaces and a sticky pattern, if it is next. */
  take(pattern: RegExp): string | undefined {
    let start = this.at;
    while (/\s/.test(this.text.charAt(start))) start++;
    pattern.lastIndex = start;
    const found = pattern.exec(this.text)?.[0];
    if (found !== undefined) this.at = start + found.length;
    return found;
  }

  /** A group without its braces, or else one token. */
  argument(): string {
    if (this.take(/\{/y)) return this.until('}');
    const token = this.take(/\\[a-zA-Z@]+|\\?[^]/uy);
    if (token === undefined) throw new InputError('a command lacks an argument');
    return token;
  }

  optional(): string | undefined {
    return this.take(/\[/y) && this.until(']');
  }

  private until(closer: string): string {
    const start = this.at;
    for (let depth = 0; this.at < this.text.length; this.at++) {
      const character = this.text[this.at];
      if (character === closer && depth === 0) return this.text.slice(start, this.at++);
      if (character === '\\') this.at++;
      else if (character === '{') depth++;
      else if (character === '}') depth--;
    }
    throw new InputError(`a bracket has no "${closer}"`);
  }
}
