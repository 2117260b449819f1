// node frames.js: times the game's frames against an empty Bevy canvas's, in one browser and one run.

import { staticHost } from './host.js';
import { Player, profile } from './player.js';

const FRAMES = 60;
const WARM_UP_FRAMES = 15;

const endings = [];
const run = { after: (ending) => endings.push(ending) };

/** The median time from one frame to the next, with the drawing of each waited for. */
function frameMs({ page }) {
  return page.evaluate(async ([count, warmUp]) => {
    const gl = document.getElementById('game').getContext('webgl2');
    const times = [];
    for (let frame = 0; frame <= warmUp + count; frame++) {
      await new Promise(requestAnimationFrame);
      gl.getError();
      times.push(performance.now());
    }
    const lengths = times.slice(warmUp + 1).map((time, index) => time - times[warmUp + index]);
    return lengths.sort((a, b) => a - b)[count >> 1];
  }, [FRAMES, WARM_UP_FRAMES]);
}

const { url } = await staticHost(run);
const context = await profile(run, { viewport: { width: 960, height: 540 } }, ['--disable-frame-rate-limit', '--disable-gpu-vsync']);

async function emptyMs() {
  const empty = await Player.visit(context, `${url}#empty-canvas`);
  await empty.page.waitForFunction(() => document.getElementById('game').width === 960);
  return frameMs(empty).finally(() => empty.page.close());
}

const before = await emptyMs();
const player = await Player.visit(context, url);
const scenes = { title: await frameMs(player) };
await player.choose('New game');
await player.see('Move');
scenes.court = await frameMs(player);
await player.stepUpToTheTerminal();
await player.page.keyboard.press('e');
scenes.terminal = await frameMs(player);
await player.page.close();
const empty = Math.min(before, await emptyMs());

console.log(`empty canvas: ${empty.toFixed(1)} ms`);
for (const [name, ms] of Object.entries(scenes)) console.log(`${name}: ${ms.toFixed(1)} ms, ${(ms / empty).toFixed(2)} times that`);
for (const ending of endings) await ending();
