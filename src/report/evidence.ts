import { SEVERITIES, type Severity } from '../check/claim.js';
import { type Coverage, EQUATION_KINDS, EQUATION_LABELS } from '../check/coverage.js';
import type { Result } from '../check/result.js';
import { type Counterexample, type Inputs, type Json, pathVariable } from '../check/verdict.js';
import { counted, figure } from './text.js';

/** Said wherever the paper's errata are listed. */
export const TRANSCRIPTION =
  "The text checked is a machine transcription of the 2022 preprint, so a slip may be the transcription's.";

/** Like `116 equations: 5 proved, 100 tested, …`. A kind with none is named too, unless it is a failure. */
export function equationsText({ equations }: Coverage): string {
  const kinds = EQUATION_KINDS.filter((kind) => kind !== 'refuted' || equations.refuted.length > 0);
  const counts = kinds.map((kind) =>
    kind === 'definitions'
      ? counted(equations[kind].length, 'definition')
      : `${equations[kind].length} ${EQUATION_LABELS[kind]}`,
  );
  return `${counted(Object.values(equations).flat().length, 'equation')}: ${counts.join(', ')}`;
}

const GRADES: Record<Severity, (count: number) => string> = {
  substantive: (count) => `${count} substantive`,
  slip: (count) => counted(count, 'slip'),
  notation: (count) => `${count} of notation`,
};

/** Like `21 distinct errata: 5 substantive, 9 slips, 7 of notation`. */
export function errataText({ errata }: Coverage): string {
  const count = Object.values(errata).flat().length;
  const grades = SEVERITIES.map((severity) => GRADES[severity](errata[severity].length));
  return `${count} distinct ${count === 1 ? 'erratum' : 'errata'}: ${grades.join(', ')}`;
}

export const valueText = (value: Json | undefined): string =>
  typeof value === 'string' ? value : typeof value === 'number' ? figure(value, 15) : JSON.stringify(value);

export const inputsText = (inputs: Inputs): string =>
  Object.entries(inputs)
    .map(([name, value]) => `${name} = ${valueText(value)}`)
    .join(', ');

function counterexampleLines(
  { inputs, path, expected, actual, exact }: Counterexample,
  isFormula: boolean,
  written?: Inputs,
): string[][] {
  const both = (value: number | string, form: string | undefined): string =>
    form === undefined || form === valueText(value) ? valueText(value) : `${form} = ${valueText(value)}`;
  return [
    ['at', inputsText(written ?? exact?.inputs ?? inputs)],
    [
      'along',
      path ? `${inputsText(path)}, as ${pathVariable(Object.keys({ ...inputs, ...path }))} -> 0` : '',
    ],
    [isFormula ? 'left' : 'expected', both(expected, exact?.expected)],
    [isFormula ? 'right' : 'actual', both(actual, exact?.actual)],
  ];
}

const erratumLines = ({ severity, sameAs, matters }: Result): (string | undefined)[][] => [
  ['severity', severity && (sameAs ? `${severity}, the same slip as ${sameAs}` : severity)],
  ['matters', matters],
];

/** All that a reader needs to believe or replay a verdict, as labelled texts. */
export function evidenceOf(result: Result): [label: string, text: string][] {
  const { location, formula, counterexample, reason, note, suggestion, notes = [], replay } = result;
  const lines = [
    ['in', location && `${location.file}:${location.line}`],
    ['claim', formula === result.title ? undefined : formula],
    ['reason', reason],
    ...(counterexample ? counterexampleLines(counterexample, formula !== undefined, result.latex?.at) : []),
    ...(result.meanings ?? []).map(({ symbol, meaning, value }) => [
      'where',
      `${symbol}${value === undefined ? '' : ` = ${value}`} is ${meaning}`,
    ]),
    ['fix', suggestion && `${result.latex?.fix ?? suggestion}   (proved)`],
    ...[note, ...notes].map((text) => ['note', text]),
    ...(result.status === 'erratum' ? erratumLines(result) : []),
    ['replay', replay],
  ];
  return lines.flatMap(([label = '', text]) => (text ? [[label, text]] : []));
}
