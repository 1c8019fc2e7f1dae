/** HTML or XML that is safe to insert as it is. */
export class Markup {
  constructor(readonly source: string) {}
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

/** XML 1.0 has no way at all to write most control characters, a lone surrogate, U+FFFE or U+FFFF. */
export const writable = (text: string): string =>
  text.replace(/(?![\t\n\r])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD');

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (content === undefined || content === false) return '';
  if (typeof content === 'object') return content.map(sourceOf).join('');
  return writable(String(content)).replace(/[&<>"'\r]/g, (found) => `&#${found.charCodeAt(0)};`);
}

/** A template in which every value is text unless it is `Markup`. */
export function markup(parts: TemplateStringsArray, ...values: readonly Content[]): Markup {
  return new Markup(String.raw({ raw: parts }, ...values.map(sourceOf)));
}
