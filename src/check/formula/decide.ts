// A formula's verdict, piece by piece, with its counterexample, its fix and its notes.

import type { Expr } from '../../expression/tree.js';
import { isMoving, type Point } from '../../prover/point.js';
import { gapOf, infinity, type Statement } from '../../prover/statement.js';
import { type Multiplicities, onSpectrum } from '../../theory/spectra.js';
import type { Effort } from '../claim.js';
import { type Meaning, type Outcome, pathVariable } from '../verdict.js';
import { counterexampleAt, pointText, valueAt, valueText } from './counterexample.js';
import {
  declaredNotes,
  domainNotes,
  limitNotes,
  mapNotes,
  poleNotes,
  ridgelessNotes,
  rootNotes,
  sideNotes,
  tacitNotes,
} from './diagnose.js';
import { IN_THE_LIMIT, settleAsSizesGrow } from './equivalents.js';
import { meaningsOf } from './meanings.js';
import { parametersIn, type Piece, printPiece, readable, statementOf } from './read.js';
import { suggestion } from './repair.js';
import { rescaledNotes } from './rescaled.js';
import { pointNotes } from './total-derivatives.js';
import type { Sampling, Settled } from './settle.js';
import { compareTwoLimits, type Decide } from './two-limits.js';
import { doubtOfArrow } from './unnamed-limits.js';

export const SAMPLES: Readonly<Record<Effort, Omit<Sampling, 'seed'>>> = {
  quick: { check: 15, search: 100 },
  standard: { check: 60, search: 300 },
  thorough: { check: 600, search: 3000 },
};

const OUTSIDE = 'It sets a parameter outside its range at every point, so this is only algebra.';
const ONLY_AT_ROOTS = 'It says nothing of the points where an equation then has no root in its range.';

export interface Trial {
  readonly effort: Effort;
  readonly seed: number;
  /** Also suggest a repair, and say where the formula holds and what was left out. */
  readonly explains: boolean;
}

/** The statement on the spectrum, if any, that a point lies on. */
const whereFound = (statement: Statement, { multiplicities }: Pick<Settled, 'multiplicities'>): Statement =>
  multiplicities ? onSpectrum(statement, multiplicities) : statement;

/** The two sides alone do not show why a claim fails on a path. */
function pathNotes({ claim, limit }: Statement, point: Point): string[] {
  if (![...point.values()].some(isMoving)) return [];
  if (!limit)
    return [
      `It fails for every small enough ${pathVariable([...point.keys()])}. The sides shown are their limits.`,
    ];
  const isInfinite = (side: Expr): boolean => Math.abs(Number(valueAt(side, point))) === Infinity;
  const areInfinite = !infinity(claim.right) && isInfinite(claim.left) && isInfinite(claim.right);
  const gap = areInfinite ? valueText(gapOf(claim), point) : undefined;
  return gap === undefined ? [] : [`There, left minus right tends to ${gap}.`];
}

/** A counterexample is in the theory's symbols, to one of which a map may have given another meaning. */
function hiddenNameNotes({ vocabulary }: Piece, point: Point): string[] {
  const hidden = [...point.keys()].filter((name) => vocabulary.definitionOf(name) !== undefined);
  return hidden.map((name) => `The counterexample gives ${vocabulary.theory?.name}'s ${name}, not yours.`);
}

/** The piece's symbols at a point of its parameters. */
export function meaningsAt(piece: Piece, point: Point, multiplicities?: Multiplicities): Meaning[] {
  return meaningsOf(piece, (left: Expr) => {
    const alone = readable({
      ...piece,
      assume: [],
      limit: undefined,
      claim: { ...piece.claim, left, right: left },
    });
    return alone && valueText(whereFound(alone, { multiplicities }).claim.left, point);
  });
}

function explain(piece: Piece, statement: Statement, settled: Settled, sampling: Sampling): Partial<Outcome> {
  if (settled.status === 'inconclusive') return {};
  const brief = { ...sampling, ...SAMPLES.quick };
  const parametersOf = parametersIn(piece.vocabulary);
  const held = [...rescaledNotes(piece, parametersOf), ...pointNotes(piece, parametersOf)];
  if (settled.status !== 'refuted') {
    const hasPoles = settled.status === 'proved' && settled.hasPoles;
    return {
      notes: [
        ...(settled.status === 'passed' ? ['No proof was found, so this rests on the points tried.'] : []),
        ...(settled.heldFixed
          ? [`In the limit, these are held fixed: ${settled.heldFixed.join(', ')}.`]
          : []),
        ...(statement.isOfEquivalents ? [IN_THE_LIMIT] : []),
        ...poleNotes(piece, hasPoles),
        ...(settled.isOutside
          ? [OUTSIDE, ...(statement.roots ? [ONLY_AT_ROOTS] : [])]
          : domainNotes(statement)),
        ...declaredNotes(piece),
        ...rootNotes(statement),
        ...limitNotes(statement, brief),
        ...mapNotes(piece, false, brief),
        ...held,
      ],
    };
  }
  const tacit = tacitNotes(piece, statement, brief);
  const repair = suggestion(piece, settled, brief);
  return {
    meanings: meaningsAt(piece, settled.point, settled.multiplicities),
    notes: [
      ...mapNotes(piece, true, brief),
      ...hiddenNameNotes(piece, settled.point),
      ...held,
      ...pathNotes(whereFound(statement, settled), settled.point),
      ...sideNotes(piece, statement, brief),
      ...tacit,
      ...(repair === undefined && tacit.length === 0 ? ridgelessNotes(piece, statement, brief) : []),
    ],
    suggestion: repair,
  };
}

function decidePiece(piece: Piece, { effort, seed, explains }: Trial): Outcome {
  const statement = statementOf(piece);
  const sampling = { seed, ...SAMPLES[effort] };
  const settled = settleAsSizesGrow(statement, sampling, piece.isArrow);
  const { status, cases } = settled;
  const doubt = status === 'refuted' && doubtOfArrow(piece, statement, { seed, ...SAMPLES.quick });
  if (doubt) return { status: 'inconclusive', cases, reason: doubt };
  const outcome = { status, cases, ...(explains && explain(piece, statement, settled, sampling)) };
  if (status === 'refuted')
    return { ...outcome, counterexample: counterexampleAt(whereFound(statement, settled), settled.point) };
  if (status !== 'inconclusive') return outcome;
  const place = settled.point ? pointText(whereFound(statement, settled), settled.point) : '';
  return { ...outcome, reason: settled.reason + (place && ` (at ${place})`) };
}

/** The verdict on a whole formula is that on its weakest piece. It stops at the first that is refuted. */
export async function combinePieces(pieces: readonly Piece[], decide: Decide): Promise<Outcome> {
  const outcomes: Outcome[] = [];
  for (const piece of pieces) {
    const outcome = await (piece.isOfTwoLimits ? compareTwoLimits(piece, decide) : decide(piece));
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
