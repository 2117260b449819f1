import assert from 'node:assert/strict';
import { test } from 'node:test';

import { desktop, scratch, staticHost } from './host.js';
import { Player, profile } from './player.js';

test('the page shows its progress, and a first visit fetches at most 10 MB', async (t) => {
  const { url, served } = await staticHost(t);
  const page = await (await profile(t)).newPage();
  await page.addInitScript(() => {
    globalThis.shares = new Set();
    const note = () => globalThis.shares.add(document.querySelector('progress')?.position);
    new MutationObserver(note).observe(document, { subtree: true, attributes: true });
  });
  await page.goto(url);
  await new Player(page).picture('loading');
  await new Player(page).loaded();
  assert.ok(await page.evaluate(() => [...globalThis.shares].some((share) => share > 0 && share < 1)));
  const bytes = served.reduce((sum, file) => sum + file.bytes, 0);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= 10_000_000, `it fetched ${bytes} bytes`);
});

test('a browser without WebGL 2 is told so, and fetches no game', async (t) => {
  const { url, served } = await staticHost(t);
  const page = await (await profile(t, undefined, ['--disable-webgl2'])).newPage();
  await page.goto(url);
  await page.getByText('The game needs WebGL 2').waitFor();
  assert.ok(!served.some(({ name }) => name.includes('.wasm')));
});

test('a second tab takes the game over, and closing a tab loses nothing', async (t) => {
  const [{ url }, context, folder] = [await staticHost(t), await profile(t), scratch(t)];
  const first = await Player.visit(context, url);
  await first.choose('New game');
  await first.stepUpToTheTerminal();

  // Less has been played than the time between two autosaves, so only a last save keeps it.
  const second = await Player.visit(context, url);
  await first.page.getByText('The game has moved to another tab').waitFor();
  await second.choose('Continue');
  await second.see('Step up to the terminal');
  await second.page.keyboard.press('e');
  await second.see('Insert the Ball Key');
  await second.page.keyboard.press('e');
  await second.see('Take the Ball Key');
  await second.page.close({ runBeforeUnload: true });

  await first.page.getByText('Play here').click();
  await first.page.waitForEvent('load');
  await first.loaded();
  await first.choose('Recordings');
  const facts = desktop(folder, 'replay', await first.download('Download', folder), '--verify');
  assert.deepEqual([facts.verified, facts.complete], [true, true]);
  await first.choose('Back');
  await first.choose('Continue');
  await first.see('Take the Ball Key');
});

test('where storage is refused, the game says so and can still be played', async (t) => {
  const context = await profile(t);
  await context.addInitScript(() => {
    const get = () => {
      throw new DOMException('Access is denied', 'SecurityError');
    };
    for (const name of ['indexedDB', 'localStorage', 'caches']) Object.defineProperty(globalThis, name, { get });
  });
  const player = await Player.visit(context, (await staticHost(t)).url);
  await player.page.getByText('this browser does not let the page store anything').waitFor();
  await player.picture('refused');
  await player.choose('New game');
  await player.see(/^Progress cannot be saved/);
  await player.stepUpToTheTerminal();
});

test('full storage is said plainly, and all is stored once there is room', async (t) => {
  const [{ url }, context] = [await staticHost(t), await profile(t)];
  const page = await context.newPage();
  const browser = await context.newCDPSession(page);
  const allow = (quotaSize) => browser.send('Storage.overrideQuotaForOrigin', { origin: new URL(url).origin, quotaSize });
  await allow(1);
  await page.goto(url);
  const player = new Player(page);
  await player.loaded();
  await player.choose('New game');
  const banner = page.getByText("because the browser's storage is full");
  await banner.waitFor();
  await allow(1e9);
  await banner.waitFor({ state: 'hidden' });
  await player.reload();
  await player.see('Continue');
});

test("every quality draws in the way that it does on a graphics card", async (t) => {
  const context = await profile(t, { viewport: { width: 480, height: 288 } });
  await context.addInitScript(() => {
    const { getParameter } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.getParameter = function (name) {
      const value = getParameter.call(this, name);
      return /swiftshader/i.test(value) ? 'A graphics card' : value;
    };
  });
  const player = await Player.visit(context, (await staticHost(t)).url);
  await player.choose('Settings');
  assert.ok(!(await player.find(/no graphics card/)));
  for (const quality of ['Low', 'Medium', 'High']) {
    await player.choose(quality);
    while (await player.find('Dressing the stone…'));
    await player.frames(5);
    await player.picture(quality);
    await player.loaded();
  }
});
