// Starts the game: checks the browser, fetches the program and the player's files, and ties them to the page.

import { showBanner, showProgress, showStop } from './cover.js';
import * as files from './files.js';
import { drawNow, takeOverFrames } from './frames.js';
import * as game from './labyrinth.js';
import { followDrops } from './opening.js';
import * as page from './page.js';
import { fetchProgram } from './program.js';
import { joinStudy } from './study.js';
import { claimTheFiles, holdsTheFiles, releaseTheFiles } from './tabs.js';
import { setUpWorkers } from './workers.js';

/** A function that gives a vector of zeroes, which only a browser with WebAssembly's SIMD accepts. */
const SIMD_SAMPLE = '0061736d010000000105016000017b030201000a080106004100fd0f0b';

function whatIsMissing() {
  const sample = Uint8Array.from(SIMD_SAMPLE.match(/../g), (byte) => parseInt(byte, 16));
  if (!globalThis.WebAssembly?.validate(sample)) {
    return 'This browser is too old for the game. Try a current Firefox, Chrome, Edge or Safari.';
  }
  if (!page.hasWebGl()) {
    return 'The game needs WebGL 2, which this browser does not offer. Switch on its graphics acceleration, or try another browser.';
  }
  return null;
}

let isClosed = false;

/** Has the game save and close its recording, and gives a promise of that having been stored. */
function closeGame() {
  if (!isClosed) {
    isClosed = true;
    // The engine drops everything when it hears this, and a run saves itself when it is dropped.
    dispatchEvent(new PageTransitionEvent('pagehide'));
    page.fallSilent();
  }
  return files.flush();
}

function followTheTab() {
  document.addEventListener('visibilitychange', () => {
    if (document.hidden && !isClosed) {
      page.tell('pause');
      drawNow();
      files.flush();
    }
  });
  addEventListener('pagehide', (event) => {
    if (event.isTrusted) {
      event.stopImmediatePropagation();
      closeGame();
      releaseTheFiles();
    }
  });
  // The Back button may bring the page out of a cache, with its game closed.
  addEventListener('pageshow', (event) => event.persisted && location.reload());
}

function followTheAddress() {
  const open = () => {
    if (!/^#lab/i.test(location.hash)) return;
    page.tell({ address: location.href });
    // The game may refuse it.
    page.showAddress();
  };
  addEventListener('hashchange', () => (location.hash.startsWith('#study=') ? location.reload() : open()));
  open();
}

async function openFiles() {
  await claimTheFiles(() => {
    showStop('The game has moved to another tab, with all your progress.', 'Play here');
    return closeGame();
  });
  await files.load({
    mayWrite: holdsTheFiles,
    onTrouble: (cause) => showBanner(cause && `Your progress will be lost when you close this tab, because ${cause}.`),
  });
}

async function start() {
  const missing = whatIsMissing();
  if (missing) return showStop(missing);
  followTheTab();
  const bytes = Number(document.querySelector('script[data-bytes]').dataset.bytes);
  const refuse = (error) => showStop(error.message, 'Try again') ?? Promise.reject(error);
  const [module, study] = await Promise.all([fetchProgram(bytes, showProgress), joinStudy().catch(refuse), openFiles()]);
  await game.default({ module_or_path: module });
  if (isClosed) return;
  takeOverFrames();
  setUpWorkers(module, game);
  page.setUp(game.wake);
  followDrops(page.tell);
  if (location.hash === '#empty-canvas') {
    page.showState('{"title": "Empty canvas", "code": null}');
    return game.showEmptyCanvas();
  }
  followTheAddress();
  game.play(study);
}

start().catch((error) => {
  console.error(error);
  showStop('The game could not be started.', 'Try again', error.message);
});
