// Keeps the screen on. Browsers only allow that to a page on HTTPS or at localhost.

let isHeld = false;
let report;

async function hold() {
  if (isHeld || document.hidden) return;
  isHeld = true;
  try {
    const lock = await navigator.wakeLock.request("screen");
    lock.onrelease = () => {
      isHeld = false;
      hold();
    };
  } catch {
    isHeld = false; // Safari only grants it after a tap, and a low battery can forbid it.
  }
  report(isHeld);
}

/** After each try, `whenTried` is told whether the screen will stay on. */
export function keepAwake(whenTried) {
  report = whenTried;
  if (!navigator.wakeLock) return report(false);
  document.addEventListener("visibilitychange", hold);
  document.addEventListener("click", hold);
  hold();
}
