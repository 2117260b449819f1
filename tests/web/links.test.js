import assert from 'node:assert/strict';
import { readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { REPOSITORY, SITE, desktop, freePort, scratch, serve, staticHost } from './host.js';
import { Player, profile, solutionOf } from './player.js';

const MAZE = 'assets/terminals/01-first-turn.ron';

/** Makes a study with a site at `url`, and gives its first player's code and link. */
function prepareStudy(folder, url) {
  desktop(folder, 'study', '--players', '4', '-o', 'study', '--web', SITE, '--url', url);
  return readFileSync(join(folder, 'study/links.csv'), 'utf8').split(/\r?\n/)[1].split(',');
}

test("a shared link races the desktop's ghost, and the desktop proves the ghost that comes back", async (t) => {
  const [{ url }, folder, context] = [await staticHost(t), scratch(t), await profile(t)];
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const solution = solutionOf(MAZE);
  const { link, ghost_s } = desktop(folder, 'share', join(REPOSITORY, MAZE), '--lever', `W2 ${solution}`, '--url', url);
  const player = await Player.visit(context, link);
  await player.see(`To beat ${ghost_s.toFixed(2)} s`);
  await player.reload();
  await player.see(`To beat ${ghost_s.toFixed(2)} s`);
  await player.roll(solution);
  await player.see(/^You beat your friend/);
  await player.picture('race');

  await player.choose('Share');
  const reply = await player.page.evaluate(() => navigator.clipboard.readText());
  assert.ok(reply.startsWith(`${url}#`));
  const proved_s = desktop(folder, 'share', reply).ghost_s;
  await player.see(`${proved_s.toFixed(2)} s`);

  await player.choose('Leave');
  assert.equal(await player.page.evaluate(() => location.href), url);
  await player.page.keyboard.press('Control+v');
  await player.see(`To beat ${proved_s.toFixed(2)} s`);
  await player.frames(1);
  assert.equal(await player.page.evaluate(() => location.href), reply);
});

test('a study goes from its link to the report, across a restart of the server', async (t) => {
  const [folder, port] = [scratch(t), await freePort()];
  const [code, link] = prepareStudy(folder, `http://127.0.0.1:${port}/`);
  const first = await serve(t, join(folder, 'study'), port);
  const context = await profile(t);
  const uploads = [];
  context.on('request', (request) => request.method() === 'PUT' && uploads.push(request));
  const player = await Player.visit(context, link);
  await player.see('Begin');
  await player.frames(10);
  assert.equal(uploads.length, 0, 'something was sent before consent');

  await Promise.all([player.page.waitForResponse((answer) => answer.request().method() === 'PUT' && answer.ok()), player.choose('Begin')]);
  await first.kill();
  await player.stepUpToTheTerminal();
  await player.page.keyboard.press('Escape');
  await player.choose('Title screen');
  await player.see(/cannot be reached/);
  await player.picture('study-offline');

  await serve(t, join(folder, 'study'), port);
  await player.see(/have arrived/);
  const returned = join(folder, 'study/returned', code);
  const [name, ...others] = readdirSync(returned).filter((file) => file.endsWith('.labrec'));
  const stored = await player.page.evaluate(async (path) => {
    const files = await import(new URL('files.js', document.querySelector('script[data-bytes]').src));
    return files.size(path);
  }, `/labyrinth/recordings/${name}`);
  assert.deepEqual([statSync(join(returned, name)).size, others], [stored, []]);
  assert.ok(desktop(folder, 'replay', join(returned, name), '--verify').verified);
  assert.equal(desktop(folder, 'report', 'study/returned', '-o', 'report').runs, 1);
});

test('on a static host, a study ends in one file to download', async (t) => {
  const folder = scratch(t);
  const { url } = await staticHost(t, join(folder, 'study/site'));
  const [code, link] = prepareStudy(folder, url);
  const player = await Player.visit(await profile(t), link);
  await player.choose('Begin');
  await player.stepUpToTheTerminal();
  await player.page.keyboard.press('Escape');
  await player.choose('Title screen');
  const file = await player.download('Download it', folder);
  assert.ok(file.endsWith(`labyrinth-${code}.zip`));
  assert.equal(desktop(folder, 'report', file, '-o', 'report').runs, 1);
});
