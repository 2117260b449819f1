// A Web Worker: another instance of the game's program, which does one job after another.

import start, { doWork } from './labyrinth.js';

let started = null;

onmessage = ({ data }) => {
  if (data.program) {
    started = start({ module_or_path: data.program });
  } else {
    started
      .then(() => doWork(data.entry, data.work, data.input))
      .then(() => postMessage('done'), (error) => reportError(error));
  }
};
