// A prediction against a simulated mean, by Student's interval, with a retest on fresh seeds before a miss refutes.

import quantile from '@stdlib/stats-base-dists-t-quantile';
import type { Estimate } from '../numeric/tally.js';
import type { Comparison, Extrapolation, Inputs, Outcome } from './verdict.js';

export type { Estimate };

/** With fewer trials the t multiplier explodes. */
export const LEAST_TRIALS = 16;
/** A band wider than this share of the prediction could hide a real error, so nothing passes within it. */
export const WORST_RESOLUTION = 0.25;

export function estimate(values: readonly number[]): Estimate {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  return { mean, stderr: Math.sqrt(squares / (values.length - 1) / values.length) };
}

/** The estimate from two independent samples together. */
export function pooled(a: Estimate, countA: number, b: Estimate, countB: number): Estimate {
  const count = countA + countB;
  const within = a.stderr ** 2 * countA * (countA - 1) + b.stderr ** 2 * countB * (countB - 1);
  const between = ((a.mean - b.mean) ** 2 * countA * countB) / count;
  return {
    mean: (a.mean * countA + b.mean * countB) / count,
    stderr: Math.sqrt((within + between) / (count - 1) / count),
  };
}

/** The half-width of Student's interval, which misses the true mean with the chance `falseAlarm`. */
export function studentBand(
  { stderr }: Pick<Estimate, 'stderr'>,
  trials: number,
  falseAlarm: number,
): number {
  return -quantile(falseAlarm / 2, trials - 1) * stderr;
}

/** The trials that a sum of independent means is worth in Student's interval, by Welch and Satterthwaite's formula. */
export function weighedTrials(terms: readonly { stderr: number; trials: number }[]): number {
  const whole = Math.hypot(...terms.map(({ stderr }) => stderr));
  if (whole === 0) return Math.min(...terms.map(({ trials }) => trials));
  return 1 + 1 / terms.reduce((sum, { stderr, trials }) => sum + (stderr / whole) ** 4 / (trials - 1), 0);
}

/** A mean over trials, to be held against a prediction. */
export interface Measurement extends Estimate {
  readonly inputs: Inputs;
  readonly trials: number;
  readonly predicted: number;
  /** The relative gap that finite size may cause, fixed before sampling. */
  readonly allowance: number;
  /** An absolute gap that is allowed as well. */
  readonly slack?: number;
  /** A gap that would be allowed only on the other side of the mean. It counts for the resolution alone. */
  readonly oppositeSlack?: number;
  /** The size of the terms that the quantity is computed from. */
  readonly scale: number;
  readonly extrapolation?: Extrapolation;
  /** What the resolution is a share of, if not the prediction. */
  readonly unit?: number;
}

/** Rounding in the simulator, as a share of the scale. */
const ROUNDING = 1e-9;
/** A prediction under this share of the scale is as good as 0, and is compared absolutely. */
const NEGLIGIBLE = 1e-6;

/** What a gap is measured against: the prediction, unless that is as good as 0. */
export const referenceSize = (predicted: number, scale: number): number =>
  Math.max(Math.abs(predicted), NEGLIGIBLE * scale, Number.MIN_VALUE);

/** What the band of an author's formula is a share of: its value or, where that is 0, what the prediction makes of it. */
export const unitOf = (value: number, predictedGap: number, scale: number): number | undefined =>
  Math.abs(value) ||
  (Math.abs(predictedGap) > Number.EPSILON * 1e3 * scale ? Math.abs(predictedGap) : undefined);

function compare(
  measurement: Measurement,
  falseAlarm: number,
): { comparison: Comparison; resolution: number } {
  const { inputs, predicted, mean, stderr, trials, allowance, slack = 0, scale, extrapolation } = measurement;
  const band =
    studentBand(measurement, trials, falseAlarm) + allowance * Math.abs(predicted) + slack + ROUNDING * scale;
  if (Number.isNaN(band + mean)) throw new Error('a comparison with simulation computed NaN');
  return {
    comparison: { inputs, predicted, simulated: mean, stderr, band, ...(extrapolation && { extrapolation }) },
    resolution:
      (band + (measurement.oppositeSlack ?? 0)) / (measurement.unit ?? referenceSize(predicted, scale)),
  };
}

/** −1 or 1 for a simulation below or above the band, and 0 within it. */
const side = ({ predicted, simulated, band }: Comparison): number =>
  Math.abs(simulated - predicted) <= band ? 0 : Math.sign(simulated - predicted);

/** A miss is measured again with fresh seeds, and refutes only if it persists on the same side. */
export async function judge(
  measure: (attempt: 0 | 1) => Promise<Measurement>,
  falseAlarm: number,
): Promise<Outcome> {
  const first = compare(await measure(0), falseAlarm);
  const last = side(first.comparison) === 0 ? first : compare(await measure(1), falseAlarm);
  const { comparison, resolution } = last;
  const notes = last === first ? undefined : ['The first sample missed its band, so it was drawn again.'];
  const common = { cases: 1, against: 'simulation', resolution, comparisons: [comparison], notes } as const;
  if (side(comparison) !== 0) {
    if (side(comparison) !== side(first.comparison)) {
      return { ...common, status: 'inconclusive', reason: 'two samples missed the band on opposite sides' };
    }
    const { inputs, simulated, predicted, band } = comparison;
    const reason = `simulation is ${Math.abs(simulated - predicted).toPrecision(3)} away, and the band is ${band.toPrecision(3)}`;
    return {
      ...common,
      status: 'refuted',
      reason,
      counterexample: { inputs, expected: simulated, actual: predicted },
    };
  }
  if (resolution <= WORST_RESOLUTION) return { ...common, status: 'passed' };
  const reason = `the band is ${(100 * resolution).toPrecision(3)}% of the prediction, too wide to tell`;
  return { ...common, status: 'inconclusive', reason };
}
