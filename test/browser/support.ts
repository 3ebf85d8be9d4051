import { afterAll, afterEach, beforeAll, expect } from '@jest/globals';
import { launchChromium } from '../../bench/dashboard/drive.js';
import { until } from '../support/until.js';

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
      url.startsWith('file:') ? asked.startsWith(url.split(/[?#]/)[0]) : new URL(asked).host === new URL(url).host;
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
export function tipsOf(page, title, marks = '') {
  return panel(page, title).locator(`svg:visible ${marks} title`).allTextContents();
}

export function untilState(page, state) {
  return page.locator(`.heading .badge[data-state="${state}"]:visible`).waitFor();
}

export async function follow(page, link, title) {
  await page.getByRole('link', { name: link, exact: true }).first().click();
  await page.getByRole('heading', { level: 1, name: title ?? link, exact: true }).waitFor();
}

export function headingsOf(page, title) {
  return panel(page, title).locator('th').allTextContents();
}

/** The numbers of the trials in a sweep's table. */
export async function trialsOf(page) {
  return (await rowsOf(page, 'Trials')).map(([trial]) => Number(trial.slice(-4)));
}

/** The values that head a page, by label. */
export async function figuresOf(page) {
  const tiles = page.locator('.figures:visible > div');
  return Object.fromEntries(
    await tiles.evaluateAll((all) => all.map(({ children }) => [children[0].textContent, children[1].textContent])),
  );
}

/** Waits until a metric's chart has the lines of just these trials, each given as `7` or `7 (mean of 2)`. */
export function untilCurves(page, metric, trials) {
  const tips = panel(page, 'Learning curves').locator(`svg[aria-label^="${metric} by"] .line title`);
  return until(`${metric} has the curves of ${trials}`, async () => {
    const drawn = (await tips.allTextContents()).map((tip) => tip.replace(/^trial-0*|, \w+$/g, ''));
    return drawn.sort().join() === trials.toSorted().join();
  });
}
