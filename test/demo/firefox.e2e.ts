// Playwright cannot drive a stock Firefox, so this one test has Puppeteer.
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launch } from 'puppeteer-core';
import { afterAll, expect, test } from 'vitest';
import { findFirefox, PREFERENCES } from '../../scripts/firefox.js';
import { decode, distance, GREEN, quadrants, serveDemo, untilIdle } from '../support/demo.ts';

const folder = await mkdtemp(join(tmpdir(), 'wgcv-downloads-'));
const site = await serveDemo();
const browser = await launch({
  browser: 'firefox',
  executablePath: findFirefox(),
  extraPrefsFirefox: { ...PREFERENCES, 'browser.download.folderList': 2, 'browser.download.dir': folder },
});
const page = await browser.newPage();

afterAll(async () => {
  await browser.close();
  await site.close();
  await rm(folder, { recursive: true });
});

async function press(...names: string[]) {
  for (const name of names) {
    await page.locator(`xpath///button[. = '${name}' or @aria-label = '${name}']`).click();
    await page.evaluate(untilIdle);
  }
}

async function drag(from: number[], to = from) {
  const { x, y } = (await (await page.$('canvas'))!.boundingBox())!;
  await page.mouse.move(x + from[0], y + from[1]);
  await page.mouse.down();
  await page.mouse.move(x + to[0], y + to[1], { steps: 3 });
  await page.mouse.up();
  await page.evaluate(untilIdle);
}

async function typeInto(label: string, ...keys: any[]) {
  await page.focus(`xpath///*[@id = //label[. = '${label}']/@for]`);
  for (const key of keys) await page.keyboard.press(key);
  await page.evaluate(untilIdle);
}

test('a whole edit runs in Firefox, from the file through a reload to the export', async () => {
  const uncaught: unknown[] = [];
  page.on('pageerror', (error) => uncaught.push(error));
  await page.goto(site.url);
  await page.evaluate(untilIdle);
  await writeFile(join(folder, 'quadrants.png'), await quadrants());
  await (await page.$('input[type=file]'))!.uploadFile(join(folder, 'quadrants.png'));
  await page.evaluate(untilIdle);

  await press('Retouch', 'Heal');
  await typeInto('Brush size', 'Home', 'ArrowRight');
  await drag([96, 16]);
  await typeInto('Brush size', 'PageUp');
  await press('Masks', 'Add a brush mask');
  await drag([84, 60], [108, 60]);
  await typeInto('Local exposure', 'Home');
  await press('Detail', 'Crop and rotate', 'Rotate right');
  await typeInto('Sharpen', 'PageUp');

  await page.reload();
  await page.evaluate(untilIdle);
  const preview = await decode(Buffer.from(await (await page.$('canvas'))!.screenshot()));
  await press('Export');
  await page.select("xpath///*[@id = //label[. = 'Format']/@for]", 'PNG');
  await press('Export PNG');
  const saved = async () => decode(await readFile(join(folder, 'quadrants-edited.png')));
  await expect.poll(saved, { timeout: 60_000 }).toMatchObject({ width: 80, height: 120 });

  const file = await saved();
  expect(distance(file.at(64, 96), GREEN)).toBeLessThanOrEqual(1);
  // Grey, four stops down.
  expect(distance(file.at(20, 96), [28, 28, 28, 255])).toBeLessThanOrEqual(1);
  expect(distance(file.data, preview.data)).toBeLessThanOrEqual(1);
  expect([await page.$('[role=alert]'), uncaught]).toEqual([null, []]);
});
