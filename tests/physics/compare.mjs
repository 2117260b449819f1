// node compare.mjs NATIVE WASM: runs both builds of the probe at once, and compares their lines.

import { spawn } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { text } from 'node:stream/consumers';

const [nativePath, wasmPath] = process.argv.slice(2);

const native = spawn(nativePath, { stdio: ['ignore', 'pipe', 'inherit'] });
const nativeEnd = Promise.all([text(native.stdout), new Promise((resolve) => native.on('close', resolve))]);

const inWasm = [];
const say = (start, bytes) => inWasm.push(Buffer.from(instance.exports.memory.buffer, start, bytes).toString());
const { instance } = await WebAssembly.instantiate(await readFile(wasmPath), { host: { say } });
try {
  instance.exports.main(0, 0);
} catch (error) {
  inWasm.push(String(error));
}

const [printed, status] = await nativeEnd;
const natively = printed.trimEnd().split('\n');
let failed = status === 0 ? 0 : 1;
let passed = 0;
for (let line = 0; line < Math.max(natively.length, inWasm.length); line++) {
  if (natively[line] === inWasm[line]) {
    passed++;
  } else {
    failed++;
    console.log(`native:      ${natively[line]}\nWebAssembly: ${inWasm[line]}`);
  }
}
if (status !== 0) console.log(`The native probe failed:\n${natively.slice(-4).join('\n')}`);
const ticks = natively.reduce((sum, line) => sum + Number(line.match(/(\d+) ticks/)?.[1] ?? 0), 0);
console.log(`Compared ${ticks} ticks of play.\nphysics: ${passed} passed, ${failed} failed`);
process.exitCode = failed === 0 ? 0 : 1;
