// The player's files, for src/store/browser/disk.rs. The game reads and writes them in memory, and
// each change is copied to IndexedDB as soon as the frame is over.
//
// There a file is a row of pieces under the keys [path, offset], so that a recording grows without
// being written again.

const DATABASE = 'labyrinth';
const PIECES = 'pieces';

/** Files under this path last only as long as the tab. */
export const PASSING = '/passing';

/** Each path's `{ buffer, size, modified }`. The buffer may have room to spare. */
const files = new Map();
/** For each path, the offset from which the storage differs. */
const unstored = new Map();
/** The paths that could not be stored. They are tried again with every change. */
const failed = new Set();

let database = null;
let host = null;
let cause;
let lastTime = 0;
let storing = Promise.resolve();

export const read = (path) => files.get(path)?.buffer.subarray(0, size(path));
export const size = (path) => files.get(path)?.size;
export const modified = (path) => files.get(path)?.modified;
export const beginning = (start) => [...files.keys()].filter((path) => path.startsWith(start));
export const trouble = () => cause;

export function write(path, bytes) {
  files.delete(path);
  append(path, bytes);
}

export function append(path, bytes) {
  // No two changes have the same time, so that the newest file can always be told.
  lastTime = Math.max(Date.now(), lastTime + 1);
  changed(path, grow(path, bytes, lastTime));
}

export function rename(from, to) {
  files.set(to, files.get(from));
  changed(to, 0);
  remove(from);
}

export function remove(path) {
  if (files.delete(path)) changed(path, 0);
}

/** Gives the offset at which the bytes now stand. */
function grow(path, bytes, time) {
  let { buffer, size: offset } = files.get(path) ?? { buffer: new Uint8Array(), size: 0 };
  if (offset + bytes.length > buffer.length) {
    const larger = new Uint8Array(2 * offset + bytes.length);
    larger.set(buffer);
    buffer = larger;
  }
  buffer.set(bytes, offset);
  files.set(path, { buffer, size: offset + bytes.length, modified: time });
  return offset;
}

function changed(path, offset) {
  if (path.startsWith(`${PASSING}/`)) return;
  if (unstored.size === 0) queueMicrotask(flush);
  unstored.set(path, Math.min(offset, unstored.get(path) ?? offset));
}

function setCause(now) {
  if (now !== cause) host.onTrouble((cause = now));
}

/** Starts to store every change, and gives a promise of that having ended, well or not. */
export function flush() {
  if (database && host.mayWrite() && unstored.size > 0) {
    const changes = [...new Map([...unstored, ...[...failed].map((path) => [path, 0])])];
    // A recording that does not fit must not keep out a save that would.
    const isRecording = ([path]) => path.endsWith('.labrec');
    const groups = [changes.filter((change) => !isRecording(change)), changes.filter(isRecording)];
    storing = Promise.all([storing, ...groups.filter((group) => group.length > 0).map(store)]).then(() => {});
  }
  unstored.clear();
  return storing;
}

/** Stores all of the changes or none. */
async function store(changes) {
  try {
    const transaction = database.transaction(PIECES, 'readwrite');
    const pieces = transaction.objectStore(PIECES);
    for (const [path, offset] of changes) {
      if (offset === 0) pieces.delete(IDBKeyRange.bound([path, 0], [path, Infinity]));
      if (files.has(path)) pieces.put({ bytes: read(path).slice(offset), modified: modified(path) }, [path, offset]);
    }
    // Asked for now, it goes through even if the tab is closing.
    transaction.commit();
    await finished(transaction);
    for (const [path, offset] of changes) if (offset === 0) failed.delete(path);
    if (failed.size === 0) setCause(undefined);
  } catch (error) {
    for (const [path] of changes) failed.add(path);
    const isFull = error?.name === 'QuotaExceededError';
    setCause(isFull ? "the browser's storage is full" : `the browser's storage has failed (${error?.name})`);
  }
}

function finished(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(PIECES);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Reads all that is stored. Nothing is stored unless `mayWrite()`, and `onTrouble` hears why changes
 * do not last, or nothing once they do again.
 */
export async function load({ mayWrite, onTrouble }) {
  host = { mayWrite, onTrouble };
  try {
    const opened = await openDatabase();
    const transaction = opened.transaction(PIECES);
    const [keys, pieces] = [transaction.objectStore(PIECES).getAllKeys(), transaction.objectStore(PIECES).getAll()];
    await finished(transaction);
    keys.result.forEach(([path, offset], index) => {
      // After a piece that was not stored, the rest is of no use.
      if (offset === (size(path) ?? 0)) grow(path, pieces.result[index].bytes, pieces.result[index].modified);
      // It is stored again in one piece, which is quicker to read next time.
      if (offset > 0) changed(path, 0);
    });
    database = opened;
  } catch (error) {
    console.warn(error);
    setCause('this browser does not let the page store anything');
  }
}
