// Limits that fail only where a tied parameter falls far faster than its bound, or at one rate.

import { type Family, truthOf } from '../case.js';
import { constant } from './terms.js';

export const RATES: readonly Family[] = [
  {
    name: 'steep-path',
    weight: 6,
    verbatim: true,
    make(random) {
      const power = random.integer(2, 12);
      const bound = `${constant(random)}*x`;
      const [vanishing, unbounded] = random.pick([
        [`y^(1/${power})`, `x/y^(1/${power})`],
        [`y*log(x)^${power}`, `x^${power}*log(1 + x)/y`],
      ]);
      const holds = random.chance();
      return {
        claim: `${holds ? vanishing : unbounded} = 0`,
        theory: 'none',
        symbol: ['x > 0', 'y > 0'],
        assume: [`y < ${bound}`],
        limit: 'x -> 0',
        regions: [{ y: `U*${bound}*x^${power + 1}` }],
        truth: truthOf(holds),
      };
    },
  },
  {
    name: 'balanced-path',
    weight: 6,
    verbatim: true,
    make(random) {
      const rate = random.pick([
        `x^(${random.integer(3, 20)}/3)`,
        'x/log(1/x)',
        `x^${random.integer(1, 3)}*log(1/x)`,
      ]);
      const u = `(${constant(random)}*y/(${rate}))`;
      // It vanishes as u goes to 0 and to infinity, and nowhere between.
      const bump = random.pick([`${u}/(1 + ${u})^2`, `${u}/(1 + ${u}^2)`, `min(${u}, 1/${u})`]);
      const holds = random.chance();
      return {
        claim: `${holds ? `x*${bump}` : bump} = 0`,
        theory: 'none',
        symbol: ['x > 0', 'y > 0'],
        assume: [`y < ${random.pick(['x^(1/3)', 'x^0.37', '1/log(1 + 1/x)'])}`],
        limit: 'x -> 0',
        regions: [{ y: `(1 + U)*${rate}` }],
        truth: truthOf(holds),
      };
    },
  },
];
