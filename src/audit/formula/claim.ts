import type { Claim, Context, Setting } from '../../check/claim.js';
import type { DataProblem } from '../../check/data/claims.js';
import { shown } from '../../check/formula/shown.js';
import { combinePieces, decidePieces } from '../../check/formula/decide.js';
import { glossaryOf } from '../../check/formula/meanings.js';
import type { Piece } from '../../check/formula/read.js';
import { holds, skip, whereItApplies } from '../../check/kinds.js';
import type { Outcome } from '../../check/verdict.js';
import { InputError } from '../../errors.js';
import { ERROR_NAMES, type Model } from '../../model/types.js';
import type { Entry } from '../entry.js';
import { hasOwnSymbols, isOfFiniteSize, isOnTheSphere, mentions, nodesIn } from './read.js';

export const JUDGES = ['theorem', 'finite', 'simulation'] as const;
export const EXPECTATIONS = ['refuted', 'proved', 'passed'] as const;
type Judge = (typeof JUDGES)[number];

/** An entry once it is read. */
export interface Brief {
  readonly pieces: readonly Piece[];
  readonly against: Judge;
  /** Nobody chose that judge. */
  readonly isDefault?: boolean;
  readonly tolerance?: number;
  readonly expect?: (typeof EXPECTATIONS)[number];
  /** What the claim itself fixes of the model. That wins over the run's. */
  readonly own: Partial<Model>;
  /** The whole model, where the run has none. */
  readonly fallback: Model;
}

const isOfAnError = (piece: Piece): boolean => mentions({ ...piece, assume: [] }, ERROR_NAMES);

/** The judge that was asked for or that suits the symbols. Refuses a formula that the judge cannot take. */
export function judgeOf(pieces: readonly Piece[], given: Judge | undefined): Judge {
  const isFinite = pieces.some(isOfFiniteSize);
  const against = given ?? (!isFinite ? 'theorem' : pieces.some(isOfAnError) ? 'simulation' : 'finite');
  if (against === 'theorem' && !isFinite) return against;
  if (!pieces.every(isOnTheSphere) || pieces.some(hasOwnSymbols)) {
    throw new InputError(
      'a finite problem gives no value to your own symbols, roots and sums. If n, d, kappa or gamma is one of yours, declare it',
    );
  }
  if (pieces.some(({ limit }) => limit)) {
    throw new InputError(
      'a limit cannot be judged on a finite problem: set the value instead, as with --lambda 0',
    );
  }
  if (pieces.flatMap(nodesIn).some((node) => node.kind === 'call' && ['diff', 'at'].includes(node.name))) {
    throw new InputError('diff and at cannot be judged on a finite problem');
  }
  if (against === 'simulation' && !pieces.some(isOfAnError)) {
    throw new InputError('simulation can judge only a formula for train, test, bias or variance');
  }
  return against;
}

function modelFor({ own, fallback }: Brief, given: Model | undefined): Model {
  return given ? { ...given, ...(own.delta !== undefined && { samples: undefined }), ...own } : fallback;
}

const withNote = (outcome: Outcome, note: string): Outcome => ({
  ...outcome,
  notes: [...(outcome.notes ?? []), note],
});

function expecting(expect: Brief['expect'], outcome: Outcome): Outcome {
  if (expect === 'proved' && outcome.status === 'passed') {
    return { ...outcome, status: 'inconclusive', reason: 'it held on every case, but a proof was expected' };
  }
  if (expect !== 'refuted') return outcome;
  if (outcome.status === 'refuted')
    return withNote({ ...outcome, status: 'erratum' }, 'Refuted, as was expected.');
  const how = outcome.status === 'proved' ? 'it is proved' : 'it held on every case';
  return holds(outcome)
    ? { ...outcome, status: 'refuted', reason: `it was expected to be refuted, but ${how}` }
    : outcome;
}

const AT_THIS_SIZE = 'For the errors at this size, add --against simulation or --against finite';

/** Whoever gives a size with a formula for an error may mean the error at that size, and not Theorem 1's. */
async function mindingTheSize(
  outcome: Outcome,
  { pieces, isDefault, tolerance }: Brief,
  model: Model,
): Promise<Outcome> {
  const mayBeFinite = (piece: Piece): boolean =>
    !piece.limit && !hasOwnSymbols(piece) && !mentions(piece, ['delta', 'R', 'theta', 'diff', 'at']);
  const isOpen =
    isDefault && model.dim !== undefined && pieces.some(isOfAnError) && pieces.every(mayBeFinite);
  if (!isOpen || !['passed', 'refuted'].includes(outcome.status)) return outcome;
  const [{ byPrediction }, { attempt }] = await Promise.all([
    import('./predicted.js'),
    import('../../model/assumptions.js'),
  ]);
  const holdsThere = (piece: Piece): boolean =>
    attempt(() => byPrediction(piece, model, tolerance, 'finite'))?.status === 'passed';
  if (outcome.status === 'passed' || !pieces.every(holdsThere))
    return withNote(outcome, `It was judged by Theorem 1, in the limit of large d. ${AT_THIS_SIZE}.`);
  const reason = `it fails by Theorem 1, in the limit of large d, but holds by the finite-d prediction. ${AT_THIS_SIZE}, and for the limit --against theorem`;
  return { status: 'inconclusive', cases: outcome.cases, reason };
}

