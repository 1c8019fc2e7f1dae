import type { Report } from '../check/report.js';
import type { Result } from '../check/result.js';
import type { Status } from '../check/verdict.js';
import { evidenceOf, TRANSCRIPTION } from './evidence.js';
import { type Markup, markup } from './markup.js';

type Element = 'failure' | 'error' | 'skipped';

const ELEMENTS: Partial<Record<Status, Element>> = {
  refuted: 'failure',
  inconclusive: 'error',
  skipped: 'skipped',
};

/** Ant's schema demands these. A report holds no time or place, so that a run always gives the same file. */
const PLACEHOLDERS = markup`time="0" timestamp="1970-01-01T00:00:00" hostname="localhost"`;

function account(result: Result): string {
  const { status, id, title } = result;
  const lines = evidenceOf(result).map(([label, text]) => `  ${label}: ${text}`);
  return [`${status} ${id}: ${title}`, ...lines].join('\n');
}

function testcase(result: Result, command: string, element: Element | undefined): Markup {
  const { id, status, title, reason } = result;
  const start = markup`<testcase name="${id}" classname="krrcheck.${command}" time="0"`;
  if (!element) return markup`    ${start}/>\n`;
  const message = `${status}: ${reason ?? title}`;
  const child =
    element === 'skipped'
      ? markup`<skipped message="${message}"/>`
      : markup`<${element} type="${status}" message="${message}">${account(result)}</${element}>`;
  return markup`    ${start}>\n      ${child}\n    </testcase>\n`;
}

/** One test case for each claim. The statuses in `failOn` are failures too. */
export function junit(report: Report, failOn: readonly Status[] = []): string {
  const { command, seed, effort, model, partial, shard, notes, results } = report;
  const elements = results.map(({ status }) => (failOn.includes(status) ? 'failure' : ELEMENTS[status]));
  const count = (element: Element): number => elements.filter((each) => each === element).length;
  const counts = markup`tests="${results.length}" failures="${count('failure')}" errors="${count('error')}" skipped="${count('skipped')}"`;
  const settings = { seed, effort, ...model, shard: shard && `${shard.index}/${shard.count}`, partial };
  const properties = Object.entries(settings).map(
    ([name, value]) =>
      value !== undefined && markup`      <property name="${name}" value="${String(value)}"/>\n`,
  );
  const errata = results.filter(({ status }) => status === 'erratum').map(account);
  const hasPaperErrata = command === 'verify' && errata.length > 0;
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="krrcheck ${command}" package="krrcheck" id="0" ${counts} ${PLACEHOLDERS}>
    <properties>
${properties}    </properties>
${results.map((result, index) => testcase(result, command, elements[index]))}    <system-out>${[...(hasPaperErrata ? [TRANSCRIPTION] : []), ...errata].join('\n\n')}</system-out>
    <system-err>${notes.join('\n')}</system-err>
  </testsuite>
</testsuites>
`.source;
}
