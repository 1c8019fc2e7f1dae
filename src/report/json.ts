/** A document as JSON has it: an infinite number is the text "Infinity". */
export type Plain<T> = T extends number
  ? T | 'Infinity'
  : T extends object
    ? { [Key in keyof T]: Plain<T[Key]> }
    : T;

function replacer(key: string, value: unknown): unknown {
  if (typeof value !== 'number' || Number.isFinite(value)) return value;
  if (Number.isNaN(value)) throw new Error(`the result has NaN for ${key}`);
  return String(value);
}

export const toJson = (document: unknown): string => JSON.stringify(document, replacer, 2);

export const toPlain = <T>(document: T): Plain<T> => JSON.parse(toJson(document)) as Plain<T>;
