import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { REPOSITORY, desktop, scratch, staticHost } from './host.js';
import { PHONE, Player, profile, solutionOf } from './player.js';

const FIRST_TERMINAL = 'assets/terminals/01-first-turn.ron';
const FIRST_PUZZLE = 'assets/terminals/book/1-gravity/1-downhill.ron';

const total = (served) => served.reduce((sum, { bytes }) => sum + bytes, 0);

test('a player solves the first terminal, reloads and continues, and the desktop verifies the run', async (t) => {
  const [{ url, served }, folder] = [await staticHost(t), scratch(t)];
  const player = await Player.visit(await profile(t), url);
  await player.picture('title');
  await player.choose('New game');
  await player.stepUpToTheTerminal();
  await player.roll(solutionOf(FIRST_TERMINAL));
  await player.see(/^Remember this/);
  await player.picture('clue');

  served.length = 0;
  await player.reload();
  assert.ok(total(served) < 500_000, `a second visit fetched ${JSON.stringify(served)}`);
  await player.choose('Recordings');
  const recording = await player.download('Download', folder);
  const facts = desktop(folder, 'replay', recording, '--verify');
  assert.deepEqual([facts.verified, facts.complete], [true, true]);
  await player.choose('Back');
  await player.choose('Continue');
  await player.choose('Show the clue');
  await player.see(/^Remember this/);
});

test('the game pauses when it loses the pointer or its tab is hidden, and sounds only in between', async (t) => {
  const context = await profile(t);
  await context.addInitScript(() => {
    globalThis.speakers = [];
    globalThis.AudioContext = class extends AudioContext {
      constructor(...options) {
        super(...options);
        globalThis.speakers.push(this);
      }
    };
  });
  const player = await Player.visit(context, (await staticHost(t)).url);
  const { page } = player;
  const isSounding = (wanted) => globalThis.speakers.some(({ state }) => state === 'running') === wanted;
  assert.equal(await page.evaluate(() => globalThis.speakers.length), 0);

  await page.getByLabel('Full screen').click();
  await page.waitForFunction(() => document.fullscreenElement);
  await page.waitForFunction(isSounding, true);
  await page.evaluate(() => document.exitFullscreen());

  await player.choose('New game');
  await page.waitForFunction(() => document.pointerLockElement);
  await page.evaluate(() => document.exitPointerLock());
  await player.choose('Resume');
  await player.see('Move');

  // A headless tab is never hidden, so it is told that it is. The pause must not wait for a frame.
  const hasPaused = await page.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true });
    document.dispatchEvent(new Event('visibilitychange'));
    return !document.getElementById('full-screen').hidden;
  });
  assert.ok(hasPaused);
  await page.waitForFunction(isSounding, false);
});

test('the puzzle book is played by touch on a phone, and its result is kept', async (t) => {
  const player = await Player.visit(await profile(t, PHONE), (await staticHost(t)).url);
  await player.picture('phone-title');
  await player.choose('Puzzle book');
  await player.picture('phone-book');
  await player.choose('1.1');
  await player.see('Drag anywhere to turn');
  const finger = await player.finger();
  await player.picture('phone-puzzle');
  await player.roll(solutionOf(FIRST_PUZZLE), finger);
  await finger.lift();
  await player.see('Next: 1.2');
  await player.picture('phone-solved');
  await player.reload();
  await player.choose('Puzzle book');
  await player.see(/^(Gold|Silver|Bronze) /);
});

test('workers make a fresh terminal and the endless labyrinth while frames go on', async (t) => {
  const player = await Player.visit(await profile(t), (await staticHost(t)).url);
  await player.choose('Endless');
  await player.choose('Begin');
  await player.see('Move');
  assert.equal(player.page.workers().length, 1);
  await player.page.evaluate(() => document.exitPointerLock());
  await player.choose('Title screen');

  await player.choose('Free play');
  await player.choose(/fresh terminal/i);
  await player.choose('Gentle');
  await player.choose('Make it');
  await player.see(/finding a fair time limit|looking for shortcuts/);
  await player.see('Drop the ball');
});

test('the viewer shows a dropped recording from the desktop', async (t) => {
  const player = await Player.visit(await profile(t), (await staticHost(t)).url);
  await player.drop(['notes.ron', 'Terminal(rings: ']);
  await player.see(/notes\.ron/);
  await player.drop(['run.labrec', readFileSync(join(REPOSITORY, 'tests/content/version-1/quest.labrec'))]);
  await player.see(/0:02 \//);
  await player.picture('viewer');
});

test('the editor checks a picked file in a worker, and gives it back as it was', async (t) => {
  const folder = scratch(t);
  const player = await Player.visit(await profile(t), (await staticHost(t)).url);
  await player.choose('Editor');
  await player.choose('Open a file…');
  const [chooser] = await Promise.all([player.page.waitForEvent('filechooser'), player.choose('From this device…')]);
  await chooser.setFiles(join(REPOSITORY, FIRST_TERMINAL));
  await player.see('01-first-turn.ron');
  await player.see(/Fair/);
  await player.picture('editor');
  await player.choose('File');
  const file = await player.download('Download', folder);
  assert.deepEqual(readFileSync(file), readFileSync(join(REPOSITORY, FIRST_TERMINAL)));
});
