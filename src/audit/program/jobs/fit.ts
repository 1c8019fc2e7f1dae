// The job `fit`: predictions from a Gram matrix, held against Gaussian elimination in 30 digits.

import { Decimal } from 'decimal.js';
import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { readKernel } from '../../../model/kernel.js';
import type { Model } from '../../../model/types.js';
import { spherePoints, stream } from '../../../numeric/random.js';
import { ridgeClashes } from '../clashes.js';
import { choice, DECADES, NON_NEGATIVE, type Values, rounded, whole } from '../domain.js';
import { examine } from '../examine.js';
import { COMPUTED, type Oracle, HOPELESS, type Job, ROUNDING, type Expected } from '../job.js';

type Rows = readonly (readonly number[])[];
type Request = Readonly<{ gram: Rows; testGram: Rows; labels: readonly number[]; lambda: number }>;

/** No request has a condition number above 1e12, so 18 of these digits survive. */
const Precise = Decimal.clone({ precision: 30 });

/** The polynomials give singular matrices once there are more points than features. */
const KERNELS: readonly ((z: number, lambda: number) => number)[] = [
  (z) => 1 + z,
  (z) => (1 + z) ** 3,
  Math.exp,
  (z) => Math.exp(4 * z - 4),
  // Half of its entries are negative.
  (z) => z + z ** 3,
  // As small as the ridge, so that even the least ridge counts, and a jitter or a floor shows.
  (z, lambda) => (lambda || 1) * Math.exp(z),
];

/** A fit is linear in its labels, so their size shows only a cut-off. */
const LABEL_SIZES = [1000, 1, 0.001, 1];

function request({ lambda, samples, kernel, variant }: Values, fixed: Partial<Model>): Request {
  const f: (typeof KERNELS)[number] = fixed.kernel ? readKernel(fixed.kernel).evaluate : KERNELS[kernel - 1];
  const random = stream(variant);
  // Few dimensions make the matrix nearly singular, which is where solvers differ.
  const dim = 2 + Math.floor(5 * random.uniform());
  // Mostly not as many as there are samples, but a program may guess the wrong way round where there are.
  const count = variant % 4 === 0 && samples < 13 ? samples : samples === 2 ? 3 : 2;
  const fresh = spherePoints(random, count, dim);
  const points = spherePoints(random, samples, dim);
  const labels = points.map(() => rounded(LABEL_SIZES[variant % LABEL_SIZES.length] * random.normal(), 2));
  // Points of unequal lengths make the diagonal vary. A given kernel is defined on the sphere alone.
  const isOnSphere = fixed.kernel !== undefined || variant % 3 !== 0;
  const all = [...points, ...fresh];
  const lengths = all.map(() => (isOnSphere ? 1 : 0.5 + random.uniform() / 2));
  const cosine = (x: Float64Array, y: Float64Array): number =>
    x === y ? 1 : x.reduce((sum, value, i) => sum + value * y[i], 0);
  const rows = all.map((x, i) => points.map((y, j) => f(lengths[i] * lengths[j] * cosine(x, y), lambda)));
  return { gram: rows.slice(0, samples), testGram: rows.slice(samples), labels, lambda };
}

/** (λI + gram)⁻¹·labels, by elimination, which needs no pivots for a positive definite matrix. */
function weightsOf({ gram, labels, lambda }: Request): Decimal[] {
  const n = labels.length;
  const rows = gram.map((row, i) =>
    [...row, labels[i]].map((value, j) => Precise.add(value, i === j ? lambda : 0)),
  );
  for (let k = 0; k < n; k++) {
    for (let i = k + 1; i < n; i++) {
      // By symmetry, only the upper triangle is kept.
      const ratio = rows[k][i].div(rows[k][k]);
      for (let j = i; j <= n; j++) rows[i][j] = rows[i][j].minus(ratio.times(rows[k][j]));
    }
  }
  const weights: Decimal[] = [];
  for (let i = n - 1; i >= 0; i--) {
    const known = weights.map((weight, offset) => weight.times(rows[i][i + 1 + offset]));
    weights.unshift(rows[i][n].minus(Precise.sum(0, ...known)).div(rows[i][i]));
  }
  return weights;
}

function judge(given: Request): Expected | undefined {
  const gram = new Matrix(given.gram.map((row) => [...row]));
  const { realEigenvalues } = new EigenvalueDecomposition(gram, { assumeSymmetric: true });
  const [least, most] = [Math.min(...realEigenvalues), Math.max(...realEigenvalues)].map(
    (value) => value + given.lambda,
  );
  const lost = (ROUNDING * most) / least;
  if (!(lost > 0 && lost < HOPELESS)) return undefined;
  const weights = weightsOf(given);
  const values = given.testGram.map((row) =>
    Precise.sum(...weights.map((w, i) => w.times(row[i]))).toNumber(),
  );
  // One prediction may cancel to nearly 0, so errors are relative to the largest.
  const scale = Math.max(...values.map(Math.abs));
  const size = Math.hypot(...weights.map((weight) => weight.toNumber()));
  const slack = lost * size * Math.max(...given.testGram.map((row) => Math.hypot(...row)));
  return slack < HOPELESS * scale
    ? { predictions: values.map((value) => ({ value, scale, slack })) }
    : undefined;
}

const clashes = ridgeClashes<Request>(({ labels }) => labels.length);
/** 1 + z has at most 7 features, so only the ridge keeps its matrices from being singular. */
const probes = (): Values[] => [
  { lambda: 1, samples: 8, kernel: 5, variant: 4 },
  ...DECADES.filter((lambda) => lambda < 1).flatMap((lambda) =>
    [1, 6].map((kernel) => ({ lambda, samples: 8, kernel, variant: 1 })),
  ),
];
const oracle: Oracle<Request> = { draws: 12, probes, request, judge, clashes };

export const fit: Job = {
  subject: 'the ridge solution',
  sources: [],
  parameters: {
    lambda: NON_NEGATIVE,
    samples: { ...whole([1, 30], [2, 12]), widest: [1, 100] },
    kernel: choice(KERNELS.length),
    variant: choice(1e6),
  },
  fields: ['predictions'],
  ...COMPUTED,
  clashes,
  pins: ({ kernel, lambda }) => ({ kernel: kernel && 1, lambda }),
  audit: (harness) => examine(oracle, harness),
};
