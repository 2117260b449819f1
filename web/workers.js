// Runs the game's long jobs in Web Workers, for src/jobs/workers.rs, and wakes a resting game for their news.

/** After a nudge. They serve, in turn, the start of a check, a tooltip, and the editor's copy against a crash. */
const FOLLOW_UPS_MS = [0, 120, 340, 640, 1140];

const running = new Map();

let program = null;
let game = null;
/** One worker is kept between jobs, since starting one takes a moment. */
let idle = null;
let lastJob = 0;
let followUps = [];

export function setUpWorkers(module, exports) {
  [program, game] = [module, exports];
}

export function nudge() {
  followUps.forEach(clearTimeout);
  followUps = FOLLOW_UPS_MS.map((delay) => setTimeout(game.wake, delay));
}

function hire() {
  const worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
  worker.postMessage({ program });
  return worker;
}

export function startWork(entry, work, input) {
  const [job, worker] = [++lastJob, idle ?? hire()];
  idle = null;
  running.set(job, worker);
  const end = (isSound) => {
    if (isSound && !idle && running.delete(job)) idle = worker;
    stopWork(job);
    game.endJob(job);
    nudge();
  };
  worker.onerror = () => end(false);
  worker.onmessage = ({ data }) => {
    if (data === 'done') return end(true);
    game.hearJob(job, data.kind, data.encoded);
    game.wake();
  };
  worker.postMessage({ entry, work, input });
  return job;
}

export function stopWork(job) {
  running.get(job)?.terminate();
  running.delete(job);
}

/** In a worker. */
export function tell(kind, encoded) {
  postMessage({ kind, encoded });
}
