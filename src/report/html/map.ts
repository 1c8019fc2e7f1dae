import { GRAVITY, type Result } from '../../check/result.js';
import { type Content, type Markup, markup } from '../markup.js';
import { counted } from '../text.js';
import { STATUS_KEY } from './statuses.js';

/** The parts of Hu and Lu's preprint, each with the number of its last equation. */
const PARTS = [
  ['1, 2  Model and results', 12],
  ['3  Proof of the results', 31],
  ['A  Spherical harmonics', 37],
  ['B  Expansion coefficients', 44],
  ['C  Spectral norms', 55],
  ['D  Training error', 64],
  ['E  Proof of (30)', 69],
  ['F  Proof of (31)', 81],
  ['G  Test error', 110],
  ['H  A quadratic form', 116],
] as const;

function cell(source: string, results: readonly Result[]): Markup {
  const label = source.replace(/^\((.*)\)$/, '$1');
  const citing = results.filter(({ sources }) => sources.includes(source));
  const status = GRAVITY.findLast((candidate) => citing.some((result) => result.status === candidate));
  if (!status) return markup`<button disabled title="${source}: no claim in this report">${label}</button>`;
  const title = `${source}: ${status}, ${counted(citing.length, 'claim')}`;
  return markup`<button class="${status}" data-source="${source}" aria-pressed="false" title="${title}">${label}<small>${STATUS_KEY[status].sign}</small></button>`;
}

/** The paper's equations and named statements. Nothing for a report that cites none. */
export function equationMap(results: readonly Result[]): Content {
  const cited = [...new Set(results.flatMap(({ sources }) => sources))];
  if (cited.length === 0) return undefined;
  const rows = PARTS.map(([name, last], index): [string, string[]] => {
    const before = index === 0 ? 0 : PARTS[index - 1][1];
    return [name, Array.from({ length: last - before }, (_, step) => `(${before + step + 1})`)];
  });
  const named = cited
    .filter((source) => !rows.some(([, sources]) => sources.includes(source)))
    .sort(new Intl.Collator('en', { numeric: true }).compare);
  if (named.length > 0) rows.push(['Named statements', named]);
  return markup`<section id="map">
<h2>The paper’s equations</h2>
<p class="aside">Each has the gravest verdict among the claims that cite it. Choose one to see those claims.</p>
<dl>${rows.map(([name, sources]) => markup`<dt>${name}</dt><dd>${sources.map((source) => cell(source, results))}</dd>`)}</dl>
</section>`;
}
