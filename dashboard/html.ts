/** Markup that is safe to send. Everything else that enters a template is text. */
export class Html {
  constructor(readonly markup: string) {}
}

/** `false` and `undefined` leave nothing, so that a part can be conditional. */
export type Content = Html | string | number | false | undefined | readonly Content[];

const entities: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

export function html(template: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(template.reduce((markup, part, index) => markup + render(values[index - 1]) + part));
}

/** Data for a script to read. With no `<` left in it, nothing can close the element. */
export function jsonScript(data: unknown): Html {
  return new Html(`<script type="application/json">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>`);
}

function render(content: Content): string {
  if (content === undefined || content === false) return '';
  if (content instanceof Html) return content.markup;
  if (typeof content === 'object') return content.map(render).join('');
  return String(content).replace(/[&<>"']/g, (character) => entities[character] ?? character);
}
