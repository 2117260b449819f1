// Files that the player picks or drops. They are put among the game's files, and the game is told the
// path of the one to open. With several, that is the campaign, and the others are its parts.

import * as files from './files.js';

const MAX_FILES = 1000;
const MAX_MEGABYTES = 256;

/** Typed files are kept for the editor. Recordings and all else are held only until the tab is closed. */
const KEPT_FOLDER = '/files';
const isTyped = ({ name, bytes }) => /\.(ron|txt|json)$/i.test(name) && bytes.length <= 4 << 20;

let tell = null;

export function followDrops(tellTheGame) {
  tell = tellTheGame;
  const sign = document.getElementById('drop-here');
  addEventListener('dragover', (event) => {
    event.preventDefault();
    sign.hidden = false;
  });
  addEventListener('dragleave', (event) => event.relatedTarget || (sign.hidden = true));
  addEventListener('drop', (event) => {
    event.preventDefault();
    sign.hidden = true;
    const items = [...event.dataTransfer.items].filter((item) => item.kind === 'file');
    // A shared link can be dragged in as well as a file.
    if (items.length === 0) return tell({ address: event.dataTransfer.getData('text') });
    open(gather(items.map((item) => item.webkitGetAsEntry() ?? item.getAsFile())));
  });
}

export function pickFiles(folder) {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true, webkitdirectory: folder });
  input.onchange = () => open([...input.files].map((file) => ({ name: file.webkitRelativePath || file.name, file })));
  input.click();
}

async function* gather(entries) {
  for (const entry of entries) {
    if (entry instanceof File) {
      yield { name: entry.name, file: entry };
    } else if (entry.isFile) {
      yield { name: entry.fullPath.slice(1), file: await new Promise((...ends) => entry.file(...ends)) };
    } else if (!entry.name.startsWith('.')) {
      const reader = entry.createReader();
      const more = () => new Promise((...ends) => reader.readEntries(...ends));
      for (let some = await more(); some.length > 0; some = await more()) yield* gather(some);
    }
  }
}

async function readAll(found) {
  const all = [];
  let bytes = 0;
  for await (const { name, file } of found) {
    bytes += file.size;
    if (all.length === MAX_FILES || bytes > MAX_MEGABYTES << 20) {
      throw new Error(`it passes the limit of ${MAX_FILES} files or ${MAX_MEGABYTES} MiB`);
    }
    all.push({ name, bytes: new Uint8Array(await file.arrayBuffer()) });
  }
  if (all.length === 0) throw new Error('it holds no file');
  return all;
}

/** Leaving out the zero bytes lets this read UTF-16 too. */
function isCampaign({ bytes }) {
  const text = new TextDecoder().decode(bytes.filter((byte) => byte !== 0));
  return /\bareas\s*:/.test(text.replace(/\/\/.*/g, ''));
}

/** A folder in which none of them would replace a different file of the player's. */
function placeFor(all) {
  const fits = (folder) => all.every(({ name, bytes }) => {
    const there = files.read(`${folder}/${name}`);
    return !there || (there.length === bytes.length && there.every((byte, at) => byte === bytes[at]));
  });
  const home = all.every(isTyped) ? KEPT_FOLDER : files.PASSING;
  let folder = home;
  for (let copy = 2; !fits(folder); copy++) folder = `${home}/copy ${copy}`;
  return folder;
}

async function open(found) {
  try {
    const read = await readAll(found);
    const typed = read.filter(isTyped);
    const all = typed.length > 0 ? typed : read.slice(0, 1);
    const depth = ({ name }) => name.split('/').length;
    all.sort((a, b) => depth(a) - depth(b));
    const folder = placeFor(all);
    for (const { name, bytes } of all) files.write(`${folder}/${name}`, bytes);
    tell({ file: `${folder}/${(typed.find(isCampaign) ?? all[0]).name}` });
  } catch (error) {
    tell({ warning: `That cannot be opened: ${error.message}.` });
  }
}
