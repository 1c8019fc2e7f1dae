// The two sides of a formula on a finite problem, as functions of the four errors.

import { problemAt, requirePhase } from '../../check/agreement/region.js';
import { eachError } from '../../check/agreement/sample.js';
import { Expander } from '../../check/formula/expand.js';
import { conditionsOnProblem } from '../../check/formula/declared.js';
import { conditionsAt } from '../../check/formula/judge.js';
import { meaningsOf } from '../../check/formula/meanings.js';
import { encloseAt } from '../../check/formula/numerically.js';
import type { Piece } from '../../check/formula/read.js';
import { structureOf } from '../../check/formula/structure.js';
import type { Vocabulary } from '../../check/formula/vocabulary.js';
import type { Meaning } from '../../check/verdict.js';
import { InputError, NotApplicable, NotComputable, unlessRefused } from '../../errors.js';
import { integer } from '../../expression/build.js';
import { type Expr, mapChildren, symbolsOf } from '../../expression/tree.js';
import { exactMultiplicity, multiplicity } from '../../model/sphere.js';
import { type Errors, type Model, type Problem } from '../../model/types.js';
import { toNumber, within } from '../../arithmetic/enclose.js';
import { NoValue } from '../../prover/cell.js';
import { exactly } from '../../prover/point.js';
import { type Comparison, gapOf, mapSides } from '../../prover/statement.js';
import { samplesAt, samplesPerDelta, theorem } from '../../theory/asymptotic.js';
import { type Prediction, predictFinite } from '../../theory/prediction.js';
import { NO_VALUE, ON_THE_EDGE, OUTSIDE } from './instance.js';
import { isOfFiniteSize, mentions } from './read.js';
import {
  deltaOf,
  errorsOfParameters,
  exactParametersOf,
  inputOf,
  named,
  numberOf,
  parametersOf,
} from './values.js';

const DIGITS = 100;
const INPUTS = ['lambda', 'sigma', 'delta'];
const COMPUTED = ['kappa', 'gamma', 'R', 'theta', 'train', 'test', 'bias', 'variance'];
/** The prediction keeps as many degrees as this relative accuracy needs. */
const ACCURACY = 1e-11;
const OF_THE_PHASE = ['mu', 'alpha', 'kernel_tail', 'lambda_tilde', 'teacher_tail', 'R', 'theta'];

type Numbers = Readonly<Record<string, number>>;

export interface Sides {
  readonly problem: Problem;
  readonly finite: Prediction;
  /** The errors by Theorem 1. Throws `NotApplicable` where that does not apply. */
  readonly limits: () => Errors;
  /** The formula is about d → ∞, so a finite problem may differ from it. */
  readonly isAsymptotic: boolean;
  readonly at: (errors: Errors) => [left: number, right: number];
  /** Whether the claim holds for all values within their error bounds, with no rounding of its sides. Undefined if some fail. */
  readonly holds: (errors: Errors) => boolean | undefined;
  /** How far left − right can move if each named value is off by its width, in whichever direction is worst. */
  readonly spread: (errors: Errors, widths: Partial<Numbers>) => number;
  /** How far left − right can be off because the symbols' values are rounded. */
  readonly rounding: (errors: Errors) => number;
  readonly meanings: (errors: Errors) => Meaning[];
}

function valueOf(tree: Expr): number {
  const value = encloseAt(tree, new Map(), DIGITS);
  if (!value && exactly(new Map(), (region) => region.value(tree)) instanceof NoValue)
    throw new NotApplicable(NO_VALUE);
  if (!value || !Number.isFinite(toNumber(value)))
    throw new NotComputable(
      'a side of the formula is too large, or too near a pole, to be evaluated on the model',
    );
  return value.low.lte(0) && value.high.gte(0) ? 0 : toNumber(value);
}

/** Those of `exact` take the place of their doubles. */
function withNumbers(
  vocabulary: Vocabulary,
  tree: Expr,
  numbers: Numbers,
  exact?: ReadonlyMap<string, Expr>,
): Expr {
  const finite = (value: number): Expr => {
    if (Number.isFinite(value)) return numberOf(value);
    throw new NotApplicable(NO_VALUE);
  };
  if (tree.kind === 'symbol') return exact?.get(tree.name) ?? finite(numbers[tree.name]);
  const inner = mapChildren(tree, (child) => withNumbers(vocabulary, child, numbers, exact));
  if (inner.kind !== 'call') return inner;
  if (inner.name !== 'N') return new Expander(vocabulary, structureOf(vocabulary.theory).tie).expand(inner);
  const [degree, ...more] = inner.args.map(valueOf);
  if (more.length > 0 || !Number.isInteger(degree) || degree < 0)
    throw new InputError('N(k) needs one whole degree k');
  // Past 2^53 a double is not the whole number itself.
  finite(multiplicity(degree, numbers.d));
  return integer(exactMultiplicity(degree, numbers.d));
}

