import { BUILTINS, functionName } from './builtins.js';
import { ADVICE } from './notation.js';
import type { Scanner } from './scanner.js';
import type { Scope } from './scope.js';
import { suggest } from './source.js';
import type { Token } from './tokenize.js';
import { type Expr, sequenceOf } from './tree.js';

// What a name means in a scope.

export const withoutPrimes = (name: string): string => name.replace(/'+$/, '');

export function valueNamed(written: string, scope: Scope): Expr | undefined {
  const name = scope.symbols.includes(written) ? written : (scope.aliases?.get(written) ?? written);
  if (scope.symbols.includes(name)) return { kind: 'symbol', name };
  if (name === 'e') return { kind: 'constant', name };
  return name.toLowerCase() === 'pi' ? { kind: 'constant', name: 'pi' } : undefined;
}

export function functionNamed(written: string, scope: Scope): string | undefined {
  if (scope.functions?.get(withoutPrimes(written))?.isDefined) return written;
  const plain = functionName(written);
  const candidates = [written, scope.aliases?.get(written), plain, scope.aliases?.get(plain)];
  const isFunction = (name: string): boolean =>
    scope.functions?.has(name) ? !scope.functions.get(name)?.isDefined : BUILTINS.has(name);
  return candidates.find((name) => name !== undefined && isFunction(name));
}

export const isKnown = (name: string, scope: Scope): boolean =>
  valueNamed(name, scope) !== undefined ||
  functionNamed(name, scope) !== undefined ||
  scope.symbols.includes(sequenceOf(name));

export function unknownName(name: string, scope: Scope, isCalled: boolean): string {
  const advice = ADVICE.get(name);
  if (advice) return advice;
  if (scope.symbols.includes(sequenceOf(name))) return `${name} is a sequence: write ${sequenceOf(name)}`;
  if (name.endsWith("'") && valueNamed(withoutPrimes(name), scope))
    return `${withoutPrimes(name)} is no function, so ${name} does not say what varies: write diff(${withoutPrimes(name)}, symbol)`;
  const functions = [...BUILTINS.keys(), ...(scope.functions?.keys() ?? [])];
  const prefix = scope.symbols.find((symbol) => name.startsWith(symbol) && name !== symbol);
  const rest = name.slice(prefix?.length);
  let hint = suggest(name, [...scope.symbols, ...functions, 'pi']);
  if (prefix !== undefined && /^\d+$/.test(rest))
    hint = `; did you mean ${prefix}^${rest} or ${prefix}*${rest}?`;
  else if (prefix === 'd' && scope.functions?.has('diff') && isKnown(rest, scope))
    hint = `; write d*${rest} for a product, and diff(quantity, symbol) for a derivative`;
  else if (prefix !== undefined && isKnown(rest, scope)) hint = `; did you mean ${prefix}*${rest}?`;
  if (isCalled) return `unknown function "${name}"${hint}`;
  const known =
    scope.symbols.length === 0 ? 'only a constant can stand here' : `known: ${scope.symbols.join(', ')}`;
  return `unknown symbol "${name}"${hint || ` (${known})`}`;
}

/** A letter that has a meaning in some place of a formula, if not in all. */
function isPart(letter: string, scope: Scope): boolean {
  const stem = letter.replace(/_[^_]+$/, '');
  return (
    valueNamed(letter, scope) !== undefined ||
    scope.functions?.get(withoutPrimes(letter))?.isDefined === true ||
    [letter, stem].some((name) => scope.symbols.includes(sequenceOf(name))) ||
    scope.matrices?.has(letter) === true ||
    (stem === 'I' && (scope.matrices?.size ?? 0) > 0)
  );
}

/** TeX sets `nd` and `x_iy_i` as products of letters, and `ze^z` is one in plain text too. */
export function splitLetters(
  tokens: readonly Token[],
  scope: Scope,
  { text: source }: Scanner,
  isLatex = true,
): Token[] {
  return tokens.flatMap((token, index): Token | Token[] => {
    if (token.kind !== 'name' || isKnown(token.text, scope) || isPart(token.text, scope)) return token;
    const isExponential = /^.e$/.test(token.text) && tokens[index + 1]?.text === '^';
    const typed = /^[a-zA-Z](?:_?[a-zA-Z0-9])*/.exec(source.slice(token.start, token.end))?.[0] ?? '';
    const letters = [...typed.matchAll(/[a-zA-Z](?:_[a-zA-Z0-9])?|./g)];
    const rest = token.text.slice(typed.length);
    const texts = letters.map(([letter], at) => letter + (at === letters.length - 1 ? rest : ''));
    // Before the others may stand the d of a differential, or the T of `X^Ty`.
    const lead = tokens[index - 1]?.text === '^' ? /^[dT]$/ : /^d$/;
    const isProduct = texts.every((letter, at) => isPart(letter, scope) || (at === 0 && lead.test(letter)));
    if (!(isLatex || isExponential) || typed === '' || !token.text.startsWith(typed) || !isProduct)
      return token;
    return texts.map((text, at) => ({ ...token, text, start: token.start + letters[at].index }));
  });
}
