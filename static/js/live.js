// Keeps #live up to date by long polling, and says so when it cannot.
import { diagnose, reportConnection } from "./trouble.js";
import { isSending } from "./taps.js";

// The server holds a poll for about 25 s.
const HELD_LIMIT_MS = 35000;
const QUICK_LIMIT_MS = 8000;
// The least time from one poll to the next, after one that brought nothing and one that brought news.
const IDLE_GAP_MS = 1000;
const NEWS_GAP_MS = 200;
const HIDDEN_GAP_MS = 4000;
const LONGEST_BACKOFF_MS = 8000;
// More would make the address too long for some proxies.
const MOST_DIGESTS = 200;

let current = null;
let timer = null;
let failures = 0;
let gone = false;

function stop() {
  clearTimeout(timer);
  current?.abort();
  current = null;
}

async function ask(view, held, controller) {
  const query = new URLSearchParams(new FormData(view));
  if (held) query.set("wait", "1");
  const parts = [...document.querySelectorAll("#live [data-digest]")].slice(0, MOST_DIGESTS);
  if (parts.length) query.set("have", parts.map((part) => part.dataset.digest).join(" "));
  const path = `${view.getAttribute("action")}?${query}`;
  const limit = setTimeout(() => controller.abort(), held ? HELD_LIMIT_MS : QUICK_LIMIT_MS);
  try {
    const reply = await fetch(path, { headers: { "HX-Request": "true" }, signal: controller.signal });
    const html = await reply.text();
    return { path, html, failure: diagnose(reply.status, (name) => reply.headers.get(name)) };
  } catch {
    return { failure: { cause: "lost" } };
  } finally {
    clearTimeout(limit);
  }
}

/** A poll that is not `held` is answered at once, and so tells whether the connection works. */
async function poll(held) {
  stop();
  const view = document.getElementById("view");
  // A browser has only six connections to a server, so a hidden tab does not keep one. An officer's
  // still asks now and then, so that its title can say when they are wanted.
  if (!view || gone || (document.hidden && !document.getElementById("wants")) || isSending()) return;
  held &&= !document.hidden;
  const controller = (current = new AbortController());
  const started = performance.now();
  const { path, html, failure } = await ask(view, held, controller);
  if (controller !== current) return;
  // A proxy may cut a held request short though the connection is sound.
  if (failure?.cause === "lost" && held) return poll(false);
  reportConnection(failure);
  gone = failure?.cause === "gone";
  failures = failure ? failures + 1 : 0;
  const gap = failure ? backoff() : (html ? NEWS_GAP_MS : IDLE_GAP_MS) - (performance.now() - started);
  timer = setTimeout(poll, document.hidden ? Math.max(gap, HIDDEN_GAP_MS) : gap, !failure);
  if (html && !failure) show(html, { requestConfig: { verb: "get", path, elt: document.getElementById("live") } });
}

// The jitter keeps a table's phones from all coming back in the same instant.
const backoff = () => Math.min(LONGEST_BACKOFF_MS, IDLE_GAP_MS * 1.5 ** (failures - 1)) + 250 * Math.random();

function show(html, request) {
  const live = document.getElementById("live");
  htmx.swap(live, html, { swapStyle: "morph" }, { contextElement: live, eventInfo: { ...request, target: live } });
}

// htmx learns how to swap from the sender's ancestors. A dialog's form has no #live among them, nor has a box
// that an update has since removed, so htmx would draw the reply as a second #live inside the first.
// On the window, this comes after the document's listeners.
addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { target, shouldSwap, serverResponse, requestConfig } = detail;
  if (target.id !== "live" || !shouldSwap || target.contains(requestConfig.elt)) return;
  detail.shouldSwap = false;
  show(serverResponse, detail);
  poll(true);
});

// A poll's older answer must not land on top of the answer to a click.
document.addEventListener("taps:sending", stop);
document.addEventListener("taps:done", ({ detail }) => poll(detail.answered));

// A dialog's write is answered with no page, and a request that failed puts the connection in doubt.
document.addEventListener("htmx:afterRequest", ({ detail: { xhr, successful, target } }) => {
  if (target.id !== "live" && (xhr.status === 204 || !successful)) poll(false);
});

document.addEventListener("visibilitychange", () => poll(false));
for (const change of ["online", "offline"]) addEventListener(change, () => poll(false));
addEventListener("pageshow", ({ persisted }) => persisted && poll(false));
addEventListener("pagehide", stop);
poll(true);

const linked = document.getElementById(location.hash.slice(1));
const fold = linked?.closest("details");
if (fold) fold.open = true;
linked?.scrollIntoView();
