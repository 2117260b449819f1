// Fetches and compiles the game. The page unpacks it itself, so that it is small on any host, and
// keeps the result, so that a second visit does not depend on the host's cache headers.

const ADDRESS = new URL('labyrinth.wasm.lzma', import.meta.url).href;

const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

/** Each site has a cache of its own. There is none on plain HTTP, or where storage is refused. */
async function openCache() {
  try {
    return await caches.open(`labyrinth ${new URL('..', import.meta.url).pathname}`);
  } catch {
    return null;
  }
}

async function get(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} gave ${response.status} ${response.statusText}`);
  return response;
}

async function download(totalBytes, showProgress) {
  const response = await get(ADDRESS);
  let bytes = 0;
  const count = new TransformStream({
    transform(chunk, onward) {
      bytes = Math.min(bytes + chunk.length, totalBytes);
      showProgress(`Loading… ${megabytes(bytes)} of ${megabytes(totalBytes)} MB`, bytes / totalBytes);
      onward.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(count)).arrayBuffer();
}

/** The decoder is in scripts/packing/unpack. */
async function unpack(packed) {
  const pieces = [];
  let left = new Uint8Array(packed);
  const memory = (start, bytes) => new Uint8Array(instance.exports.memory.buffer, start, bytes);
  const page = {
    give(start, room) {
      const piece = left.subarray(0, room);
      memory(start, room).set(piece);
      left = left.subarray(room);
      return piece.length;
    },
    take: (start, bytes) => pieces.push(memory(start, bytes).slice()),
  };
  const decoder = await get(new URL('unpack.wasm', import.meta.url));
  const { instance } = await WebAssembly.instantiate(await decoder.arrayBuffer(), { page });
  if (!instance.exports.unpack()) throw new Error('The download is damaged.');
  return new Blob(pieces);
}

async function keep(cache, blob) {
  for (const older of await cache.keys()) await cache.delete(older);
  await cache.put(ADDRESS, new Response(blob));
}

export async function fetchProgram(totalBytes, showProgress) {
  const cache = await openCache();
  const kept = await cache?.match(ADDRESS).then((found) => found?.blob()).catch(() => null);
  const packed = kept ? null : await download(totalBytes, showProgress);
  showProgress('Starting…');
  const program = kept ?? (await unpack(packed));
  const module = await WebAssembly.compileStreaming(new Response(program, { headers: { 'Content-Type': 'application/wasm' } }));
  // Without a copy the game runs all the same.
  if (cache && !kept) await keep(cache, program).catch(console.warn);
  return module;
}
