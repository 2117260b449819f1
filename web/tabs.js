// Only one tab has the player's files at a time, so that none can write over another's progress.
// A new tab asks the one that has them to save and stop, and then writes its own name as the holder.

const KEY = 'labyrinth-holder';

/** A tab that has crashed or is frozen does not answer. It saved when it was hidden. */
const PATIENCE_MS = 3000;

const me = crypto.getRandomValues(new Uint32Array(4)).join('-');

/** Where storage is refused there are no files to share, and every tab holds its own. */
function holder() {
  try {
    return JSON.parse(localStorage.getItem(KEY));
  } catch {
    return null;
  }
}

function sign(isOpen) {
  try {
    localStorage.setItem(KEY, JSON.stringify({ name: me, isOpen }));
  } catch (error) {
    console.warn(error);
  }
}

export const holdsTheFiles = () => (holder()?.name ?? me) === me;

export function releaseTheFiles() {
  if (holdsTheFiles()) sign(false);
}

/** `stop` is called when another tab wants the files, and gives a promise of everything being stored. */
export async function claimTheFiles(stop) {
  const channel = new BroadcastChannel(KEY);
  if (holder()?.isOpen) {
    await new Promise((resolve) => {
      channel.onmessage = ({ data }) => data === 'stopped' && resolve();
      channel.postMessage('stop');
      setTimeout(resolve, PATIENCE_MS);
    });
  }
  sign(true);
  channel.onmessage = async ({ data }) => {
    if (data !== 'stop' || !holdsTheFiles()) return;
    await stop();
    releaseTheFiles();
    channel.postMessage('stopped');
  };
  // Two tabs that start together both sign, and the later one wins.
  addEventListener('storage', () => holdsTheFiles() || stop());
}
