// A study by link: finds the player's place in it, and sends their recordings as they grow.
//
// The recordings last in the game's own storage, and the server knows how much it has of each.
// So nothing here has to outlive the page: after a reload the game offers them all again.

/** The server's limit. A recording's first piece must hold its whole header. */
const FIRST_PIECE_BYTES = 1 << 20;

/** Small, so that a poor connection still gets somewhere. */
const PIECE_BYTES = 64 << 10;

const REQUEST_MS = 60_000;
const SHORTEST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 10_000;

/** Added to a sitting's number if the server has other bytes under its name. */
const RENUMBERING = 1000;

const PASS = /^#study=([A-Za-z0-9-]+)\.([0-9a-f]{32})/;

/**
 * Gives the study that the page was opened for, or null, and then it has fetched nothing.
 * An error that it throws has a message for the player.
 */
export async function joinStudy() {
  const site = new URL(".", document.baseURI);
  const fragment = recall(`labyrinth-study ${site.pathname}`, location.hash);
  if (!fragment.startsWith("#study=")) return null;
  const [, code, secret] = PASS.exec(fragment) ?? [];
  if (!code) throw new Error("This link is cut short. Please copy the whole of it from your invitation.");

  const answer = await fetch(new URL("study.ron", site), { cache: "no-store" }).catch(() => null);
  if (answer?.status === 404 && !location.hash) return null;
  const file = answer?.ok && (await answer.arrayBuffer().catch(() => null));
  if (!file) throw new Error("The study cannot be fetched. Please reload this page in a moment, or tell whoever invited you.");

  const collects = answer.headers.has("Labyrinth-Collects");
  const uploader = new Uploader(site, `${code}.${secret}`);
  addEventListener("online", () => uploader.hurry());
  addEventListener("beforeunload", (event) => uploader.isStuck && event.preventDefault());
  return {
    code,
    file: new Uint8Array(file),
    collects,
    offer: (name, bytes) => collects && uploader.offer(name, bytes),
    get delivery() {
      return uploader.delivery;
    },
    goTo: (address) => location.assign(address),
  };
}

/** A player who comes back to the bare address is still in their study, or their play would go unsent. */
function recall(key, fragment) {
  try {
    if (PASS.test(fragment)) localStorage.setItem(key, fragment);
    return fragment || (localStorage.getItem(key) ?? "");
  } catch {
    return fragment;
  }
}

/** Sends whatever it is offered, and never gives up. */
export class Uploader {
  #site;
  #pass;
  /** By the name under which each is offered: `{ name, bytes, stored, trouble }`. */
  #files = new Map();
  #isRunning = false;
  #wake = () => {};

  constructor(site, pass) {
    this.#site = site;
    this.#pass = pass;
  }

  /** Takes all that a recording holds so far. */
  offer(name, bytes) {
    if (!this.#files.has(name)) this.#files.set(name, { name, bytes: [], stored: 0 });
    const file = this.#files.get(name);
    // A copy, since the game's memory may move.
    if (bytes.length > file.bytes.length) file.bytes = bytes.slice();
    if (!this.#isRunning) this.#run();
  }

  /** `sent`, `sending`, `offline` or `refused`. */
  get delivery() {
    const unsent = this.#unsent();
    return unsent.find((file) => file.trouble)?.trouble ?? (unsent.length ? "sending" : "sent");
  }

  get isStuck() {
    return this.#unsent().some((file) => file.trouble);
  }

  /** Ends the wait before the next try. */
  hurry() {
    this.#wake();
  }

  #unsent() {
    return [...this.#files.values()].filter((file) => file.stored < file.bytes.length);
  }

  async #run() {
    this.#isRunning = true;
    let waitMs = SHORTEST_WAIT_MS;
    while (this.#unsent().length) {
      // Each has its turn, so that one which is refused holds up no other.
      for (const file of this.#unsent()) file.trouble = await this.#sendPiece(file).catch(() => "offline");
      if (this.#unsent().some((file) => !file.trouble)) {
        waitMs = SHORTEST_WAIT_MS;
      } else if (this.isStuck) {
        await new Promise((wake) => {
          this.#wake = wake;
          // At random, so that the players do not all come back at once to a server that restarts.
          setTimeout(wake, waitMs * (0.5 + Math.random() / 2));
        });
        waitMs = Math.min(2 * waitMs, LONGEST_WAIT_MS);
      }
    }
    this.#isRunning = false;
  }

  /** Gives `offline` or `refused` if it got nowhere. */
  async #sendPiece(file) {
    const [at, offered] = [file.stored, file.bytes.length];
    const body = file.bytes.subarray(at, at + (at ? PIECE_BYTES : FIRST_PIECE_BYTES));
    const answer = await fetch(new URL(`recordings/${file.name}?at=${at}`, this.#site), {
      method: "PUT",
      headers: { Authorization: `Bearer ${this.#pass}` },
      body,
      signal: AbortSignal.timeout(REQUEST_MS),
    });
    const words = await answer.text();
    // A hotel's login page answers 200 too, but not with a number.
    const stored = /^\d+$/.test(words) ? Number(words) : NaN;
    if (answer.status === 200 && stored >= at + body.length) {
      file.stored = Math.min(stored, offered);
    } else if (answer.status === 409 && stored < at) {
      // The server has less than it said, as after it is restored from a backup.
      file.stored = stored;
    } else if (answer.status === 412) {
      // The browser lost a sitting and has used its number again. The server keeps both.
      file.name = file.name.replace(/\d+(?=\.)/, (sitting) => Number(sitting) + RENUMBERING);
      file.stored = 0;
    } else {
      return [400, 403, 413].includes(answer.status) ? "refused" : "offline";
    }
  }
}
