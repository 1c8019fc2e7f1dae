import type { Axis } from 'vega-lite/types_unstable/axis.js';
import type { Scale } from 'vega-lite/types_unstable/scale.js';
import { figure } from '../text.js';

export type Span = readonly [low: number, high: number];

/** The part of an encoding that lays out one direction. */
export interface Ruler {
  readonly type: 'quantitative';
  readonly scale: Scale;
  readonly axis: Axis;
}

const MOST_TICKS = 7;

export const spanOf = (values: readonly number[]): Span => [
  values.reduce((least, value) => Math.min(least, value), Infinity),
  values.reduce((most, value) => Math.max(most, value), -Infinity),
];

export const subscript = (whole: number): string =>
  String(whole).replace(/\d/g, (digit) => '₀₁₂₃₄₅₆₇₈₉'[Number(digit)]);

const superscript = (whole: number): string =>
  String(whole).replace(/./g, (sign) => '⁻⁰¹²³⁴⁵⁶⁷⁸⁹'['-0123456789'.indexOf(sign)]);

/** An axis with exactly these ticks. */
export function ticksAt(values: readonly number[], labels: readonly string[]): Axis {
  const labelExpr = `${JSON.stringify(labels)}[indexof(${JSON.stringify(values)}, datum.value)]`;
  return { values: [...values], labelExpr, labelOverlap: false, labelFlush: false };
}

/** Whole numbers within a span, thinned to the multiples of one step. */
export function wholeNumbersIn([low, high]: Span): number[] {
  const step = Math.max(1, Math.ceil((high - low) / MOST_TICKS - 1e-9));
  const [first, last] = [Math.ceil(low / step - 1e-9), Math.floor(high / step + 1e-9)];
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step + 0);
}

/** Powers of ten where the span has enough of them. From 0, the scale is linear up to `low`. */
export function logRuler(title: string | null, [low, high]: Span, isFromZero = false): Ruler {
  const scale: Scale = isFromZero
    ? { type: 'symlog', constant: low / 4, domain: [0, high], nice: false }
    : { type: 'log', domain: [low, high], nice: false };
  const exponents = wholeNumbersIn([Math.log10(low), Math.log10(high)]);
  const powers = exponents.map((exponent) => Number(`1e${exponent}`));
  const isPlain = exponents.every((exponent) => Math.abs(exponent) <= 3);
  const labels = exponents.map((exponent, index) =>
    isPlain ? figure(powers[index]) : `10${superscript(exponent)}`,
  );
  const zero = isFromZero ? [0] : [];
  const ticks =
    powers.length + zero.length >= 2
      ? ticksAt([...zero, ...powers], [...zero.map(String), ...labels])
      : { format: '~g', labelOverlap: 'greedy' as const, labelSeparation: 8 };
  return { type: 'quantitative', scale, axis: { title, ...ticks } };
}

export function linearRuler(title: string | null, span: Span): Ruler {
  const axis = { title, tickCount: 5, format: '~g' };
  return { type: 'quantitative', scale: { domain: [...span], nice: false }, axis };
}
