// What the game asks of the page (src/page.rs), and the news that the page has for it (src/browser/news.rs).
// Workers import this too, so nothing here touches the page until it is called.

import { showStop, uncover } from './cover.js';

export { pickFiles } from './opening.js';

const element = (id) => document.getElementById(id);

const news = [];
let wake = () => {};
let state = { code: null };

export function setUp(wakeTheGame) {
  wake = wakeTheGame;
  followKeys();
  followPointerLock();
  followFullScreen();
  addEventListener('beforeunload', (event) => state.unsaved && event.preventDefault());
  element('game').addEventListener('webglcontextlost', () => {
    tell('pause');
    showStop('The browser has taken the graphics away from the game.', 'Start again');
  });
  globalThis.labyrinth = { words };
}

export function tell(item) {
  news.push(item);
  wake();
}

export function takeNews() {
  if (news.length === 0) return undefined;
  return JSON.stringify(news.splice(0));
}

export function showState(json) {
  const before = state;
  state = JSON.parse(json);
  if (state.code !== before.code) showAddress();
  document.title = state.title;
  element('full-screen').hidden = !state.menu || !document.fullscreenEnabled || isFullScreen();
  if (!state.loading) uncover();
}

/** A friend's puzzle is in the address only while it is played, so that a reload finds it then and not later. */
export function showAddress() {
  history.replaceState(null, '', state.code ? `${site()}#${state.code}` : site());
}

export function showCrash(cause) {
  console.error(cause);
  if (!globalThis.document) return;
  showStop('The game has broken down. What it had saved is safe.', 'Start again', cause);
  fallSilent();
}

export function showQuit() {
  showStop('The game has closed. You can close this tab.', 'Start again');
  fallSilent();
}

export const site = () => location.href.split('#')[0];
export const isHandheld = () => matchMedia('(pointer: coarse)').matches;

// Graphics

let renderer;

function nameOfRenderer() {
  if (renderer === undefined) {
    const gl = document.createElement('canvas').getContext('webgl2');
    const name = gl?.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl?.RENDERER;
    renderer = gl && String(gl.getParameter(name));
  }
  return renderer;
}

export const hasWebGl = () => nameOfRenderer() !== null;
export const isSoftware = () => /swiftshader|llvmpipe|software|basic render/i.test(nameOfRenderer());

// Keys and the clipboard

/** The engine stops the browser from acting on any key. These it must not see. */
function isTheBrowsers({ key, ctrlKey, metaKey, altKey }) {
  if (key === 'F5') return !state.editing;
  return key === 'F11' || key === 'F12' || ((ctrlKey || metaKey) && !altKey && /^([cxvrl0+=-]|Tab)$/i.test(key));
}

function followKeys() {
  addEventListener('keydown', (event) => isTheBrowsers(event) && event.stopPropagation(), { capture: true });
  // Text on the cover is copied as in any page.
  document.addEventListener('copy', () => element('cover').hidden && tell('copy'));
  document.addEventListener('cut', () => tell('cut'));
  document.addEventListener('paste', (event) => {
    event.preventDefault();
    tell({ paste: event.clipboardData.getData('text') });
  });
}

export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page on plain HTTP has no clipboard, and a browser may refuse it.
    prompt('Copy this:', text);
  }
}

export function download(name, bytes) {
  const link = Object.assign(document.createElement('a'), { download: name, href: URL.createObjectURL(new Blob([bytes])) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// The pointer

let wantsPointer = false;
/** The game has let the pointer go, so losing it is no reason to pause. */
let isLettingGo = false;

export function holdPointer(wanted) {
  if (wanted === wantsPointer) return;
  wantsPointer = wanted;
  if (wanted) return takePointer();
  element('take-pointer').hidden = true;
  letPointerGo();
}

function takePointer() {
  // A refusal also comes as an event.
  element('game').requestPointerLock?.()?.catch(() => {});
}

function letPointerGo() {
  isLettingGo = document.pointerLockElement !== null;
  if (isLettingGo) document.exitPointerLock?.();
}

function followPointerLock() {
  const button = element('take-pointer');
  document.addEventListener('pointerlockerror', () => (button.hidden = !wantsPointer));
  document.addEventListener('pointerlockchange', () => {
    button.hidden = true;
    if (document.pointerLockElement) {
      if (!wantsPointer) letPointerGo();
    } else if (wantsPointer && !isLettingGo) {
      tell('pause');
    }
    isLettingGo &&= document.pointerLockElement !== null;
  });
  onClickBesideTheGame(button, takePointer);
}

/** The keyboard stays with the game, which would pause if it lost it. */
function onClickBesideTheGame(button, act) {
  button.addEventListener('mousedown', (event) => event.preventDefault());
  button.addEventListener('click', act);
}

// Full screen

export const isFullScreen = () => Boolean(document.fullscreenElement);

export function setFullScreen(full) {
  const change = full ? document.documentElement.requestFullscreen?.() : document.exitFullscreen();
  (change ?? Promise.reject()).catch(() => tell({ warning: 'This browser does not let the game go full screen.' }));
}

function followFullScreen() {
  onClickBesideTheGame(element('full-screen'), () => setFullScreen(true));
  document.addEventListener('fullscreenchange', () => {
    showState(JSON.stringify(state));
    wake();
  });
}

// Sound

let switchSound = () => {};
let isSounding = false;

function sound(on) {
  if (on !== isSounding) switchSound((isSounding = on));
}

export function followSound(onSwitch) {
  switchSound = onSwitch;
  const update = () => sound(!document.hidden && navigator.userActivation?.hasBeenActive !== false);
  for (const name of ['pointerup', 'keyup', 'visibilitychange']) document.addEventListener(name, update, { capture: true });
}

export function fallSilent() {
  // The game may be in the middle of a frame.
  queueMicrotask(() => {
    sound(false);
    switchSound = () => {};
  });
}

// The words on the screen, for scripts

const readers = [];

function words() {
  return new Promise((resolve) => {
    readers.push(resolve);
    wake();
  });
}

export const wantsWords = () => readers.length > 0;

export function tellWords(json) {
  for (const resolve of readers.splice(0)) resolve(JSON.parse(json));
}
