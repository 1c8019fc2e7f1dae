// Puts the rows of a display together into the statements that they make.

import { CONNECTIVE, plainly } from './plain.js';
import { expand, type Macros } from './macros.js';
import { hasRelation, isUnfinished, OPERATOR, RELATION, splitTop, startsWith } from './outline.js';

export const ROW_END = String.raw`\\\\\*?(?:\[[^\]]*\])?`;

export interface Statement {
  /** On one line, with its macros expanded. */
  readonly text: string;
  readonly label?: string;
  /** Where its rows begin and end in the display's body. */
  readonly start: number;
  readonly end: number;
}

interface Row extends Statement {
  /** Its first column is empty. */
  readonly isIndented: boolean;
}

const INNER = 'split|aligned|gathered|multlined|alignedat';
/** After `\left\{` such an environment holds cases, and is kept. */
const WRAPPERS = new RegExp(
  String.raw`(?<!\\left\s*\\\{\s*)\\begin\{(?:${INNER})\}(?:\[[tbc]\])?(?:(?<=at\})\{\d+\})?|\\end\{(?:${INNER})\}(?!\s*\\right\s*\.)`,
  'g',
);
/** The dot of `\right.` is a missing bracket, and no full stop. */
const CLOSED = /(?<!\\(?:right|[bB]igg?r?) ?)[,.;]$/;
const LABEL = /\\label\s*\{([^{}]*)\}/;
const LEADING = new RegExp(String.raw`^(?:\s|${LABEL.source})*`);

function rowsOf(body: string, macros: Macros): Row[] {
  const unwrapped = body.replace(WRAPPERS, (found) => ' '.repeat(found.length));
  return splitTop(unwrapped, ROW_END, 'groups').map(({ text, start }) => {
    const cells = splitTop(expand(text, macros), String.raw`(?<!\\)&`, 'groups');
    // Every second & stands between two columns of equations.
    const line = cells
      .map((cell, index) => (index > 0 && index % 2 === 0 ? '\\quad ' : '') + cell.text)
      .join(' ');
    return {
      text: plainly(line).replace(
        /^(?:\s|\\quad|\\(?:implies|iff|(?:Longr|R|Longleftr|Leftr)ightarrow)(?![a-zA-Z]))+/,
        '',
      ),
      label: LABEL.exec(text)?.[1].trim(),
      start: start + (LEADING.exec(text)?.[0].length ?? 0),
      end: start + text.length,
      isIndented: cells.length > 1 && cells[0].text.trim() === '',
    };
  });
}

function continues(before: string, { text, isIndented }: Row, next: Row | undefined): boolean {
  if (text === '' || !hasRelation(before, 'groups') || isUnfinished(before)) return true;
  if (startsWith(text, RELATION) || startsWith(text, CONNECTIVE)) return true;
  if (CLOSED.test(before.trimEnd().slice(-10))) return false;
  if (startsWith(text, OPERATOR)) return isIndented || !/^[-−]/.test(text) || !hasRelation(text, 'groups');
  // A row with no comparator is one more factor, unless it is a left side that has a row to itself.
  return !hasRelation(text, 'groups') && (isIndented || !startsWith(next?.text ?? '', RELATION));
}

/** A chain over several rows is one statement, but a further label on it starts another from the side before. */
export function statementsOf(body: string, macros: Macros, isOneLine = false): Statement[] {
  const statements: Statement[] = [];
  const rows = rowsOf(body, macros);
  for (const [index, row] of rows.entries()) {
    const last = statements.at(-1);
    if (!last || !(isOneLine || continues(last.text, row, rows[index + 1]))) statements.push(row);
    else if (last.label && row.label && startsWith(row.text, RELATION) && hasRelation(last.text)) {
      statements.push({ ...row, text: `${splitTop(last.text, RELATION).at(-1)?.text} ${row.text}`.trim() });
    } else {
      const text = `${last.text} ${row.text}`.trim();
      statements[statements.length - 1] = {
        text,
        label: last.label ?? row.label,
        start: last.start,
        end: row.end,
      };
    }
  }
  return statements;
}
