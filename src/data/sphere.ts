// Inputs uniform on the sphere, whose eigenspaces are the spherical harmonics of each degree.

import { LIMITS, NotComputable } from '../errors.js';
import { readKernel } from '../model/kernel.js';
import { gegenbauer, multiplicity } from '../model/sphere.js';
import { readTeacher } from '../model/teacher.js';
import type { Kernel, Teacher } from '../model/types.js';
import { freshPoints, trainingPoints } from '../numeric/krr/points.js';
import { notSemidefinite } from '../numeric/krr/system.js';
import { asPolynomial, type Entries, tabulate } from '../numeric/krr/table.js';
import { matrixSpace } from '../numeric/krr/trial.js';
import { type Designs, simulatedBy } from './designed.js';
import { averagedDesign, type Geometry, plainDesign } from './dot-product.js';
import { sphereMoments } from './sphere-moments.js';
import type { Data, DotProductSource, Eigenspace } from './types.js';

/** f on [−1, 1], divided by `scale` = f(1) + λ. */
export function scaledKernel(kernel: Kernel, lambda: number): { kernel: Entries; scale: number } {
  const peak = kernel.evaluate(1);
  if (!Number.isFinite(peak + lambda))
    throw new NotComputable(`The kernel ${kernel.text} has no finite value at 1.`);
  if (peak < 0) throw notSemidefinite(kernel.text);
  const scale = peak + lambda || 1;
  const scaled = (t: number): number => {
    const value = kernel.evaluate(t) / scale;
    if (Number.isFinite(value)) return value;
    throw new NotComputable(`The kernel ${kernel.text} has no finite value at ${t}.`);
  };
  const diagonal = peak / scale;
  const table = asPolynomial(scaled, kernel.degree) ?? tabulate(scaled, 256, 4 * Number.EPSILON * diagonal);
  return { kernel: { table, diagonal }, scale };
}

/** The rank of f(G) for many points, from the Taylor series: z^m spans the harmonics of degrees m, m − 2, … */
function taylorRank(kernel: Kernel, dim: number): number {
  if (kernel.degree > LIMITS.order) return Infinity;
  const present = kernel.coefficients(Math.max(0, kernel.degree)).map(({ value }) => value !== 0);
  const spanned = (k: number): boolean => present.some((has, m) => has && m >= k && (m - k) % 2 === 0);
  return present.reduce((rank, _, k) => rank + (spanned(k) ? multiplicity(k, dim) : 0), 0);
}

/** Degrees up to `order` as they are, then all the others lumped into one. */
function degreesUpTo(kernel: Kernel, teacher: Teacher, dim: number, order: number): Eigenspace[] {
  const f = kernel.spectrum(dim, order);
  const g = teacher.spectrum(dim, order);
  const errorsAt = (k: number): Eigenspace['errors'] => ({
    mu: f.errors?.[k] ?? 0,
    alphaSquared: g.errors?.[k] ?? 0,
  });
  const kept = f.shares.map((mu, k) => ({
    mu,
    multiplicity: multiplicity(k, dim),
    alphaSquared: g.shares[k],
    errors: errorsAt(k),
  }));
  return [...kept, { mu: f.rest, multiplicity: Infinity, alphaSquared: g.rest, errors: errorsAt(order + 1) }];
}

export function sphereDesigns(kernel: Kernel, teacher: Teacher, dim: number): Designs {
  const storage = (n: number): number[] => [matrixSpace(n)];
  const geometry = (n: number, lambda: number): Omit<Geometry, 'rank'> => ({
    ...scaledKernel(kernel, lambda),
    text: kernel.text,
    samples: n,
    storage: storage(n),
    trainingPoints: (random, into) => trainingPoints(random, n, dim, into),
    freshPoints: (random, points) => freshPoints(random, points, dim),
  });
  const polynomialOf = (k: number): Entries => {
    const evaluate = (t: number): number => gegenbauer(k, dim, t)[k];
    return { table: asPolynomial(evaluate, k) ?? tabulate(evaluate, 256 + 16 * k), diagonal: 1 };
  };
  return {
    storage,
    averaged(n, lambda, modes) {
      const points = geometry(n, lambda);
      const { rank, ...moments } = sphereMoments(kernel, teacher, points.scale, dim, n);
      const degrees = modes > 0 ? degreesUpTo(kernel, teacher, dim, modes).slice(0, modes) : [];
      const split = degrees.map((degree, k) => ({ ...degree, polynomial: polynomialOf(k) }));
      return averagedDesign({ ...points, rank: () => () => rank }, moments, split);
    },
    plain: (n, lambda) =>
      plainDesign({ ...geometry(n, lambda), rank: () => () => taylorRank(kernel, dim) }, (point) =>
        teacher.evaluate(Math.sqrt(dim) * point[0]),
      ),
  };
}

export function sphere(source: DotProductSource): Data {
  const { dim } = source;
  const kernel = readKernel(source.kernel);
  const teacher = readTeacher(source.teacher);
  return {
    describe: (samples) => `the kernel ${source.kernel} on ${samples} points in ${dim} dimensions`,
    trace: () => kernel.tail(-1).value,
    dim,
    isNested: false,
    modeCount: Infinity,
    eigenspaces: (_, order) => degreesUpTo(kernel, teacher, dim, order),
    // N_k never falls.
    nextMultiplicity: (order) => multiplicity(order + 1, dim),
    ...simulatedBy(sphereDesigns(kernel, teacher, dim)),
  };
}
