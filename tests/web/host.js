// What the tests stand on: a plain static host, the desktop program, and folders that go afterwards.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

export const SITE = process.env.LABYRINTH_SITE;
export const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };
const SUB_PATH = '/some/where/';

/** Serves a folder under a sub-path, with no header but the type. `served` lists `{ name, bytes }`. */
export async function staticHost(test, folder = SITE) {
  const served = [];
  const server = createServer((request, response) => {
    const path = new URL(request.url, 'http://host').pathname;
    const name = path.slice(SUB_PATH.length) || 'index.html';
    try {
      if (!path.startsWith(SUB_PATH)) throw new Error('outside the site');
      const body = readFileSync(join(folder, name));
      served.push({ name, bytes: body.length });
      response.setHeader('Content-Type', TYPES[extname(name)] ?? 'application/octet-stream').end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  test.after(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}${SUB_PATH}`, served };
}

export function scratch(test) {
  const folder = mkdtempSync(join(tmpdir(), 'labyrinth-web-'));
  test.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs a command of the desktop program with `folder` as its home, and gives its JSON. It must succeed. */
export function desktop(folder, ...words) {
  const options = { cwd: folder, env: { ...process.env, LABYRINTH_HOME: folder }, encoding: 'utf8' };
  return JSON.parse(execFileSync(process.env.LABYRINTH_PROGRAM, ['--json', ...words], options));
}

/** Starts `labyrinth serve`, and gives its address and a way to kill it. */
export async function serve(test, folder, port) {
  const words = ['serve', folder, '--port', String(port), '--json'];
  const server = spawn(process.env.LABYRINTH_PROGRAM, words, { stdio: ['ignore', 'pipe', 'ignore'] });
  const ended = once(server, 'exit');
  const kill = () => (server.kill('SIGKILL'), ended);
  test.after(kill);
  const [line] = await once(createInterface(server.stdout), 'line');
  return { url: JSON.parse(line).url, kill };
}

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}
