// Typeset remarks that are passed over and may matter: over a comparator, in a tag, in a reason or under a brace.

import { hasArrow, hasRelation } from './outline.js';
import { isReason, ONE_SIDED, plainly } from './plain.js';
import { Reader } from './reader.js';

const ON_A_COMPARATOR = /\\(?:overset|underset|stackrel)(?=\s*\{)/g;
const ARROWS = /\\x(?:long)?rightarrow(?![a-zA-Z])|\\(?:to|(?:long)?rightarrow)(?=\s*[_^])/g;
const TAGS = /\\tag\*?(?=\s*\{)/g;
const OTHERS = /\\(?:(?:short)?intertext|text(?:rm|normal|it)?|mbox|(?:under|over)brace)(?=\s*\{)/g;

function remarksAt(row: string, { 0: command, index }: RegExpExecArray): string[] {
  const reader = new Reader(row, index + command.length);
  const scripts = (): string[] => (reader.take(/[_^]/y) ? [reader.argument(), ...scripts()] : []);
  if (command.startsWith('\\x')) return [reader.optional() ?? '', reader.argument()];
  if (/arrow|^\\to$/.test(command)) return scripts();
  const argument = reader.argument();
  if (command.endsWith('brace')) return scripts().slice(0, 1);
  const isRead = /^\\(?:text|mbox)/.test(command) && plainly(`${command}{${argument}}`) !== '';
  return isRead ? [] : [argument];
}

const unbracketed = (remark: string): string => remark.replace(/[(){}]/g, ' ');

export const mayBeALimit = (remark: string): boolean =>
  hasArrow(unbracketed(remark)) || /\\(?:gg|ll|(?:down|up|se|ne)arrow)(?![a-zA-Z])|large|small/.test(remark);

const compares = (remark: string): boolean =>
  hasRelation(unbracketed(remark)) || /\\(?:gg|ll|in|(?:down|up|se|ne)arrow)(?![a-zA-Z])/.test(remark);

/** Words such as "ridgeless" or "large n", unlike a reason, a number or a mode of convergence. */
function mayBeACondition(remark: string): boolean {
  const words = unbracketed(remark.replace(/\\(?:eq|c|C)?ref\s*\{[^{}]*\}|\\[a-zA-Z]+/g, ' '));
  return /\p{L}{5}/u.test(words) && !isReason(words);
}

/** Each may be a condition that the formula needs, or a claim that nobody has checked. */
export function remarksIn(row: string): string[] {
  const found = (commands: RegExp): string[] =>
    [...row.matchAll(commands)]
      .flatMap((each) => remarksAt(row, each))
      .map((remark) => remark.replace(/\$|\\(?:begin|end)\{math\}|\\[()]/g, '').trim());
  // A limit on a comparator is read.
  const labels = [...found(ON_A_COMPARATOR), ...found(ARROWS)].filter(
    (each) => !hasArrow(unbracketed(each)) && !ONE_SIDED.test(each),
  );
  const remarks = [
    ...[...labels, ...found(TAGS)].filter((each) => compares(each) || mayBeACondition(each)),
    ...found(OTHERS).filter(compares),
  ];
  return [...new Set(remarks)];
}
