// Fetches and compiles the game. The page unzips it itself, so that it is small on any host, and
// keeps a copy, so that a second visit does not depend on the host's cache headers.

const ADDRESS = new URL('labyrinth.wasm.gz', import.meta.url).href;

const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

/** Each site has a cache of its own. There is none on plain HTTP, or where storage is refused. */
async function openCache() {
  try {
    return await caches.open(`labyrinth ${new URL('..', import.meta.url).pathname}`);
  } catch {
    return null;
  }
}

async function download(totalBytes, showProgress) {
  const response = await fetch(ADDRESS);
  if (!response.ok) throw new Error(`${ADDRESS} gave ${response.status} ${response.statusText}`);
  let bytes = 0;
  const count = new TransformStream({
    transform(chunk, onward) {
      bytes = Math.min(bytes + chunk.length, totalBytes);
      showProgress(`Loading… ${megabytes(bytes)} of ${megabytes(totalBytes)} MB`, bytes / totalBytes);
      onward.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(count)).blob();
}

async function compile(blob) {
  // Some hosts label a .gz file so that the browser has unzipped it already.
  const [first] = new Uint8Array(await blob.slice(0, 1).arrayBuffer());
  const stream = first === 0x1f ? blob.stream().pipeThrough(new DecompressionStream('gzip')) : blob.stream();
  return WebAssembly.compileStreaming(new Response(stream, { headers: { 'Content-Type': 'application/wasm' } }));
}

async function keep(cache, blob) {
  for (const older of await cache.keys()) await cache.delete(older);
  await cache.put(ADDRESS, new Response(blob));
}

export async function fetchProgram(totalBytes, showProgress) {
  const cache = await openCache();
  const kept = await cache?.match(ADDRESS).then((found) => found?.blob()).catch(() => null);
  const blob = kept ?? (await download(totalBytes, showProgress));
  showProgress('Starting…');
  const module = await compile(blob);
  // Without a copy the game runs all the same.
  if (cache && !kept) await keep(cache, blob).catch(console.warn);
  return module;
}
