import { requireFinite } from '../../../model/assumptions.js';
import { readKernel } from '../../../model/kernel.js';
import { readTeacher } from '../../../model/teacher.js';
import { multiplicity } from '../../../model/sphere.js';
import { ERROR_NAMES } from '../../../model/types.js';
import { stream } from '../../../numeric/random.js';
import { finite as predict } from '../../../theory/finite.js';
import { type Clash, errorClashes, ridgeClashes, samplesOf } from '../clashes.js';
import { choice, NON_NEGATIVE, type Point, rounded, whole } from '../domain.js';
import { examine } from '../examine.js';
import { samplesIn } from '../given.js';
import { COMPUTED, type Examiner, type Job, scalarTruth, type Truth } from '../job.js';

type Request = Readonly<
  Record<'eigenvalues' | 'multiplicities' | 'alphaSquared', readonly number[]> &
    Record<'lambda' | 'sigma' | 'samples', number>
>;

/** For a model that has no dimension. */
const DIM = 20;

/**
 * A spectrum on a sphere of up to 40 dimensions. The first variant has μ_k = α_k = 1 in 3 dimensions,
 * and every fifth has a degree that the kernel lacks.
 */
function request({ lambda, sigma, samples, degrees, variant }: Point): Request {
  const random = stream(variant);
  const share = (): number => (variant === 1 ? 1 : 10 ** (2 * random.uniform() - 1.5));
  const dim = variant === 1 ? 3 : Math.round(2 * 20 ** random.uniform());
  const multiplicities = Array.from({ length: degrees }, (_, k) => multiplicity(k, dim));
  return {
    eigenvalues: multiplicities.map((count, k) =>
      k === 2 && variant % 5 === 0 ? 0 : rounded(share() / count, 2),
    ),
    multiplicities,
    alphaSquared: multiplicities.map(() => rounded(share(), 2)),
    lambda,
    sigma,
    samples,
  };
}

/** The model's spectra, cut off a few degrees above its phase. */
const requestFor: Examiner<Request>['requestFor'] = (model, pointWith) => {
  const { dim = DIM, phase } = model;
  const [f, g] = [readKernel(model.kernel), readTeacher(model.teacher)];
  requireFinite(f, g, dim);
  const { lambda, sigma, samples } = pointWith({
    lambda: model.lambda,
    sigma: model.sigma,
    samples: samplesIn(model, dim),
  });
  const [mu, alphaSquared] = [f, g].map((part) => part.spectrum(dim, phase + 4).shares);
  const multiplicities = mu.map((_, k) => multiplicity(k, dim));
  const eigenvalues = mu.map((share, k) => share / multiplicities[k]);
  return { eigenvalues, multiplicities, alphaSquared, lambda, sigma, samples };
};

function judge({
  eigenvalues,
  multiplicities,
  alphaSquared,
  lambda,
  sigma,
  samples,
}: Request): Truth | undefined {
  const degrees = multiplicities.map((count, k) => ({
    mu: eigenvalues[k] * count,
    multiplicity: count,
    alphaSquared: alphaSquared[k],
  }));
  return scalarTruth((factor) => {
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
    says: 'κ is divided by n, as it is where λ is scaled by n',
    reply: (value, { field, request: { samples } }) => (field === 'kappa' ? value / samples : value),
  },
];

const examiner: Examiner<Request> = { against: 'finite', draws: 40, request, requestFor, judge, clashes };

export const finite: Job = {
  subject: 'the finite-d prediction',
  sources: [],
  parameters: {
    lambda: NON_NEGATIVE,
    sigma: NON_NEGATIVE,
    samples: whole([1, 1e12], [2, 200]),
    variant: choice(1e6),
    degrees: choice(6),
  },
  fields: ['kappa', ...ERROR_NAMES],
  ...COMPUTED,
  audit: (hearing) => examine(examiner, hearing),
};
