// The left of a definition, and the declaration of a symbol, taken apart as text before any name has a meaning.

import { InputError } from '../errors.js';
import { Scanner } from '../expression/scanner.js';
import { type Token, tokenize } from '../expression/tokenize.js';
import { sequenceOf } from '../expression/tree.js';

/** `x`, `s[i]`, `h(t)` or `Risk(*)`. */
export interface Head {
  readonly name: string;
  /** Those of a function. */
  readonly parameters?: readonly string[];
  /** Whatever follows it in brackets is decoration. */
  readonly isDecorated?: boolean;
}

export interface Declaration extends Head {
  /** As it was written, with its bare name for its head. Undefined for a symbol that may be any real number. */
  readonly bounds?: string;
}

export interface System {
  readonly unknowns: readonly Declaration[];
  /** On the parameters of a function, as `z < 0`. */
  readonly conditions: readonly string[];
  readonly equations: readonly string[];
}

const ORDERS = ['<', '<=', '>', '>=', '!='];
const OPENERS = ['(', '[', '{'];
const CLOSERS = [')', ']', '}'];

const tokensOf = (text: string): Token[] => tokenize(new Scanner(text, 0, text.length)).slice(0, -1);

/** The tokens between separators that stand outside all brackets. */
function splitAt(tokens: readonly Token[], separators: readonly string[]): Token[][] {
  const parts: Token[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    const text = token.kind === 'operator' ? token.text : '';
    depth += OPENERS.includes(text) ? 1 : CLOSERS.includes(text) ? -1 : 0;
    if (depth === 0 && separators.includes(text)) parts.push([]);
    else parts[parts.length - 1].push(token);
  }
  return parts;
}

function listOf(text: string): string[] {
  const commas = splitAt(tokensOf(text), [',']).flatMap((part) => part.slice(0, 1));
  // Layout such as \left makes no token, so each item runs from one comma to the next.
  const starts = commas.map(({ start }, index) => (index === 0 ? 0 : text.lastIndexOf(',', start) + 1));
  return starts.map((start, index) =>
    text
      .slice(start, starts.at(index + 1))
      .replace(/,\s*$/, '')
      .trim(),
  );
}

function headOf([first, ...rest]: readonly Token[]): Head | undefined {
  if (first?.kind !== 'name') return undefined;
  const name = first.text;
  const shape = rest.map(({ kind, text }) => (kind === 'name' ? 'x' : text)).join('');
  if (shape === '') return { name };
  if (shape === '[x]' && rest[1].text === 'i') return { name: sequenceOf(name) };
  if (shape === '(*)') return { name, isDecorated: true };
  if (!/^\(x(?:[,;]x)*\)$/.test(shape)) return undefined;
  return { name, parameters: rest.filter(({ kind }) => kind === 'name').map(({ text }) => text) };
}

export function splitDefinition(text: string): Head & { readonly body: string } {
  const [, left = '', body = ''] = /^[\s$]*(.*?)\s*(?::?=|≔|\\coloneqq|\\equiv)(.*)$/su.exec(text) ?? [];
  const head = headOf(tokensOf(left));
  if (!head) throw new InputError(`a definition reads "name = expression", but got "${text}"`);
  return { ...head, body };
}

function declarationOf(text: string): Declaration {
  const sides = splitAt(tokensOf(text), ORDERS);
  const subject = sides.length === 3 ? sides[1] : sides.find(headOf);
  const head = subject && sides.length <= 3 ? headOf(subject) : undefined;
  if (!subject || !head || head.isDecorated)
    throw new InputError(
      `a symbol is declared as "x", "x > 0", "0 < x < 1" or "s[i] > 0", but got "${text}"`,
    );
  if (sides.length === 1) return head;
  const end = subject[subject.length - 1].end;
  return { ...head, bounds: head.parameters ? text.slice(0, subject[0].end) + text.slice(end) : text };
}

/** In `0 < x, y` and `0 < x, y < 1` the first bound may be meant for both. */
function runsOn(first: string, second: string): boolean {
  const [before, after] = [first, second].map((text) => splitAt(tokensOf(text), ORDERS));
  const direction = (text: string): string | undefined =>
    tokensOf(text).find((token) => ORDERS.includes(token.text))?.text[0];
  if (before.length !== 2 || headOf(before[0]) || !headOf(after[0]) || after.length > 2) return false;
  return after.length === 1 || direction(first) === direction(second);
}

/** `x > 0`, or several with commas between them. */
export function readDeclarations(written: string): Declaration[] {
  const text = written.replaceAll('$', '');
  const items = listOf(text);
  const all = items.map(declarationOf);
  if (all.length === 0) throw new InputError('a declaration is empty');
  const bare = all.find(
    ({ bounds }, index) =>
      (bounds === undefined && all[index + 1]?.bounds !== undefined) ||
      (index > 0 && runsOn(items[index - 1], items[index])),
  );
  if (!bare) return all;
  throw new InputError(
    `"${text}" does not say whether the bound holds for ${bare.name} too: give each symbol its own`,
  );
}

/** `u > 0, w > 0: equation, equation` */
export function readSystem(text: string): System {
  const [, left, right] = /^([^:]*):(?!=)(.*)$/su.exec(text.replaceAll('$', '')) ?? [];
  if (left === undefined)
    throw new InputError(
      `a root is defined as "m > 0: equation", with its range before a colon, but got "${text}"`,
    );
  const declared = readDeclarations(left);
  const parameters = declared[0].parameters ?? [];
  const unknowns = declared.filter(({ name }) => !parameters.includes(name));
  const equations = listOf(right);
  const names = unknowns.map(({ name }) => name).join(' and ');
  if (unknowns.some((each) => String(each.parameters ?? []) !== String(parameters)))
    throw new InputError(`${names} are solved for together, so they must have the same arguments`);
  if (equations.length !== unknowns.length)
    throw new InputError(
      `${names} must have ${unknowns.length} ${unknowns.length > 1 ? 'equations' : 'equation'}, but got ${equations.length}`,
    );
  const conditions = declared.flatMap(({ name, bounds }) =>
    parameters.includes(name) && bounds ? [bounds] : [],
  );
  return { unknowns, conditions, equations };
}
