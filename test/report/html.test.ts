import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, expect, test, type TestContext } from 'vitest';
import { NOTHING_EXPLORED } from '../../src/check/fuzz/exploration.js';
import type { Report } from '../../src/check/report.js';
import { htmlPage } from '../../src/report/html/page.js';
import { toPlain } from '../../src/report/json.js';
import { report, result } from '../check/claims.js';
import { folder } from '../folder.js';
import { need } from '../programs.js';
import { CONTROLS, EVERY_STATUS, MARKUP, withTextEverywhere } from './samples.js';

let browser: Browser | undefined;
afterAll(() => browser?.close());

/** Opens a report from a file. The test fails if the page fetches anything else, or reports an error. */
async function open(context: TestContext, shown: Report) {
  const executablePath = need(context, 'chromium', 'chromium-browser', 'google-chrome');
  browser ??= await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  const url = pathToFileURL(join(folder({ 'report.html': await htmlPage(shown) }), 'report.html')).href;
  const page = await browser.newPage({ offline: true, viewport: { width: 1100, height: 800 } });
  const trouble: string[] = [];
  page.on('request', (request) => request.url() !== url && trouble.push(request.url()));
  page.on('console', (message) => trouble.push(message.text()));
  page.on('pageerror', (error) => trouble.push(error.message));
  context.onTestFinished(async () => {
    await page.close();
    expect(trouble).toEqual([]);
  });
  await page.goto(url);
  return page;
}

test('shows the summary, the map, errata side by side, plots and replay commands', async (context) => {
  const page = await open(context, EVERY_STATUS);
  expect(await page.locator('#summary b').allTextContents()).toEqual(['1', '1', '1', '1', '1', '1']);

  expect(await page.locator('#map button').count()).toBe(116 + 1);
  const verdicts = await page
    .locator('#map button:enabled')
    .evaluateAll((cells) => cells.map((cell) => `${cell.dataset.source} ${cell.className}`));
  expect(verdicts).toEqual(['(1) skipped', '(7) proved', '(9) passed', '(76) refuted', 'Lemma 7 passed']);

  const [printed, corrected] = [
    await page.locator('.printed').boundingBox(),
    await page.locator('.corrected').boundingBox(),
  ];
  expect(corrected.y).toBe(printed.y);
  expect(corrected.x).toBeGreaterThan(printed.x + printed.width);
  expect(await page.locator('.corrected annotation').textContent()).toBe('\\frac{1}{|\\delta - 1|}');
  expect(await page.locator('section:has(.printed)').textContent()).toContain('machine transcription');
  expect(await page.evaluate(async () => (await document.fonts.load('italic 1em KaTeX_Math')).length)).toBe(
    1,
  );

  // The comparison at 0 has no place on the logarithmic panel.
  expect(await page.locator('#plots .mark-symbol.role-mark path').count()).toBe(3 + 4);
  expect(await page.locator('[data-id=wrong] .replay').textContent()).toBe('krrcheck verify wrong --seed 7');
  expect(await page.locator('[data-id=slip] .replay').textContent()).toBe(
    'krrcheck verify slip --seed 7 --effort quick',
  );
});

test('filters by words, status and equation', async (context) => {
  const page = await open(context, EVERY_STATUS);
  const visible = () =>
    page.locator('article:visible').evaluateAll((cards) => cards.map(({ dataset }) => dataset.id));
  expect(await visible()).toEqual(['wrong', 'open', 'slip', 'root', 'link', 'definition']);
  await page.fill('#search', 'WIDE band');
  expect(await visible()).toEqual(['open']);
  await page.click('#clear');
  await page.click('[data-source="(9)"]');
  expect(await visible()).toEqual(['root', 'link']);
  await page.click('[data-source="(76)"]');
  await page.click('#summary .erratum');
  expect(await visible()).toEqual(['slip']);
  expect(await page.textContent('#shown')).toBe('1 of 6 · erratum · (76)');
  await page.click('#clear');
  expect(await visible()).toHaveLength(6);
});

test("keeps users' text as text", async (context) => {
  const page = await open(context, withTextEverywhere(MARKUP + CONTROLS));
  expect(await page.locator('img, a, article #search').count()).toBe(0);
  expect(await page.locator('script').count()).toBe(1);
  expect(await page.textContent('.replay')).toBe(MARKUP + '\uFFFD'.repeat(5));
  await page.click('#map button:enabled');
  expect(await page.locator('article:visible').count()).toBe(1);
});

test('shows what fuzz explored, and says when a report is not the whole story', async () => {
  const exploration = {
    ...NOTHING_EXPLORED,
    cases: 9,
    phases: { 'K = 2': 9 },
    discarded: { 'A.3 fails': 4 },
  };
  const shard = { index: 2, count: 3, claims: [], run: {} };
  const page = await htmlPage(report([], { command: 'fuzz', exploration, shard, partial: true }));
  for (const text of [
    'Explored 9 cases',
    'K = 2 (9)',
    'A.3 fails',
    'shard 2 of 3',
    'Partial',
    'Nothing was checked',
  ])
    expect(page).toContain(text);
});

test('takes infinite values as JSON has them', async () => {
  const comparisons = [{ inputs: {}, predicted: Infinity, simulated: 3, stderr: 1, band: Infinity }];
  const page = await htmlPage(
    toPlain(report([result('inconclusive', { comparisons, resolution: Infinity })])),
  );
  expect(page).toContain('<td>Infinity</td>');
  expect(page.replace(/<style>.*<\/style>/s, '')).not.toContain('NaN');
});
