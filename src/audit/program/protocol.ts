import type { Inputs, Json } from '../../check/verdict.js';

/** A reply that cannot be judged. The message completes "the program ...". */
export class Unreadable extends Error {}

const WHOLE_FIELDS = new Set(['dim', 'order', 'samples', 'multiplicities']);

function valueText(value: Json | undefined, isWhole: boolean): string {
  if (Array.isArray(value)) return `[${value.map((item: Json) => valueText(item, isWhole)).join(', ')}]`;
  const text = JSON.stringify(value);
  return !isWhole && /^-?\d+$/.test(text) ? `${text}.0` : text;
}

/** A real number always has a point or an exponent, or Python would compute with it as an integer. */
export function requestLine(request: Inputs): string {
  const fields = Object.entries(request).map(
    ([name, value]) => `"${name}": ${valueText(value, WHOLE_FIELDS.has(name))}`,
  );
  return `{${fields.join(', ')}}`;
}

export const excerpt = (text: string, length = 200): string =>
  text.length > length ? `${text.slice(0, length)}…` : text;

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** JSON has no NaN or infinity, but Python and C print them bare. Strings are matched only to be passed over. */
const STRING_OR_NON_FINITE = /"(?:[^"\\]|\\.)*"|(-?\b(?:nan|inf|infinity)\b)/gi;

export function readObject(line: string): Record<string, unknown> | undefined {
  try {
    const quoted = line.replace(STRING_OR_NON_FINITE, (text, bare) => (bare ? `"${text}"` : text));
    const value: unknown = JSON.parse(quoted);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** `null` is NaN, since that is how JavaScript writes it. */
function readNumber(field: string, value: unknown): number {
  if (typeof value === 'number') return value;
  if (value === null) return NaN;
  if (typeof value === 'string') {
    const text = value.trim().replace(/^([+-]?)inf(inity)?$/i, '$1Infinity');
    if (/^-?nan$/i.test(text) || (text !== '' && !Number.isNaN(Number(text)))) return Number(text);
  }
  throw new Unreadable(`gave ${excerpt(JSON.stringify(value) ?? 'nothing')} for ${field}, not a number`);
}

/** A number is a list of one, and a column is as good as a row. */
export function readList(field: string, value: unknown, length: number): number[] {
  const items: unknown[] = [value].flat(2);
  if (items.length === length) return items.map((item) => readNumber(field, item));
  const counted = Array.isArray(value) ? `a list of ${items.length}` : excerpt(JSON.stringify(value));
  throw new Unreadable(`gave ${counted} for ${field}, where the request asks for ${length}`);
}

/** A simulated figure. A bare number has no `stderr`. */
export interface Reading {
  readonly mean: number;
  readonly stderr?: number;
}

export function readEstimate(field: string, value: unknown): Reading {
  if (!isRecord(value)) return { mean: readNumber(field, value) };
  const stderr = readNumber(`${field}.stderr`, value.stderr ?? null);
  // One trial gives a standard error of 0, NaN or infinity, none of which says anything.
  return {
    mean: readNumber(`${field}.mean`, value.mean),
    stderr: stderr > 0 && stderr < Infinity ? stderr : undefined,
  };
}
