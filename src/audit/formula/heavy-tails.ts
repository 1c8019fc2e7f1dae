// At the interpolation peak the errors are inverse Wishart moments. Within one sample of it their mean is infinite, and
// within three their variance is, so Student's interval says nothing of the mean.

import type { Piece } from '../../check/formula/read.js';
import type { Estimate } from '../../check/statistics.js';
import { NotComputable } from '../../errors.js';
import type { Errors } from '../../model/types.js';
import { samplesFromThePeak } from '../../theory/finite.js';
import { mentions } from './read.js';

const NEAR_THE_PEAK = 3.9;
/** A tiny problem is always near its peak, but if its mean settles within this share, its errors are bounded. */
const SETTLED = 0.01;

export function requireLightTails(
  piece: Piece,
  { samples, gamma }: { readonly samples: number; readonly gamma: number },
  sample: Readonly<Record<keyof Errors, Estimate>>,
): void {
  if (!(samplesFromThePeak(samples, gamma) <= NEAR_THE_PEAK)) return;
  const unsettled = (['test', 'bias', 'variance'] as const).find(
    (name) => mentions(piece, [name]) && sample[name].stderr > SETTLED * Math.abs(sample[name].mean),
  );
  if (unsettled)
    throw new NotComputable(
      `this near the interpolation peak, rare trials decide the mean of ${unsettled}, which may be infinite`,
    );
}
