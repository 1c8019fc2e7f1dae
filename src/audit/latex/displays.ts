// Finds the mathematics in a manuscript, and the macros that are in force at each place.

import { InputError } from '../../errors.js';
import { DECORATIONS, define, type Macros } from './macros.js';
import { Reader } from './reader.js';

export const ENVIRONMENTS =
  'equation|displaymath|align|flalign|alignat|gather|multline|eqnarray|dmath|IEEEeqnarray';

export interface Display {
  /** An environment's name without its star, `display` for `\[ \]` and `$$ $$`, or `inline`. */
  readonly kind: string;
  /** Of the whole, with its delimiters. */
  readonly start: number;
  readonly end: number;
  readonly body: string;
  readonly bodyStart: number;
}

export interface Survey {
  readonly displays: readonly Display[];
  readonly macrosAt: (offset: number) => Macros;
}

const OPENING = new RegExp(String.raw`^\\begin\{(${ENVIRONMENTS})\*?\}$`);
const DELIMITERS = new Map([
  ['\\[', { closer: '\\]', kind: 'display' }],
  ['$$', { closer: '$$', kind: 'display' }],
  ['\\(', { closer: '\\)', kind: 'inline' }],
  ['$', { closer: '$', kind: 'inline' }],
]);

function openedBy(token: string): { closer: string; kind: string } | undefined {
  const kind = OPENING.exec(token)?.[1];
  return kind === undefined ? DELIMITERS.get(token) : { closer: token.replace('begin', 'end'), kind };
}

/** A definition that is not simple enough to read defines nothing, and only an equation that needs it is an error. */
function afterCommand(command: string, reader: Reader, macros: Macros): Macros {
  const start = reader.at;
  try {
    return define(command, reader, macros);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    reader.at = start;
    return macros;
  }
}

export function survey(text: string): Survey {
  const displays: Display[] = [];
  const history = [{ from: 0, macros: DECORATIONS }];
  const tokens = /\\(?:begin|end)\s*\{[^{}]*\}|\\[a-zA-Z@]+|\\[^]|\$\$?|\n[ \t]*\n/g;
  let open: { closer: string; kind: string; start: number; bodyStart: number } | undefined;
  for (let found; (found = tokens.exec(text));) {
    const [reader, { macros }] = [new Reader(text, tokens.lastIndex), history[history.length - 1]];
    const defined = afterCommand(found[0], reader, macros);
    if (defined !== macros) history.push({ from: found.index, macros: defined });
    // Shorthands such as \be and \ee stand for the delimiters themselves.
    let token = (macros.get(found[0])?.body ?? found[0]).replace(/\s/g, '');
    if (token === '$$' && open?.closer === '$') [token, reader.at] = ['$', reader.at - 1];
    tokens.lastIndex = reader.at;
    const opened = openedBy(token);
    if (open && token === open.closer) {
      displays.push({ ...open, end: reader.at, body: text.slice(open.bodyStart, found.index) });
      open = undefined;
    } else if (opened && (!open || OPENING.test(token))) {
      if (/alignat|IEEE/.test(opened.kind)) reader.take(/\{[^{}]*\}/y);
      open = { ...opened, start: found.index, bodyStart: reader.at };
    } else if (open?.kind === 'inline' && found[0].startsWith('\n')) open = undefined;
  }
  return {
    displays,
    macrosAt: (offset) => (history.findLast(({ from }) => from <= offset) ?? history[0]).macros,
  };
}
