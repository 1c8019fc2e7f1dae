// A name is read without its font, so that a marker can say V for \mathcal{V}. Where a font may tell two symbols apart,
// the formula is refused.

import { InputError } from '../../errors.js';
import { withoutPrimes } from '../../expression/resolve.js';
import type { Terms } from '../entry.js';
import { RELATION, splitTop } from './outline.js';
import { tokensIn } from './spellings.js';

const FONT =
  /\\(?:math)?(cal|scr|frak|bb|sf|bf)(?![a-zA-Z])|\\(bm|boldsymbol|textbf)(?![a-zA-Z])|\\(var)[a-z]+/g;

interface Letter {
  readonly name: string;
  /** Empty for the usual one. */
  readonly font: string;
  readonly written: string;
  /** It has several arguments, as Hu & Lu's function R has beside their number R. */
  readonly isCall: boolean;
}

/** A transpose, or the set that a symbol is in. */
const isNoSymbol = (name: string, before: string): boolean =>
  (name === 'T' ? /\^[\s{]*$/ : /\\in[\s{]*$/).test(before.slice(-10));

function lettersIn(text: string): Letter[] {
  const tokens = tokensIn(text);
  return tokens.flatMap((token, index) => {
    if (token.kind !== 'name' || isNoSymbol(token.text, text.slice(0, token.start))) return [];
    // From the token before, since \cal and \bf are no part of the name.
    const from = Math.min(tokens[index - 1]?.end ?? 0, token.start);
    const [base] = text.slice(from, token.end).split(/[_^]/);
    const fonts = [...base.matchAll(FONT)].map(([, font, bold, variant]) =>
      bold ? 'bf' : (font ?? variant),
    );
    const switched = /\\(?:cal|bf|sf)\s/.exec(text.slice(from, token.start))?.[0] ?? '';
    return {
      name: withoutPrimes(token.text),
      font: fonts.toSorted().join(),
      written: switched + text.slice(token.start, token.end).trim(),
      isCall: /^\s*(?:\\left)?\([^()]*[,;]/.test(text.slice(token.end)),
    };
  });
}

function clashOf(...letters: readonly Letter[]): string {
  const { written } = letters.find(({ font }) => font !== '') ?? letters[0];
  return `${letters.map((each) => each.written).join(' and ')} have two readings: one symbol, or two. To tell them apart, declare one in braces, as in "map {${written}} = …"`;
}

function declaredIn({ symbol = [], let: lets = [], map = [] }: Terms): Letter[] {
  const definitions = [...lets, ...map].map((text) => splitTop(text, String.raw`:?=|≔`)[0].text);
  const heads = symbol.flatMap((text) => splitTop(text, `,|${RELATION}`).map((part) => part.text));
  return [...definitions, ...heads].flatMap((text) => lettersIn(text).slice(0, 1));
}

export class Fonts {
  /** Each name's declarations, in order. */
  private readonly declared = new Map<string, Letter[]>();

  declare(terms: Terms): void {
    for (const letter of declaredIn(terms))
      this.declared.set(letter.name, [...(this.declared.get(letter.name) ?? []), letter]);
  }

  /** Why a font in the formula cannot be passed over, if there is one. */
  clashIn(formula: string): string | undefined {
    const letters = lettersIn(formula);
    for (const letter of letters) {
      const { name, font, isCall } = letter;
      const other = letters.find(
        (each) => each.name === name && each.font !== font && each.isCall === isCall,
      );
      if (other) return clashOf(letter, other);
      const declared = this.declared.get(name) ?? [];
      const latest = declared.at(-1);
      if (!latest || latest.font === font) continue;
      if (latest.font !== '' || declared.some((each) => each.font === font)) return clashOf(letter, latest);
    }
    return undefined;
  }
}

/** Outside a manuscript only the author's own names can clash, since a theory's have several spellings. */
export function requireOneFont(terms: Terms & { readonly claim: readonly string[] }): void {
  const own = declaredIn(terms).map(({ name }) => name);
  const letters = terms.claim.flatMap(lettersIn);
  for (const letter of letters.filter(({ name, font }) => font !== '' && own.includes(name))) {
    const { name, font, isCall, written } = letter;
    const other = letters.find((each) => each.name === name && each.font !== font && each.isCall === isCall);
    const twin = other?.written ?? (font === 'var' && own.includes(`var${name}`) ? name : undefined);
    if (twin)
      throw new InputError(
        `${written} and ${twin} have two readings: one symbol, or two. Give one another letter`,
      );
  }
}
