import type { Backend } from './types.js';

/** A `reserve` that cuts its buffers from one block, and calls `grow` only for more room than it has had. */
export function arena(grow = (length: number): Float64Array => new Float64Array(length)): Backend['reserve'] {
  let block: Float64Array = new Float64Array(0);
  return (lengths) => {
    const total = lengths.reduce((sum, length) => sum + length, 0);
    if (total > block.length) block = grow(total);
    let end = 0;
    return lengths.map((length) => block.subarray(end, (end += length)));
  };
}
