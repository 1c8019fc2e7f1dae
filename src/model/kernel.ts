import { LIMITS } from '../errors.js';
import type { Expr } from '../expression/tree.js';
import { balls, denoised, isBounded } from '../arithmetic/ball.js';
import { Curve, isProved } from '../analysis/curve.js';
import { lazy } from '../arithmetic/field.js';
import { kernelOnSphere } from '../analysis/orthogonal.js';
import { polynomialOf } from '../analysis/polynomial.js';
import { isPositiveSeries } from '../analysis/positive.js';
import { isRough, puiseuxOf } from '../analysis/puiseux.js';
import { ballOf, Reals, type Real } from '../arithmetic/real.js';
import { parity } from '../analysis/rewrite.js';
import { Taylor } from '../analysis/taylor.js';
import { randomFeature } from './features.js';
import { sphereSpectra } from './kernel-spectrum.js';
import { memo } from './memo.js';
import { polynomialExpansion, polynomialFunction } from './polynomial.js';
import { flawText, quantityOf, refuse } from './quantity.js';
import { readFunction } from './read.js';
import type { Assumption, Kernel } from './types.js';

type Behaviour = Omit<Kernel, 'kind' | 'text'>;

/** Taylor terms behind a spectrum. The prediction needs few digits of a high degree, which acts as ridge. */
const TERMS = { reported: 2048, predicting: 512 };

/** A share this small may be given as 0. */
const UNDERFLOW = 1e-305;

const a2 = (holds: boolean | null, reason: string): Assumption => ({ id: 'A.2', holds, reason });

function polynomialKernel(curve: Curve, powers: Real[]): Behaviour {
  const reals = new Reals();
  return {
    ...polynomialExpansion(powers.length - 1, (dim) => (dim ? kernelOnSphere(powers, dim) : powers), 1),
    evaluate: polynomialFunction(curve, powers),
    regularity: () => a2(true, 'f is a polynomial'),
    isPositive: () => powers.every((power) => (reals.sign(power) ?? -1) >= 0),
  };
}

function smoothnessOf(curve: Curve): Assumption {
  const origin = curve.origin();
  if (!origin) {
    if (curve.overflowsAt(0)) return a2(null, `f ${flawText({ at: 0, kind: 'large' }, 'z')}`);
    const sides = ([1, -1] as const).map((side) => puiseuxOf(curve.tree, [], side, 2 ** -20));
    return sides.some((expansion) => expansion && isRough(expansion))
      ? a2(false, 'f is not smooth at 0: it has a pole, a logarithm or a fractional power there')
      : a2(null, 'a part of f has no Taylor series at 0, so f may not be smooth there');
  }
  if (!origin.hasKink) return a2(true, 'f is bounded on [-1, 1] and analytic at 0');
  const [right, left] = ([1, -1] as const).map((side) =>
    curve.taylor(side).of(origin.tree).upTo(LIMITS.order),
  );
  const k = right.findIndex((term, degree) => balls.sign(balls.subtract(term, left[degree])));
  return k < 0
    ? a2(
        null,
        `f has a kink or a value of its own at 0 in its formula, though its first ${LIMITS.order} derivatives agree from both sides`,
      )
    : a2(false, `f is not smooth at 0: ${k === 0 ? 'it' : `its derivative of order ${k}`} jumps there`);
}

function generalKernel(curve: Curve): Behaviour {
  const smoothness = lazy(() => smoothnessOf(curve));
  const smoothTree = (): Expr =>
    (smoothness().holds === false ? undefined : curve.origin()?.tree) ?? refuse(regularity());
  const total = lazy(() => curve.valueAt(new Reals().of(1)));
  const survey = lazy(() => {
    const size = curve.survey(-1, 1);
    return typeof size !== 'number' || isBounded(ballOf(total())) ? size : curve.flawAt(1, ballOf(total()));
  });
  const regularity = (): Assumption => {
    const found = smoothness().holds === false ? 0 : survey();
    return typeof found === 'number'
      ? smoothness()
      : a2(isProved(found) ? false : null, `f ${flawText(found, 'z')}`);
  };
  const size = (): number => {
    const found = smoothness().holds !== false && survey();
    return typeof found === 'number' ? found : refuse(regularity());
  };
  const isPositive = lazy(() => regularity().holds === true && isPositiveSeries(curve));
  const exact = lazy(() => new Taylor<Real>(new Reals(), [], { side: 1 }).of(smoothTree()));
  const spectra = lazy(() =>
    sphereSpectra({
      curve,
      size: size(),
      series: curve.taylor().of(smoothTree()),
      total: ballOf(total()),
      isPositive: isPositive(),
    }),
  );
  const present = parity(curve.tree);
  const mu = (order: number, dim?: number): Real[] =>
    (dim
      ? spectra()(dim, order, TERMS.reported).mu
      : exact()
          .upTo(order)
          .slice(0, order + 1)
    ).map((term, k) => (k % 2 === (present ?? k % 2) ? term : []));
  const compiled = lazy(() => curve.compile());
  const atOne = lazy(() => ballOf(total()).mid);
  const tail = memo((degree: number, dim?: number) => {
    size();
    if (dim && degree >= 0) return quantityOf(spectra()(dim, degree, TERMS.reported).rest);
    const reals = new Reals();
    return quantityOf(reals.subtract(total(), reals.sum(mu(degree))));
  });
  return {
    degree: Infinity,
    // At 1 a root turns rounding into an error of 1e-8.
    evaluate: (z) => (z >= 1 ? atOne() : compiled()(z)),
    coefficients: memo((order: number, dim?: number) => mu(order, dim).map(quantityOf)),
    tail,
    spectrum: memo((dim: number, order: number) => {
      const { mu: all, rest } = spectra()(dim, order, TERMS.predicting);
      const shares = all.map((term) => Math.max(0, denoised(term).mid));
      // What was lost in noise at a high degree still acts as ridge, so it joins the rest.
      const left = shares.reduce((sum, share) => sum - share, atOne());
      const errors = [...all, rest].map((term) => denoised(term).rad + UNDERFLOW);
      return {
        shares,
        rest: Math.max(0, Math.abs(left - rest.mid) > 1e-13 * atOne() ? left : rest.mid),
        errors,
      };
    }),
    regularity,
    isPositive,
  };
}

export const readKernel = memo((given: string): Kernel => {
  const { text, tree } = readFunction('kernel', given, randomFeature);
  const curve = new Curve(tree, { from: new Reals().of(-1), to: new Reals().of(1) });
  const powers = polynomialOf(tree);
  return { kind: 'kernel', text, ...(powers ? polynomialKernel(curve, powers) : generalKernel(curve)) };
}, 256);
