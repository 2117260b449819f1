// The game does everything in its frames, and a hidden tab gets none. This lets the page give it
// one more, in which it can pause and save.

const waiting = new Map();

export function takeOverFrames() {
  const [request, cancel] = [requestAnimationFrame, cancelAnimationFrame];
  globalThis.requestAnimationFrame = (draw) => {
    const id = request((time) => waiting.delete(id) && draw(time));
    waiting.set(id, draw);
    return id;
  };
  globalThis.cancelAnimationFrame = (id) => {
    waiting.delete(id);
    cancel(id);
  };
}

export function drawNow() {
  for (const [id, draw] of [...waiting]) {
    cancelAnimationFrame(id);
    draw(performance.now());
  }
}
