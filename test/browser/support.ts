import { afterAll, afterEach, beforeAll, expect } from '@jest/globals';
import { launchChromium } from '../../bench/dashboard/drive.js';

/**
 * Returns an opener of tabs in one Chromium. A test fails if its tab raises an error, breaks its content policy, opens
 * an alert, or asks for anything from another origin than that of its first address.
 */
export function useBrowser() {
  let browser;
  const [contexts, faults] = [[], []];
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser?.close());
  afterEach(async () => {
    for (const context of contexts.splice(0)) await context.close();
    expect(faults.splice(0)).toEqual([]);
  });

  return async (url, options) => {
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
    contexts.push(context);
    // This only ends a test that would hang.
    context.setDefaultTimeout(120_000);
    const isOwn = (asked) =>
      url.startsWith('file:') ? asked.startsWith(url) : new URL(asked).host === new URL(url).host;
    context.on('request', (request) => isOwn(request.url()) || faults.push(`asked for ${request.url()}`));
    context.on('weberror', (error) => faults.push(error.error().message));
    context.on('console', (message) => /Content Security Policy/i.test(message.text()) && faults.push(message.text()));
    context.on('dialog', (dialog) => {
      if (dialog.type() !== 'confirm') faults.push(`opened ${dialog.type()}: ${dialog.message()}`);
      return dialog.accept();
    });
    const page = await context.newPage();
    await page.goto(url);
    return page;
  };
}

/** A report holds many pages, and only the one in view counts. */
export function panel(page, title) {
  return page.locator(`section[aria-label="${title}"]:visible`);
}

/** The cells of a panel's table, by row. */
export function rowsOf(page, title) {
  return panel(page, title)
    .locator('tbody tr')
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent.trim())));
}

/** The names and values that a panel lists. */
export async function factsOf(page, title) {
  const pairs = panel(page, title).locator('dl > div');
  return Object.fromEntries(
    await pairs.evaluateAll((all) => all.map((pair) => [...pair.children].map((part) => part.textContent))),
  );
}

/** What the marks of a panel's charts say when they are pointed at. */
export function tipsOf(page, title, marks = 'svg') {
  return panel(page, title).locator(`${marks} title`).allTextContents();
}

export function untilState(page, state) {
  return page.locator(`.heading .badge[data-state="${state}"]:visible`).waitFor();
}

export async function follow(page, link, title) {
  await page.getByRole('link', { name: link, exact: true }).first().click();
  await page.getByRole('heading', { level: 1, name: title ?? link, exact: true }).waitFor();
}
