import type { Claim } from '../src/check/claim.js';
import { agreement } from './agreement.js';
import { appendices } from './appendix/index.js';
import { evaluation } from './evaluation.js';
import { proof } from './proof/index.js';
import { theorem } from './theorem/index.js';

/** The paper as claims: the main results first, then the rest in the paper's order. */
export const catalogue: readonly Claim[] = [...theorem, ...evaluation, ...agreement, ...proof, ...appendices];
