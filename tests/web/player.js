// Plays the game in Chromium with real keys, clicks and touches, and reads the words on its canvas.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { chromium } from 'playwright-core';

import { REPOSITORY } from './host.js';

/** Small, because a machine with no GPU pays for every pixel. */
const DESK = { viewport: { width: 720, height: 432 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

const PATIENCE_MS = Number(process.env.LABYRINTH_PATIENCE_S ?? 240) * 1000;

/** From the Ball Key's insertion to the ball's drop, as in terminals/src/mechanism. */
const DROP_S = 1.05;

/** The game counts no frame as longer than this. */
const LONGEST_FRAME_S = 0.25;

export async function launch(test, flags = []) {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium']).toString().trim(),
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', ...flags],
  });
  test.after(() => browser.close());
  return browser;
}

/** A browser profile of its own, in which any error or any request to another host fails the test. */
export async function profile(test, device = DESK, flags = []) {
  const context = await (await launch(test, flags)).newContext(device);
  context.setDefaultTimeout(PATIENCE_MS);
  await context.addInitScript(installClock);
  context.faults = [];
  context.on('weberror', (error) => context.faults.push(error.error().stack));
  context.on('console', (line) => /panicked|ERROR/.test(line.text()) && context.faults.push(line.text()));
  context.on('request', (request) => {
    if (!/^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url())) context.faults.push(`fetched ${request.url()}`);
  });
  test.after(() => assert.deepEqual(context.faults, []));
  return context;
}

/** In the page. The game's clock can be stopped and moved on, so that a slow machine plays as a quick one. */
function installClock() {
  const real = performance.now.bind(performance);
  let [ahead, stoppedAt] = [0, null];
  performance.now = () => stoppedAt ?? real() + ahead;
  globalThis.clock = {
    stop: () => (stoppedAt = performance.now()),
    pass: (ms) => (stoppedAt += ms),
    start: () => ([ahead, stoppedAt] = [stoppedAt - real(), null]),
  };
}

export const solutionOf = (file) => readFileSync(join(REPOSITORY, file), 'utf8').match(/solution: "(.*)"/)[1];

export class Player {
  static async visit(context, url) {
    const player = new Player(await context.newPage());
    await player.page.goto(url);
    await player.loaded();
    return player;
  }

  constructor(page) {
    this.page = page;
  }

  async loaded() {
    await this.page.locator('#cover[hidden], #cover button:not([hidden])').waitFor({ state: 'attached' });
    assert.ok(await this.page.locator('#cover').isHidden(), await this.page.locator('#cover').innerText());
  }

  async reload() {
    await this.page.reload();
    await this.loaded();
  }

  /** Each `{ text, x, y }` of the next frame. A game that has crashed draws none. */
  async words() {
    const words = await this.page.evaluate(
      (ms) => Promise.race([globalThis.labyrinth.words(), new Promise((giveUp) => setTimeout(giveUp, ms))]),
      PATIENCE_MS,
    );
    return words ?? assert.fail(`no frame was drawn: ${this.page.context().faults}`);
  }

  async frames(count) {
    for (let frame = 0; frame < count; frame++) await this.words();
  }

  async find(wanted) {
    const matches = ({ text }) => (wanted.test ? wanted.test(text) : text === wanted);
    return (await this.words()).findLast(matches);
  }

  /** Waits for a text, or for one that matches. */
  async see(wanted) {
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; ) {
      const found = await this.find(wanted);
      if (found) return found;
      assert.deepEqual(this.page.context().faults, []);
    }
    assert.fail(`${wanted} is not among: ${(await this.words()).map(({ text }) => text).join(' | ')}`);
  }

  /** Clicks or taps on a text, once its board has settled. */
  async choose(wanted) {
    await this.see(wanted);
    await this.frames(1);
    const { x, y } = await this.see(wanted);
    const byTouch = await this.page.evaluate(() => navigator.maxTouchPoints > 0);
    // Otherwise a slow frame between the press and the release would make it a long press.
    await this.withClockStopped(async () => {
      await (byTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
      await this.frames(3);
    });
  }

  /** Gives the path of the file that choosing `wanted` downloads. */
  async download(wanted, folder) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.choose(wanted)]);
    const path = join(folder, download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  /** Drops files on the page. Each is `[name, bytes]`. */
  async drop(...files) {
    const dataTransfer = await this.page.evaluateHandle((all) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of all) transfer.items.add(new File([Uint8Array.from(bytes)], name));
      return transfer;
    }, files.map(([name, bytes]) => [name, [...Buffer.from(bytes)]]));
    await this.page.dispatchEvent('#game', 'drop', { dataTransfer });
  }

  /** While the clock is stopped: lets exactly this much time pass. */
  async pass(seconds) {
    await this.page.evaluate(async ([total, longest]) => {
      const { labyrinth, clock } = globalThis;
      await labyrinth.words();
      for (let left = total; left > 1e-6; left -= longest) {
        clock.pass(1000 * Math.min(left, longest));
        await labyrinth.words();
      }
      // The engine reads the clock at the end of one frame, for the next.
      await labyrinth.words();
    }, [seconds, LONGEST_FRAME_S]);
  }

  async withClockStopped(play) {
    await this.page.evaluate(() => globalThis.clock.stop());
    await this.frames(1);
    await play();
    await this.page.evaluate(() => globalThis.clock.start());
  }

  /** Drops the ball and plays a lever script. `hand` has `drop()` and `lever(letter)`. */
  async roll(script, hand = this.keys()) {
    await this.withClockStopped(async () => {
      await hand.drop();
      await this.pass(DROP_S);
      for (const word of [...script.split(' '), 'W0.5']) {
        await hand.lever(word[0]);
        await this.pass(Number(word.slice(1)));
      }
    });
  }

  keys() {
    const { keyboard } = this.page;
    return {
      drop: () => keyboard.press('e'),
      async lever(letter) {
        await (letter === 'L' ? keyboard.down('a') : keyboard.up('a'));
        await (letter === 'R' ? keyboard.down('d') : keyboard.up('d'));
      },
    };
  }

  /** One finger, which stays on the glass. */
  async finger() {
    const browser = await this.page.context().newCDPSession(this.page);
    const { width, height } = this.page.viewportSize();
    const touch = (type, aside) => {
      const touchPoints = [{ x: width / 2 + aside, y: height * 0.7 }];
      return browser.send('Input.dispatchTouchEvent', { type, touchPoints });
    };
    return {
      drop: () => touch('touchStart', 0),
      lever: (letter) => touch('touchMove', { L: -100, R: 100, W: 0 }[letter]),
      lift: () => browser.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] }),
    };
  }

  /** From where a run starts, with its first terminal straight ahead. */
  async stepUpToTheTerminal() {
    await this.see('Move');
    await this.withClockStopped(async () => {
      await this.page.keyboard.down('w');
      for (let steps = 0; !(await this.find('Step up to the terminal')); steps++) {
        assert.ok(steps < 60, 'the terminal is not straight ahead');
        await this.pass(0.25);
      }
      await this.page.keyboard.up('w');
      await this.page.keyboard.press('e');
      await this.pass(2);
    });
    await this.see('Insert the Ball Key');
  }

  /** Keeps a picture, if LABYRINTH_PICTURES names a folder for them. */
  async picture(name) {
    const folder = process.env.LABYRINTH_PICTURES;
    if (folder) await this.page.screenshot({ path: join(folder, `${name}.png`) });
  }
}
