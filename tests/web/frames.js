// node frames.js: times the game's frames against an empty Bevy canvas's, in one browser and one run.
// It suits a software renderer only: with a GPU, both would just wait for the display.

import { staticHost } from './host.js';
import { Player, profile } from './player.js';

const FRAMES = 21;
const WARM_UP_FRAMES = 5;

const endings = [];
const run = { after: (ending) => endings.push(ending) };

/** The median time from one frame to the next, with the drawing of each waited for. */
async function frameMs({ page }, name) {
  const ms = await page.evaluate(async ([count, warmUp]) => {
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
  console.log(`${name}: ${ms.toFixed(1)} ms`);
  return ms;
}

const { url } = await staticHost(run);
const context = await profile(run, { viewport: { width: 960, height: 540 } });

async function emptyMs() {
  const empty = await Player.visit(context, `${url}#empty-canvas`);
  await empty.page.waitForFunction(() => document.getElementById('game').width === 960);
  const ms = await frameMs(empty, 'empty canvas');
  await empty.page.close();
  // The engine's default camera complains of a table that the game has no use for and leaves out.
  context.faults = context.faults.filter((fault) => !fault.includes('tonemapping_luts'));
  return ms;
}

const before = await emptyMs();
const player = await Player.visit(context, url);
await player.choose('New game');
await player.see('Move');
const court = await frameMs(player, 'first court');
await player.stepUpToTheTerminal();
await player.page.keyboard.press('e');
const terminal = await frameMs(player, 'first terminal');
await player.page.close();
const empty = Math.min(before, await emptyMs());

console.log(`The slower scene costs ${(Math.max(court, terminal) / empty).toFixed(2)} times the empty canvas.`);
for (const ending of endings) await ending();
