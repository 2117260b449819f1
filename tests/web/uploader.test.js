// The page's uploader against the real server, through a connection that keeps breaking. It needs no browser.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

// Node would take a file that has no package.json above it for an old kind of script.
const source = fs.readFileSync(new URL("../../web/study.js", import.meta.url));
const { Uploader } = await import(`data:text/javascript;base64,${source.toString("base64")}`);

const program = process.env.LABYRINTH_PROGRAM;
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "labyrinth-uploader-"));
const inside = (...names) => path.join(folder, ...names);
const options = { cwd: folder, env: { LABYRINTH_HOME: inside("home") }, stdio: ["ignore", "pipe", "ignore"] };
const run = (line) => JSON.parse(execFileSync(program, [...line.split(" "), "--json"], options));

let server, code, pass, name, recording, site;

async function start() {
  const process = spawn(program, ["serve", "s", "--port", "0", "--json"], options);
  server = { process, url: JSON.parse(await once(process.stdout, "data")).url };
}

async function kill() {
  server.process.kill("SIGKILL");
  await once(server.process, "exit");
}

/** What goes wrong with each of the next requests. */
let faults = [];

const network = http.createServer(async (request, response) => {
  const fault = faults.shift();
  try {
    const body = Buffer.concat(await request.toArray());
    if (fault === "request lost") return response.destroy();
    if (fault === "login page") return response.end("<p>Welcome to the hotel");
    if (fault === "busy") return response.writeHead(429).end();
    const headers = { authorization: request.headers.authorization };
    const answer = await fetch(new URL(request.url, server.url), { method: "PUT", headers, body });
    if (fault === "answer lost") return response.destroy();
    response.writeHead(answer.status).end(await answer.text());
  } catch {
    response.writeHead(502).end();
  }
});

async function until(uploader, delivery) {
  for (let tries = 0; uploader.delivery !== delivery; tries++) {
    assert.ok(tries < 3000, `it is ${uploader.delivery}, and never ${delivery}`);
    uploader.hurry();
    await sleep(20);
  }
}

const stored = (file = name) => fs.readFileSync(inside("s/returned", code, file));
const forget = () => fs.rmSync(inside("s/returned"), { recursive: true, force: true });

before(async () => {
  fs.mkdirSync(inside("web"));
  fs.writeFileSync(inside("web/index.html"), "");
  fs.mkdirSync(inside("s"));
  fs.copyFileSync(new URL("../samples/study-v1.ron", import.meta.url), inside("s/study.ron"));
  [code] = run("study --web web -o s").codes;
  [, pass] = /#study=(.*)/.exec(fs.readFileSync(inside("s/links.csv"), "utf8"));
  run(`autoplay s/study.ron --study ${code} --record bot.labrec`);
  [name, recording] = [`${run("replay bot.labrec").run}-1.labrec`, new Uint8Array(fs.readFileSync(inside("bot.labrec")))];
  await start();
  await once(network.listen(0, "127.0.0.1"), "listening");
  site = `http://127.0.0.1:${network.address().port}/`;
});

after(async () => {
  await kill();
  network.close();
  network.closeAllConnections();
  fs.rmSync(folder, { recursive: true });
});

const share = (tenths) => recording.subarray(0, Math.floor((recording.length * tenths) / 10));

test("nothing is lost over broken connections, a killed server and a reloaded page", async () => {
  const uploader = new Uploader(site, pass);
  for (const [index, fault] of ["answer lost", "request lost", "login page", "busy"].entries()) {
    faults = [fault, fault];
    uploader.offer(name, share(index + 1));
    await until(uploader, "sent");
    assert.ok(stored().equals(share(index + 1)), fault);
  }
  await kill();
  uploader.offer(name, share(6));
  await until(uploader, "offline");
  await start();
  await until(uploader, "sent");
  assert.ok(stored().equals(share(6)));

  const reloaded = new Uploader(site, pass);
  reloaded.offer(name, recording);
  await until(reloaded, "sent");
  assert.ok(stored().equals(recording));
  assert.equal(run("replay --verify " + path.join("s/returned", code, name)).verified, true);
  assert.equal(run("report s/returned -o report").runs, 1);
});

test("a server that has lost what it had is sent it again", async () => {
  forget();
  const uploader = new Uploader(site, pass);
  uploader.offer(name, share(5));
  await until(uploader, "sent");
  forget();
  uploader.offer(name, recording);
  await until(uploader, "sent");
  assert.ok(stored().equals(recording));
});

test("other bytes under a name that is taken are kept beside the first", async () => {
  forget();
  const other = share(5).map((byte, at, all) => (at === all.length - 1 ? byte ^ 1 : byte));
  for (const bytes of [other, recording]) {
    const uploader = new Uploader(site, pass);
    uploader.offer(name, bytes);
    await until(uploader, "sent");
  }
  assert.ok(stored().equals(other) && stored(name.replace("-1.", "-1001.")).equals(recording));
});

test("a refusal is told apart from a broken connection, and holds up no other recording", async () => {
  forget();
  const uploader = new Uploader(site, pass);
  const second = name.replace("-1.", "-2.");
  uploader.offer(second, recording.subarray(0, 20));
  uploader.offer(name, recording);
  await until(uploader, "refused");
  uploader.offer(second, share(5));
  await until(uploader, "sent");
  assert.ok(stored().equals(recording) && stored(second).equals(share(5)));
});
