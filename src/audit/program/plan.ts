import type { Effort } from '../../check/claim.js';
import type { Stream } from '../../numeric/random.js';
import { clamp, type Domain, FULL_REACH, type Point, rounded, within } from './domain.js';

/** The decades by which the ranges widen, from the ordinary ones to the whole. */
export const REACHES = [0, 1, 2, 3, 5, 8, FULL_REACH];
const DRAWS: Record<Effort, number> = { quick: 0.25, standard: 1, thorough: 5 };
const LADDERS: Record<Effort, number> = { quick: 1, standard: 2, thorough: 6 };
/** Enough to tell one convention from another. */
const LEAST_ORDINARY = 8;

export interface Step {
  readonly point: Point;
  /** Set for a random point of the windows with this reach. */
  readonly reach?: number;
  /** Set when this one parameter was moved from an ordinary point. */
  readonly moved?: string;
}

/** The powers of ten in a parameter's range, and the range's ends. For a choice, every option. */
function rungs(domain: Domain, name: string): number[] {
  const range = domain.window(name, FULL_REACH);
  const { options } = domain.parameters[name];
  if (options) return options.map((_, index) => index + 1);
  const powers = Array.from({ length: 31 }, (_, step) => Number(`1e${step - 18}`));
  return [...new Set([...range, ...powers.filter((power) => within(power, range))])];
}

function ladders(domain: Domain, bases: readonly Point[]): Step[] {
  const named = Object.keys(domain.parameters).filter((name) => domain.parameters[name].options);
  const steps = bases.flatMap((base) =>
    [...domain.free, ...named].flatMap((moved) =>
      rungs(domain, moved).flatMap((value) => {
        const point = domain.admit({ ...base, [moved]: value });
        const decades = Math.abs(Math.log10(value / clamp(value, domain.window(moved, 0))));
        return point?.[moved] === value ? [{ point, moved, decades }] : [];
      }),
    ),
  );
  return steps.sort((a, b) => a.decades - b.decades);
}

function drawPoints(domain: Domain, random: Stream, reach: number, count: number): Point[] {
  const points: Point[] = [];
  for (let point; points.length < count && (point = domain.draw(random, reach));) points.push(point);
  return points;
}

export function ordinarySteps(domain: Domain, random: Stream, count: number): Step[] {
  return drawPoints(domain, random, 0, Math.max(count, LEAST_ORDINARY)).map((point) => ({ point, reach: 0 }));
}

/** Ordinary points, then one input at a time out to its ends, then all of them at once in ever wider ranges. */
export function planSteps(domain: Domain, random: Stream, effort: Effort, draws: number): Step[] {
  const count = Math.ceil(draws * DRAWS[effort]);
  const ordinary = ordinarySteps(domain, random, 2 * count);
  const wider = REACHES.slice(1).flatMap((reach) =>
    drawPoints(domain, random, reach, count).map((point) => ({ point, reach })),
  );
  const bases = ordinary.slice(0, LADDERS[effort]).map(({ point }) => point);
  return [...ordinary, ...ladders(domain, bases), ...wider];
}

/** Few digits and a small exponent make a value simple. */
function cost(value: number): number {
  const [digits, exponent] = value.toExponential().replace('.', '').split('e');
  return (
    digits.length +
    (digits === '1' ? 0 : 0.5) +
    Math.abs(Number(exponent)) +
    Math.abs(Math.log10(value)) / 100
  );
}

function simplerValues(domain: Domain, name: string, value: number): number[] {
  const { isWhole, ordinary } = domain.parameters[name];
  if (isWhole) {
    const least = domain.window(name, FULL_REACH)[0];
    const smaller = [least, ordinary[0], least + 1, value / 10, value / 2, rounded(value, 1), value - 1];
    return smaller.map(Math.floor).filter((other) => other < value && (value < 20 || other !== value - 1));
  }
  const exponent = Math.round(Math.log10(value));
  const powers = [Math.trunc(exponent / 2), exponent - Math.sign(exponent), exponent];
  const others = [
    1,
    2,
    0.5,
    ...powers.map((power) => Number(`1e${power}`)),
    rounded(value, 1),
    rounded(value, 2),
  ];
  return others.filter((other) => cost(other) < cost(value));
}

/** The points one change simpler than this, the boldest changes first. */
export function simplerPoints(domain: Domain, point: Point): Point[] {
  const names = Object.keys(point).filter(
    (name) => domain.free.includes(name) || domain.parameters[name].isChoice,
  );
  return names.flatMap((name) =>
    [...new Set(simplerValues(domain, name, point[name]))].flatMap((value) => {
      const simpler = domain.admit({ ...point, [name]: value });
      return simpler?.[name] === value ? [simpler] : [];
    }),
  );
}
