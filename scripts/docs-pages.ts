// The two generated pages. They hold no computed number, so no backend or machine can change them.

import type { Method } from '../src/check/claim.js';
import type { Result } from '../src/check/result.js';
import { STATUSES } from '../src/check/verdict.js';
import { TRANSCRIPTION } from '../src/report/evidence.js';

const GENERATED = '<!-- Written by `npm run docs` from properties/. -->';

const METHODS: Record<Method, string> = {
  algebra: 'Exact algebra in rational coordinates. Only this method proves.',
  sampling: 'Both sides computed at random parameters.',
  quadrature: 'One-dimensional integrals for random functions. A limit in d is followed to large d.',
  matrices:
    'Random regression problems with d ≤ 5 and K ≤ 3, in explicitly built harmonics, equal to nine digits.',
  moments: 'Exact means over the sphere or the noise, by Gauss rules or closed forms.',
  decay:
    'The slope of a size against d. A random size is measured at K = 1 unless the claim says otherwise, and a pass ' +
    'excludes a rate that is half a power slower. The "some τ > 0" of the paper is taken as 1/4.',
  simulation:
    'A mean over random training sets, within a Student band. A limit inside the proofs is tried at K = 1, with the ' +
    'term in 1/d removed. That checks where the mean tends, and not that the variance vanishes.',
  none: 'Not checked, for the reason given.',
};

const plain = (text: string): string => text.replace(/[\\|*_<[\]$`]/g, '\\$&');
const code = (text: string): string => `\`${text}\``;
const distinct = <T>(items: readonly T[]): T[] => [...new Set(items)];
const page = (...blocks: readonly string[]): string => `${[GENERATED, ...blocks].join('\n\n')}\n`;

const table = (head: readonly string[], rows: readonly (readonly string[])[]): string =>
  [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

function sourceTable(name: string, sources: readonly string[], results: readonly Result[]): string {
  const rows = sources.map((source) => {
    const own = results.filter((result) => result.sources.includes(source));
    return [
      source,
      own.map(({ id }) => code(id)).join(', '),
      distinct(own.map(({ method }) => method)).join(', '),
      STATUSES.filter((status) => own.some((result) => result.status === status)).join(', '),
    ];
  });
  return table([name, 'Claims', 'Method', 'Verdict'], rows);
}

function claimRow({ id, sources, title, method, status, reason }: Result): string[] {
  const verdict = status === 'skipped' && reason ? `skipped: ${plain(reason)}` : status;
  return [code(id), sources.join(', '), plain(title), method, verdict];
}

const byTopic = (results: readonly Result[], show: (own: Result[]) => string[], level: string): string[] =>
  distinct(results.map(({ topic }) => topic)).flatMap((topic) => [
    `${level} ${plain(topic ?? 'Other claims')}`,
    ...show(results.filter((result) => result.topic === topic)),
  ]);

export function claimsPage(results: readonly Result[]): string {
  const sources = distinct(results.flatMap((result) => result.sources)).sort(
    new Intl.Collator('en', { numeric: true }).compare,
  );
  const equations = sources.filter((source) => source.startsWith('('));
  const checked = equations.filter((source) =>
    results.some((result) => result.sources.includes(source) && result.status !== 'skipped'),
  );
  return page(
    '# Claims',
    `\`verify\` decides ${results.length} claims, which check ${checked.length} of the paper's ${equations.length} numbered equations. ` +
      'Select claims by a source or by part of an id. [Errata](errata.md) has what is false as printed.',
    '```sh\nnpx krrcheck verify "(76)" "Lemma 7" harmonics.addition\n```',
    '## Methods',
    table(
      ['Method', 'What it does'],
      Object.entries(METHODS).map(([method, text]) => [method, plain(text)]),
    ),
    '## Equations',
    sourceTable('Equation', equations, results),
    '## Lemmas, remarks and sections',
    'A step inside a proof counts under its lemma, so an erratum here need not touch what the lemma states.',
    sourceTable(
      'Source',
      sources.filter((source) => !equations.includes(source)),
      results,
    ),
    '## Every claim',
    ...byTopic(
      results,
      (own) => [table(['Claim', 'Sources', 'Statement', 'Method', 'Verdict'], own.map(claimRow))],
      '###',
    ),
  );
}

function erratum({ id, title, sources, statement, corrected, note }: Result): string[] {
  const math = (label: string, latex?: string): string[] =>
    latex ? [label, `\`\`\`math\n${latex}\n\`\`\``] : [];
  return [
    `### ${plain(title)}`,
    `${sources.join(', ')}. Claim ${code(id)}.${note ? ` ${plain(note)}` : ''}`,
    ...math('Printed:', statement),
    ...math('Corrected:', corrected),
  ];
}

export function errataPage(results: readonly Result[]): string {
  const errata = results.filter(({ status }) => status === 'erratum');
  const isSpared = !errata.some(({ sources }) =>
    sources.some((source) => /^\(([6-9]|1[01])\)$/.test(source)),
  );
  return page(
    '# Errata',
    `These ${errata.length} statements of Hu and Lu's "Sharp Asymptotics of Kernel Ridge Regression Beyond the Linear Regime" ` +
      `are false as printed and hold as corrected. ${isSpared ? 'The main formulas, (6) to (11), are not among them. ' : ''}${TRANSCRIPTION}`,
    "Every run refutes the printed form anew. To see a counterexample, give the claim's id:",
    '```sh\nnpx krrcheck verify ridgeless.variance\n```',
    ...byTopic(errata, (own) => own.flatMap(erratum), '##'),
  );
}
