// The words after `% krrcheck`.

import { InputError } from '../../errors.js';
import type { Terms } from '../entry.js';
import { hasRelation, linksOf, splitTop } from './outline.js';

const KEYS = ['assume', 'let', 'map', 'limit', 'against', 'tolerance', 'expect'] as const;
type Key = (typeof KEYS)[number];

const KEY = String.raw`(?<![\w\\-])(?:--)?(?:${KEYS.join('|')})(?!\w)\s*[:=]?`;
const SEPARATOR = String.raw`${KEY}|(?<!\\)(?:;|(?<!\d),|,(?!\d))`;

function keyOfBare(clause: string): Key {
  if (hasRelation(clause)) return linksOf(clause)[0].comparator === '->' ? 'limit' : 'assume';
  throw new InputError(
    `"${clause}" after "% krrcheck" is not a condition or a limit, nor one of: ${KEYS.join(', ')}`,
  );
}

/** Reads `assume delta < 1; limit lambda -> 0`, also when written as flags, or with the conditions bare. */
export function readMarker(words: string): Terms {
  const found = new Map<Key, string[]>();
  let key: Key | undefined;
  for (const { text, after } of splitTop(words.replace(/^\s*:/, ''), SEPARATOR)) {
    const named = KEYS.find((name) => after.includes(name));
    // A comma carries on a list of assumptions or definitions.
    key = named ?? (after === ',' && (key === 'let' || key === 'map') ? key : undefined);
    const clause = text.trim().replace(/^(['"$])(.*)\1$/, '$2');
    if (clause === '' && named) throw new InputError(`"${named}" has nothing after it`);
    if (clause === '') continue;
    const kind = key ?? keyOfBare(clause);
    found.set(kind, [...(found.get(kind) ?? []), clause]);
  }
  const entries = [...found].map(([name, values]): [Key, string | string[]] => {
    if (name === 'assume' || name === 'let' || name === 'map') return [name, values];
    if (values.length > 1)
      throw new InputError(`only one "${name}" can be given, but got ${values.join(' and ')}`);
    return [name, values[0]];
  });
  return Object.fromEntries(entries);
}