/** `dim` is used unless the model has its own. Throws `NotApplicable` if the formula says nothing of the problem. */
export function sidesOf(piece: Piece, model: Model, dim: number): Sides {
  const d = model.dim ?? dim;
  const { phase, lambda, sigma } = model;
  const n = model.samples ?? samplesAt(model.delta, phase, d);
  const problem = problemAt(model, d, n);
  const finite = predictFinite(problem);
  const sized = { ...model, dim: d, samples: n };
  // A kernel that Theorem 1 does not cover may still have a finite-d formula.
  const required = conditionsOnProblem(piece);
  const isOfThePhase =
    mentions(piece, OF_THE_PHASE) ||
    required.some((each) => OF_THE_PHASE.some((name) => symbolsOf(gapOf(each)).has(name)));
  const parameters = isOfThePhase ? parametersOf(sized) : undefined;
  const asymptotic = parameters && theorem(parameters);
  const values = {
    ...(parameters && named(parameters)),
    ...(asymptotic && { R: asymptotic.rStar, theta: asymptotic.theta }),
    ...{
      n,
      d,
      lambda,
      sigma,
      delta: n / samplesPerDelta(phase, d),
      kappa: finite.kappa,
      gamma: finite.gamma,
    },
  };
  const written = (tree: Expr, numbers: Numbers): Expr =>
    withNumbers(piece.vocabulary, piece.vocabulary.resolve(tree), numbers);
  const predicted = { ...values, ...eachError((name) => finite[name]) };
  const doubts: Partial<Numbers> = finite.widths ?? {};
  const widthsAt = (numbers: Numbers): Numbers => ({
    ...Object.fromEntries(COMPUTED.map((name) => [name, ACCURACY * numbers[name] + (doubts[name] ?? 0)])),
    ...Object.fromEntries(INPUTS.map((name) => [name, 8 * Number.EPSILON * numbers[name]])),
    ...(parameters && errorsOfParameters(sized)),
  });
  const exactAt = (numbers: Numbers): Map<string, Expr> =>
    new Map([
      ...COMPUTED.map((name) => [name, numbers[name], widthsAt(numbers)[name]] as const)
        .filter(([, , width]) => width > 0 && width < Infinity)
        .map(([name, value, width]) => [name, within(value, width)] as const),
      ...(parameters ? exactParametersOf(sized) : []),
      ['lambda', inputOf(lambda)],
      ['sigma', inputOf(sigma)],
      ['delta', deltaOf(n, phase, d)],
    ]);
  const areMet = (comparisons: readonly Comparison[], numbers: Numbers): boolean | undefined => {
    const exact = exactAt(numbers);
    const conditions = comparisons.map((each) =>
      mapSides(each, (side) => withNumbers(piece.vocabulary, side, numbers, exact)),
    );
    return conditionsAt({ conditions }, new Map());
  };
  const isInside = areMet(required, predicted);
  if (!isInside) throw isInside === false ? new NotApplicable(OUTSIDE) : new NotComputable(ON_THE_EDGE);

  const sides = (numbers: Numbers): [number, number] => [
    valueOf(written(piece.claim.left, numbers)),
    valueOf(written(piece.claim.right, numbers)),
  ];
  const all = (errors: Errors): Numbers => ({ ...values, ...eachError((name) => errors[name]) });
  const spread: Sides['spread'] = (errors, widths) => {
    const centre = all(errors);
    const [left, right] = sides(centre);
    const moves = Object.entries(widths).map(([name, width = 0]) => {
      if (!mentions(piece, [name])) return 0;
      const move = (step: number): number => {
        const moved = unlessRefused(() => sides({ ...centre, [name]: centre[name] + step }));
        return moved ? Math.abs(moved[0] - left - (moved[1] - right)) : 0;
      };
      return Math.max(move(width), move(-width));
    });
    return moves.reduce((sum, move) => sum + move, 0);
  };
  return {
    problem,
    finite,
    limits() {
      requirePhase(model);
      return theorem(parametersOf(sized));
    },
    isAsymptotic:
      !isOfFiniteSize(piece) && (model.dim === undefined || mentions(piece, ['delta', 'R', 'theta'])),
    at: (errors) => sides(all(errors)),
    holds: (errors) => areMet([mapSides(piece.claim, (side) => piece.vocabulary.resolve(side))], all(errors)),
    spread,
    rounding: (errors) => spread(errors, widthsAt(all(errors))),
    meanings: (errors) =>
      meaningsOf(piece, (tree) =>
        unlessRefused(() => String(Number(valueOf(written(tree, all(errors))).toPrecision(6)))),
      ),
  };
}
