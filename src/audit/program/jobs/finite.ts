import { requireFinite } from '../../../model/assumptions.js';
import { readKernel } from '../../../model/kernel.js';
import { readTeacher } from '../../../model/teacher.js';
import { multiplicity } from '../../../model/sphere.js';
import { ERROR_NAMES } from '../../../model/types.js';
import { stream } from '../../../numeric/random.js';
import { samplesAt } from '../../../theory/asymptotic.js';
import { finite as predict } from '../../../theory/finite.js';
import { type Clash, errorClashes, ridgeClashes, samplesOf } from '../clashes.js';
import { among, choice, DECADES, NON_NEGATIVE, type Values, rounded, whole } from '../domain.js';
import { examine } from '../examine.js';
import { COMPUTED, type Oracle, type Job, expectedScalars, type Expected, type Fixed } from '../job.js';

type Request = Required<Fixed>['eigenspaces'] & Readonly<Record<'lambda' | 'sigma' | 'samples', number>>;

/** Where δ is given, and no dimension. */
const DIM = 20;
/** Given eigenspaces may be thousands, so only the first peaks and the last are probed. */
const FIRST_PEAKS = 6;
/** The second has tiny eigenvalues and huge multiplicities. The third lacks degree 0, and falls by `FALL` with each degree. */
const SPECTRA = among(['of a small sphere'], ['of a sphere in 1,000 dimensions', 'that falls steeply']);
const SPECTRUM = { small: 1, large: 2, steep: 3 };
const LARGE_DIM = 1000;
const FALL = 1e-3;

/**
 * A small sphere has up to 40 dimensions. The first variant has μ_k = α_k = 1 in 3 dimensions, every fifth
 * has a degree that the kernel lacks, and every third has an even teacher. A given kernel and teacher are cut off a few
 * degrees above the phase.
 */
function request({ lambda, sigma, samples, degrees, variant, spectrum }: Values, fixed: Fixed): Request {
  if (fixed.eigenspaces) return { ...fixed.eigenspaces, lambda, sigma, samples };
  const { kernel, teacher, delta, phase = 1 } = fixed;
  const random = stream(variant);
  const isSteep = spectrum === SPECTRUM.steep;
  const share = (k: number): number =>
    (variant === 1 ? 1 : 10 ** (2 * random.uniform() - 1.5)) * (isSteep ? FALL ** k : 1);
  const smallDim = (): number => (variant === 1 ? 3 : Math.round(2 * 20 ** random.uniform()));
  const dim = fixed.dim ?? (delta ? DIM : spectrum === SPECTRUM.large ? LARGE_DIM : smallDim());
  const order = kernel && teacher ? phase + 4 : degrees - 1;
  const multiplicities = Array.from({ length: order + 1 }, (_, k) =>
    Math.round(multiplicity(isSteep ? k + 1 : k, dim)),
  );
  const mu = kernel ? readKernel(kernel).spectrum(dim, order).shares : undefined;
  const eigenvalues = multiplicities.map((count, k) =>
    mu ? mu[k] / count : k === 2 && variant % 5 === 0 ? 0 : rounded(share(k) / count, 2),
  );
  const alphaSquared = teacher
    ? readTeacher(teacher).spectrum(dim, order).shares
    : multiplicities.map((_, k) => (k % 2 === 1 && variant % 3 === 0 ? 0 : rounded(share(k), 2)));
  return { eigenvalues, multiplicities, alphaSquared, lambda, sigma, samples };
}

const pins: Job['pins'] = ({
  kernel,
  teacher,
  lambda,
  sigma,
  samples,
  dim,
  delta,
  phase = 1,
  eigenspaces,
}) => {
  if (eigenspaces) return { lambda, sigma, samples, degrees: 1, variant: 1, spectrum: SPECTRUM.small };
  requireFinite(readKernel(kernel ?? 'z'), readTeacher(teacher ?? 'x'), dim ?? DIM);
  return {
    lambda,
    sigma,
    samples: samples ?? (delta && samplesAt(delta, phase, dim ?? DIM)),
    spectrum: (kernel ?? teacher ?? dim ?? delta) === undefined ? undefined : SPECTRUM.small,
    ...(kernel && teacher && { degrees: 1, variant: (dim ?? delta) && 1 }),
  };
};

