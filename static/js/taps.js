// Sends the taps on a live page one at a time, so that each carries the revision that the last brought.
//
// A second tap on a control that is still waiting is impatience, and counts for nothing. A control
// with data-repeats, such as Undo, counts every tap.
import { report } from "./trouble.js";

const CONTROLS = "#live :is(form button:not([type=button]), button[form], [hx-get]:is(a, button), button[hx-post])";

// Each request under way, with the control that sent it.
const sending = new Map();
let waiting = [];
let firstOfBurst = null;

export const isSending = () => sending.size > 0;

const repeats = (control) => control?.matches("[data-repeats]");

// An update may reuse a control's element for another control.
function purpose(control) {
  const attributes = ["hx-get", "hx-post", "name", "value"].map((name) => control.getAttribute(name));
  return [...attributes, control.form?.getAttribute("action")].join();
}

function enqueue(control) {
  const already = [...sending.values(), ...waiting.map((tap) => tap.control)].includes(control);
  if (repeats(control) || !already) waiting.push({ control, meant: purpose(control) });
}

function sendWaiting() {
  while (waiting.length && !isSending()) {
    const { control, meant } = waiting.shift();
    if (control.isConnected && !control.disabled && purpose(control) === meant) control.click();
    else if (!repeats(control)) report({ cause: "overtaken" });
  }
}

document.addEventListener(
  "click",
  (event) => {
    const control = event.target.closest(CONTROLS);
    if (event.detail === 1) firstOfBurst = control;
    // The second click of a double click would land on whatever the first one brought up.
    const stray = event.detail > 1 && (repeats(firstOfBurst) || control?.matches("button"));
    if (!stray && !(control && isSending())) return;
    event.preventDefault();
    event.stopPropagation();
    if (!stray) enqueue(control);
    else if (repeats(firstOfBurst)) enqueue(firstOfBurst);
    // A browser ignores click() on an element whose own click is still being handled.
    setTimeout(sendWaiting);
  },
  true,
);

document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr, target, requestConfig } }) => {
  if (target.id !== "live") return;
  const control = requestConfig.triggeringEvent?.submitter ?? elt;
  sending.set(xhr, control);
  document.dispatchEvent(new Event("taps:sending"));
  xhr.addEventListener("loadend", () => {
    sending.delete(xhr);
    const answered = xhr.status >= 200 && xhr.status < 300;
    if (!answered) waiting = waiting.filter((tap) => tap.control !== control);
    sendWaiting();
    if (!isSending()) document.dispatchEvent(new CustomEvent("taps:done", { detail: { answered } }));
  });
});
