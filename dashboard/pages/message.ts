import type { Page } from '../document.js';
import { html, type Content } from '../html.js';

/** A page that has only something to say: that there is nothing yet, or what went wrong. */
export function messagePage(title: string, message: Content, nextStep?: Content): Page {
  return {
    title,
    body: html`<div class="message">
      <h1>${title}</h1>
      <p>${message}</p>
      ${nextStep}
    </div>`,
  };
}
