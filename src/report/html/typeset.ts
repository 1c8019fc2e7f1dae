import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import katex from 'katex';
import { Markup, markup, writable } from '../markup.js';

/** KaTeX's `trust` stays off, so a formula can add no link, picture or attribute. What it cannot read is shown as text. */
export function typeset(latex: string): Markup {
  const options = { displayMode: true, throwOnError: false, strict: false, maxSize: 20 };
  return markup`<div class="formula">${new Markup(katex.renderToString(writable(latex), options))}</div>`;
}

/** KaTeX's style sheet with its fonts inside it. */
export function typesettingStyle(): string {
  const path = createRequire(import.meta.url).resolve('katex/dist/katex.min.css');
  return readFileSync(path, 'utf8').replace(/src:url\((fonts\/[\w-]+\.woff2)\)[^;}]*/g, (_, font: string) => {
    return `src:url(data:font/woff2;base64,${readFileSync(join(dirname(path), font), 'base64')})`;
  });
}
