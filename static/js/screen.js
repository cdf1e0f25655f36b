// The table's screen, which nobody touches: it fits its own words, and keeps the display awake.

// The steps by which screen.css makes a box's contents smaller.
const TIGHTEST = 4;

function fit() {
  for (const box of document.querySelectorAll("[data-fit]")) {
    for (let step = 0; step <= TIGHTEST; step++) {
      box.dataset.fit = step;
      if (box.scrollHeight <= box.clientHeight + 1) break;
    }
  }
}

// Browsers grant this only over HTTPS or on localhost, and take it back from a hidden tab.
const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});

document.addEventListener("htmx:afterSwap", fit);
addEventListener("resize", fit);
document.addEventListener("visibilitychange", stayAwake);
fit();
stayAwake();
