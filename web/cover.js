// What the page itself shows: the cover while the game loads or once it has stopped, and a banner.

const part = (selector) => document.querySelector(`#cover ${selector}`);

let hasStopped = false;

/** Without a share, there is no telling how long it will take. */
export function showProgress(words, share) {
  if (hasStopped) return;
  part('p').textContent = words;
  if (share === undefined) part('progress').removeAttribute('value');
  else part('progress').value = share;
}

export function uncover() {
  if (!hasStopped) document.getElementById('cover').hidden = true;
}

/** Covers the game for good. The button loads the page again. Only the first cause is shown. */
export function showStop(words, button, detail) {
  if (hasStopped) return;
  hasStopped = true;
  document.exitPointerLock?.();
  part('p').textContent = words;
  part('progress').hidden = true;
  Object.assign(part('pre'), { hidden: !detail, textContent: detail });
  Object.assign(part('button'), { hidden: !button, textContent: button, onclick: () => location.reload() });
  document.getElementById('cover').hidden = false;
}

/** It stays until the player puts it away, or until this is called with no words. */
export function showBanner(words) {
  const banner = document.getElementById('banner');
  banner.hidden = !words;
  banner.querySelector('span').textContent = words;
  banner.querySelector('button').onclick = () => {
    banner.hidden = true;
    document.getElementById('game').focus();
  };
}
