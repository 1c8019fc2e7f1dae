import { print } from '../../expression/print.js';
import type { Equations } from '../../symbolic/prover/equations.js';
import { exactValue, isMoving, type Point } from '../../symbolic/prover/point.js';
import { gapOf, infinity, type Statement } from '../../symbolic/prover/statement.js';
import type { Effort } from '../claim.js';
import type { Outcome } from '../verdict.js';
import {
  limitNotes,
  mappedNotes,
  poleNotes,
  ridgelessNotes,
  sideNotes,
  suggestion,
  tacitNotes,
} from './diagnose.js';
import { counterexampleAt } from './judge.js';
import { type Piece, printPiece, statementOf } from './read.js';
import { type Sampling, settle, type Settled } from './settle.js';

const SAMPLES: Readonly<Record<Effort, Omit<Sampling, 'seed'>>> = {
  quick: { check: 15, search: 100 },
  standard: { check: 60, search: 300 },
  thorough: { check: 600, search: 3000 },
};

export interface Trial {
  readonly equations: Equations;
  readonly effort: Effort;
  readonly seed: number;
  /** Also suggest a repair, and say where the formula holds and what was left out. */
  readonly explains: boolean;
}

function describe(point: Point): string {
  const fixed = [...point].filter(([, value]) => !isMoving(value));
  return fixed.map(([name, value]) => `${name} = ${print(value)}`).join(', ');
}

/** The two sides alone do not show why a limit fails when both are infinite. */
function gapNotes({ claim, limit }: Statement, point: Point): string[] {
  if (!limit) return [];
  const [gap, ...sides] = [gapOf(claim), claim.left, claim.right].map((tree) => exactValue(tree, point));
  if (!gap) return ['The limit was estimated from three points on the way, and not found exactly.'];
  const areInfinite = !infinity(claim.right) && sides.every((side) => side && infinity(side));
  return areInfinite ? [`There, left minus right tends to ${print(gap)}.`] : [];
}

function explain(piece: Piece, statement: Statement, settled: Settled, sampling: Sampling): Partial<Outcome> {
  if (settled.status === 'inconclusive') return {};
  if (settled.status !== 'refuted') {
    const hasPoles = settled.status === 'proved' && settled.hasPoles;
    const unproved =
      settled.status === 'passed' ? ['No proof was found, so this rests on the points tried.'] : [];
    return { notes: [...unproved, ...poleNotes(piece, hasPoles), ...limitNotes(statement)] };
  }
  const brief = { ...sampling, ...SAMPLES.quick };
  const tacit = tacitNotes(statement, brief);
  const repair = suggestion(piece, [settled.point, settled.unshrunk], brief);
  return {
    notes: [
      ...mappedNotes(piece, settled.point),
      ...gapNotes(statement, settled.point),
      ...sideNotes(statement, brief),
      ...tacit,
      ...(repair === undefined && tacit.length === 0 ? ridgelessNotes(piece, statement, brief) : []),
    ],
    suggestion: repair,
  };
}

function decidePiece(piece: Piece, { equations, effort, seed, explains }: Trial): Outcome {
  const statement = statementOf(piece, equations);
  const sampling = { seed, ...SAMPLES[effort] };
  const settled = settle(statement, sampling);
  const { status, cases } = settled;
  const outcome = { status, cases, ...(explains && explain(piece, statement, settled, sampling)) };
  if (status === 'refuted') return { ...outcome, counterexample: counterexampleAt(statement, settled.point) };
  if (status !== 'inconclusive') return outcome;
  const place = settled.point ? describe(settled.point) : '';
  return { ...outcome, reason: settled.reason + (place && ` (at ${place})`) };
}

/** The verdict on a whole formula is that on its weakest piece. It stops at the first that is refuted. */
export async function combinePieces(
  pieces: readonly Piece[],
  decide: (piece: Piece) => Outcome | Promise<Outcome>,
): Promise<Outcome> {
  const outcomes: Outcome[] = [];
  for (const piece of pieces) {
    const outcome = await decide(piece);
    const isNamed = pieces.length > 1 && outcome.status === 'refuted';
    outcomes.push(isNamed ? { ...outcome, reason: `this part fails: ${printPiece(piece)}` } : outcome);
    if (outcome.status === 'refuted') break;
  }
  const order = ['refuted', 'inconclusive', 'passed', 'proved', 'skipped'];
  const [weakest] = outcomes.toSorted((a, b) => order.indexOf(a.status) - order.indexOf(b.status));
  const notes = [
    ...new Set((weakest.status === 'refuted' ? [weakest] : outcomes).flatMap((each) => each.notes ?? [])),
  ];
  const resolutions = outcomes.flatMap(({ resolution }) => resolution ?? []);
  return {
    ...weakest,
    ...(resolutions.length > 0 && { resolution: Math.max(...resolutions) }),
    cases: outcomes.reduce((sum, { cases }) => sum + cases, 0),
    notes: notes.length > 0 ? notes : undefined,
  };
}

export const decidePieces = (pieces: readonly Piece[], trial: Trial): Promise<Outcome> =>
  combinePieces(pieces, (piece) => decidePiece(piece, trial));
