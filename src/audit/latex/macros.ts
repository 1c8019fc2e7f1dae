import { InputError, LIMITS } from '../../errors.js';
import { Reader } from './reader.js';

interface Macro {
  readonly parameters: number;
  readonly body: string;
  /** What the first argument is when it is left out. */
  readonly fallback?: string;
  /** Takes a star or a size, which change only how it looks. */
  readonly isSized?: boolean;
}

export type Macros = ReadonlyMap<string, Macro>;

const family = (names: string, macro: Macro): [string, Macro][] =>
  names.split(' ').map((name) => [`\\${name}`, macro]);

/** Commands that do not change what an equation says. */
export const DECORATIONS: Macros = new Map([
  ...family('nonumber notag qedhere xspace protect relax limits nolimits allowbreak hfill mathstrut', {
    parameters: 0,
    body: '',
  }),
  ...family('displaybreak', { parameters: 1, fallback: '', body: '' }),
  ...family('label tag eqref ref color phantom hphantom vphantom vspace intertext shortintertext footnote', {
    parameters: 1,
    body: '',
    isSized: true,
  }),
  ...family('hspace', { parameters: 1, body: '\\quad', isSized: true }),
  ...family('ensuremath boxed lefteqn shoveleft shoveright mathclap mathrlap mathllap mathrel', {
    parameters: 1,
    body: '#1',
  }),
  ...family('smash', { parameters: 2, fallback: '', body: '#2' }),
  ...family('textcolor', { parameters: 2, body: '#2' }),
  ...family('nicefrac sfrac', { parameters: 2, body: '\\frac{#1}{#2}' }),
]);

/** Each of its arguments is one whole, even if that is a macro without braces. */
const GROUPING = new Map([
  ...['\\frac', '\\dfrac', '\\tfrac'].map((name) => [name, 2] as const),
  ...['\\tilde', '\\widetilde', '\\hat', '\\widehat', '\\bar'].map((name) => [name, 1] as const),
]);
const MOST_EXPANSIONS = 5000;

const NAME = /\\[a-zA-Z@]+|\\[^]/y;

function readCommand(reader: Reader): [string, Macro] {
  const name = reader.argument().trim();
  const [parameters, fallback] = [Number(reader.optional() ?? 0), reader.optional()];
  return [name, { parameters, fallback, body: reader.argument() }];
}

function readDef(reader: Reader): [string, Macro] | undefined {
  const [name, parameters] = [reader.take(NAME), reader.take(/[^{]*/y) ?? ''];
  const body = reader.argument();
  // Parameters with delimiters are past "simple". Such a macro stays unknown, and an equation that uses it is an error.
  return name && /^(?:#\d)*\s*$/.test(parameters)
    ? [name, { parameters: parameters.split('#').length - 1, body }]
    : undefined;
}

function readLet(reader: Reader): [string, Macro] {
  const name = reader.argument();
  reader.take(/=/y);
  return [name, { parameters: 0, body: reader.argument() }];
}

function readOperator(reader: Reader): [string, Macro] {
  return [reader.argument().trim(), { parameters: 0, body: `\\operatorname{${reader.argument()}}` }];
}

function readDelimiters(reader: Reader): [string, Macro] {
  const name = reader.argument().trim();
  return [name, { parameters: 1, body: `${reader.argument()} #1${reader.argument()}`, isSized: true }];
}

const DEFINERS = new Map([
  ...['newcommand', 'renewcommand', 'providecommand', 'DeclareRobustCommand'].map(
    (name) => [`\\${name}`, readCommand] as const,
  ),
  ['\\def', readDef],
  ['\\gdef', readDef],
  ['\\let', readLet],
  ['\\DeclareMathOperator', readOperator],
  ['\\DeclarePairedDelimiter', readDelimiters],
]);

/** The macros after `command`, which the reader has just passed. If it defines one, the reader moves past the definition. */
export function define(command: string, reader: Reader, macros: Macros): Macros {
  const read = DEFINERS.get(command);
  if (!read) return macros;
  reader.take(/\*/y);
  const [name, macro] = read(reader) ?? [];
  if (!name || !macro || (command === '\\providecommand' && macros.has(name))) return macros;
  // \let copies the meaning that its right side has now.
  return new Map(macros).set(name, (command === '\\let' && macros.get(macro.body)) || macro);
}

/** Side by side, but so that a command's name does not run on into a letter. */
const joined = (before: string, after: string): string =>
  before + (/^[a-zA-Z]/.test(after) && /\\[a-zA-Z]+$/.test(before.slice(-40)) ? ' ' : '') + after;

function bodyOf({ parameters, body, fallback, isSized }: Macro, reader: Reader): string {
  if (isSized) reader.take(/\*|\[\\[bB]igg?\]/y);
  const values = Array.from({ length: parameters }, (_, index) =>
    index === 0 && fallback !== undefined ? (reader.optional() ?? fallback) : reader.argument(),
  );
  const parts = body
    .split(/#(\d)/)
    .map((part, index) => (index % 2 === 0 ? part : (values[Number(part) - 1] ?? '')));
  return parts.reduce(joined);
}

/** Replaces macros as TeX does: text for text, with no brackets added. */
export function expand(source: string, macros: Macros): string {
  let [done, rest, count] = ['', source, 0];
  for (let found; (found = /\\[a-zA-Z@]+|\\[^]/.exec(rest));) {
    const [name, reader] = [found[0], new Reader(rest, found.index + found[0].length)];
    const macro = macros.get(name);
    done = joined(done, rest.slice(0, found.index));
    if (macro && (++count > MOST_EXPANSIONS || done.length + rest.length > 10 * LIMITS.expressionLength)) {
      throw new InputError(`${name} does not stop expanding: it may be defined by itself`);
    }
    const isScript = /(?:[\^_]|\\sqrt)\s*$/.test(done.slice(-10));
    const body = macro
      ? bodyOf(macro, reader)
      : Array.from({ length: GROUPING.get(name) ?? 0 }, () => `{${reader.argument()}}`).join('');
    if (!macro) done += name;
    rest = joined(macro && isScript ? `{${body}}` : body, rest.slice(reader.at));
  }
  return joined(done, rest);
}
