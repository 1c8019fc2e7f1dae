import { createHash } from 'node:crypto';

/** A 31-bit seed that depends on all the keys, and on nothing else. */
export function deriveSeed(...keys: readonly (string | number)[]): number {
  return createHash('sha256').update(JSON.stringify(keys)).digest().readUInt32LE() >>> 1;
}
