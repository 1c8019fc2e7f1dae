import type { Status } from '../../check/verdict.js';

/** Each has a sign as well as a colour. */
export const STATUS_KEY: Record<Status, { readonly sign: string; readonly meaning: string }> = {
  proved: { sign: '∎', meaning: 'by exact algebra, for all values' },
  passed: { sign: '✓', meaning: 'held on every case tried' },
  erratum: { sign: '≠', meaning: 'false as printed, true as corrected' },
  refuted: { sign: '✗', meaning: 'false, with a counterexample' },
  inconclusive: { sign: '?', meaning: 'could not be decided' },
  skipped: { sign: '–', meaning: 'does not apply, or cannot be checked' },
};