/** At and beside each peak n = ΣN_k, where κ and 1 − γ vanish with the ridge. */
function peakProbes(fixed: Fixed): Values[] {
  return [
    [1, 2],
    [1, 3],
    [2, 3],
    [5, 4],
  ].flatMap(([variant, degrees]) => {
    const base = { lambda: 1, sigma: 1, samples: 1, variant, degrees, spectrum: SPECTRUM.small };
    const { eigenvalues, multiplicities } = request(base, fixed);
    let rank = 0;
    const peaks = multiplicities.map((count, k) => (rank += eigenvalues[k] > 0 ? count : 0));
    const sizes = [
      ...(fixed.eigenspaces ? [...peaks.slice(0, FIRST_PEAKS), rank] : peaks),
      rank - 1,
      rank + 1,
    ];
    return DECADES.filter((lambda) => lambda < 1).flatMap((lambda, step) =>
      (step % 4 === 3 ? sizes : [rank]).map((samples) => ({ ...base, lambda, samples })),
    );
  });
}

/** A cut-off on the eigenvalues or the multiplicities shows only with all the degrees, and where they are the error. */
const spectrumProbes = (): Values[] =>
  [SPECTRUM.large, SPECTRUM.steep].flatMap((spectrum) =>
    [
      [1, 100],
      [1e-9, 1000],
    ].map(([lambda, samples]) => ({ lambda, sigma: 1, samples, variant: 1, degrees: 6, spectrum })),
  );

const probes = (fixed: Fixed): Values[] => [...peakProbes(fixed), ...spectrumProbes()];

function judge({
  eigenvalues,
  multiplicities,
  alphaSquared,
  lambda,
  sigma,
  samples,
}: Request): Expected | undefined {
  const degrees = multiplicities.map((count, k) => ({
    mu: eigenvalues[k] * count,
    multiplicity: count,
    alphaSquared: alphaSquared[k],
  }));
  return expectedScalars((factor) => {
    const { kappa, train, test, bias, variance } = predict(degrees, {
      lambda,
      sigma,
      samples: samples * factor,
    });
    const residual = kappa === 0 ? train : (lambda / kappa) ** 2 * (test + sigma ** 2);
    return { kappa, train, test, bias, variance, residual };
  });
}

const timesMultiplicity = (
  says: string,
  list: 'eigenvalues' | 'alphaSquared',
  power: number,
): Clash<Request> => ({
  says,
  request: (given) => ({
    ...given,
    [list]: given[list].map((value, k) => value * given.multiplicities[k] ** power),
  }),
});

const clashes: Clash<Request>[] = [
  ...errorClashes<Request>(),
  ...ridgeClashes<Request>(samplesOf),
  timesMultiplicity(
    'the eigenvalues are divided by N_k, but they are η_k = μ_k/N_k already',
    'eigenvalues',
    -1,
  ),
  timesMultiplicity(
    'the eigenvalues are multiplied by N_k, so μ_k stands where η_k belongs',
    'eigenvalues',
    1,
  ),
  timesMultiplicity(
    'alphaSquared is multiplied by N_k, but it covers a whole degree already',
    'alphaSquared',
    1,
  ),
  {
    says: 'the multiplicities N_k are left out, so each eigenvalue counts once',
    request: (given) => ({ ...given, multiplicities: given.multiplicities.map(() => 1) }),
  },
  {
    name: 'kappa-over-n',
    says: 'κ is divided by n, as it is where λ is scaled by n',
    reply: (value, { field, request: { samples } }) => (field === 'kappa' ? value / samples : value),
  },
];

const oracle: Oracle<Request> = { against: 'finite', draws: 40, probes, request, judge, clashes };

export const finite: Job = {
  subject: 'the finite-d prediction',
  sources: [],
  parameters: {
    lambda: NON_NEGATIVE,
    sigma: NON_NEGATIVE,
    samples: whole([1, 1e12], [2, 200]),
    variant: choice(1e6),
    degrees: choice(6),
    spectrum: SPECTRA,
  },
  fields: ['kappa', ...ERROR_NAMES],
  ...COMPUTED,
  clashes,
  pins,
  audit: (harness) => examine(oracle, harness),
};
