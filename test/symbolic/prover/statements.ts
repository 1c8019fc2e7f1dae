import { readPieces, statementOf } from '../../../src/check/formula/read.js';
import { PRINTED } from '../../../src/symbolic/prover/equations.js';

const free = { x: 'positive', y: 'positive', z: 'positive', w: 'real' } as const;

/** `claim | condition | limit`, in the theorem's symbols, the positive x, y and z, and the real w. */
export function pieceOf(line: string, definitions = {}) {
  const [claim, ...terms] = line.split(' | ');
  const [assume, limit] = [
    terms.filter((term) => !term.includes('->')),
    terms.find((term) => term.includes('->')),
  ];
  return readPieces({ claim, assume, limit, free, ...definitions })[0];
}

export const statement = (line: string) => statementOf(pieceOf(line), PRINTED);

export const lines = (text: string) => text.trim().split(/\s*\n\s*/);