/** By the theory: for all values of the parameters or, given a model, for that one's. */
function byTheorem(brief: Brief): (setting: Setting) => Promise<Outcome> {
  const { pieces, tolerance, own } = brief;
  const decide = ({ seed, effort }: Setting): Promise<Outcome> =>
    decidePieces(pieces, { seed, effort, explains: true });
  let inGeneral: Promise<Outcome> | undefined;
  return async (setting) => {
    if (!setting.model && Object.keys(own).length === 0) {
      const outcome = await decide(setting);
      return tolerance === undefined
        ? outcome
        : withNote(outcome, 'The tolerance has no effect without a model.');
    }
    if (!pieces.every(isOnTheSphere))
      return skip(
        `a model gives no values to the symbols of ${pieces[0].vocabulary.theory?.name}: set them with --assume`,
      );
    const { onModel } = await import('./instance.js');
    const model = modelFor(brief, setting.model);
    const inTheLimit = await combinePieces(pieces, (piece) =>
      whereItApplies(() => onModel(piece, model, tolerance)),
    );
    // One seed for all models, so that a fuzzer decides this once and a replay finds the same.
    const general = await (inGeneral ??= decide({ ...setting, seed: 0 }));
    if (inTheLimit.status === 'passed' && general.status === 'proved')
      return { status: 'proved', cases: inTheLimit.cases, notes: general.notes };
    const here = await mindingTheSize(inTheLimit, brief, model);
    if (here.status === 'refuted') return { ...here, suggestion: general.suggestion };
    if (here.status !== 'passed') return here;
    if (general.status !== 'refuted') return here;
    return withNote(
      here,
      'It is false for other values of the parameters: audit it without a model to see where.',
    );
  };
}

async function onProblem(brief: Brief, context: Context): Promise<Outcome> {
  const { pieces, against, tolerance } = brief;
  const [{ byPrediction }, { bySimulation }] = await Promise.all([
    import('./predicted.js'),
    import('./simulated.js'),
  ]);
  const model = modelFor(brief, context.model);
  const falseAlarm = context.falseAlarm / pieces.length;
  const outcome = await combinePieces(pieces, (piece) =>
    whereItApplies(() =>
      against === 'simulation' && isOfAnError(piece)
        ? bySimulation(piece, model, tolerance, { ...context, falseAlarm })
        : byPrediction(piece, model, tolerance, against === 'theorem' ? against : 'finite'),
    ),
  );
  const gamma = outcome.meanings?.find(({ symbol }) => symbol === 'gamma');
  if (!gamma || pieces[0].vocabulary.written.has('gamma')) return outcome;
  return withNote(
    outcome,
    `gamma was taken to be the finite-d prediction's, which is ${gamma.value} here. If yours is d/n, add --map 'gamma = d/n'.`,
  );
}

/** A known failure takes no model from a fuzzer, since a false formula may well hold on some. */
export function formulaClaim({ id, title, location }: Entry, brief: Brief): Claim {
  const { pieces, against, expect, own } = brief;
  const { statement, formula = '' } = shown(pieces);
  const { theory } = pieces[0].vocabulary;
  const isExact = against === 'theorem' && !pieces.some(isOfFiniteSize);
  const decide = isExact ? byTheorem(brief) : (context: Context) => onProblem(brief, context);
  return {
    id,
    title: title ?? formula,
    sources: [],
    statement,
    formula,
    theory: theory?.name === 'none' ? undefined : (theory?.title ?? theory?.name),
    symbols: glossaryOf(pieces),
    location,
    // Seeds follow the group, so a claim replays alike whatever its id among the others.
    group: formula,
    method: isExact ? 'algebra' : against === 'simulation' ? 'simulation' : 'sampling',
    statistical: against === 'simulation',
    takesModel: expect !== 'refuted' && pieces.every(isOnTheSphere),
    async direct(context) {
      const outcome = { ...expecting(expect, await decide(context)), against };
      const isStated = context.model
        ? Object.keys(own).length === 0
        : isExact && Object.keys(own).length === 0;
      if (isStated) return outcome;
      const fixed = Object.entries(context.model ? own : brief.fallback).map((pair) => pair.join(' = '));
      return withNote(outcome, `On the model with ${fixed.join(', ')}.`);
    },
  };
}

/** A formula in the symbols of the theory `spectral`, on other data than the sphere. */
export function claimOnData(
  entry: Entry,
  brief: Omit<Brief, 'against'>,
  asked: Judge | undefined,
  problem: DataProblem,
): Claim {
  const { pieces, tolerance, expect } = brief;
  if (pieces.some(({ vocabulary }) => vocabulary.theory?.data !== 'spectrum'))
    throw new InputError(
      'on other data, a formula must be in the theory spectral, or in one that is mapped to it',
    );
  if (pieces.some(({ limit }) => limit))
    throw new InputError(
      'a limit cannot be judged on a finite problem: set the value instead, as with --lambda 0',
    );
  if (asked === 'simulation' && !pieces.some(isOfAnError))
    throw new InputError('simulation can judge only a formula for train, test, bias or variance');
  const against =
    (asked ?? (pieces.some(isOfAnError) && 'simulation')) === 'simulation' ? 'simulation' : 'finite';
  return {
    ...formulaClaim(entry, { ...brief, against }),
    async direct(context: Context) {
      const { onData } = await import('./on-data.js');
      return {
        ...expecting(expect, await onData(pieces, problem, against === 'simulation', tolerance, context)),
        against,
      };
    },
  };
}
