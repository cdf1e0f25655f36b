// Watches every plain form, which the browser sends itself.
import { csrfCookie, LIMIT_MS, SLOW_MS } from "./requests.js";
import { clearReport, report } from "./trouble.js";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];
let timers = [];

function stopWaiting() {
  timers.forEach(clearTimeout);
  clearReport();
}

addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  stopWaiting();
  // A laptop with no network can still reach its own server.
  if (!navigator.onLine && !LOOPBACK.includes(location.hostname)) {
    event.preventDefault();
    return report({ cause: "lost" });
  }
  const csrf = form.elements.csrfmiddlewaretoken;
  if (csrf) csrf.value = csrfCookie() ?? csrf.value;
  keepCopy(form, event.submitter);
  // This page stays up until the answer comes. Nothing is cut short, because it may be a large upload.
  timers = [setTimeout(report, SLOW_MS, { cause: "slow" }), setTimeout(report, LIMIT_MS, { cause: "unanswered" })];
});

// Back may bring this very page out of the browser's cache.
addEventListener("pagehide", stopWaiting);

// A browser's error page can take the form's place in the history, so that Back does not find it.
// So the tab keeps a copy, and sets a cookie that the server removes when it answers.
function keepCopy(form, submitter) {
  const fields = [...new FormData(form)];
  if (submitter?.name) fields.push([submitter.name, submitter.value]);
  const token = form.elements.once?.value;
  const typedIn = form.querySelector("input:not([type=hidden]), select, textarea");
  const uploads = fields.some(([, value]) => value.size);
  if (!token || !typedIn || uploads || form.querySelector("[type=password]")) return;
  const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  const copy = {
    token,
    page: document.querySelector("h1")?.textContent.trim() ?? document.title,
    action: new URL(action, location.href).href,
    fields: fields.map(([name, value]) => [name, value instanceof File ? "" : value]),
  };
  // Storage throws when it is full or blocked.
  try {
    sessionStorage.unanswered = JSON.stringify(copy);
    document.cookie = `unanswered=${token}; path=/; samesite=lax`;
  } catch {}
}

function unansweredCopy() {
  try {
    const copy = JSON.parse(sessionStorage.unanswered ?? "null");
    if (copy && document.cookie.split("; ").includes(`unanswered=${copy.token}`)) return copy;
    delete sessionStorage.unanswered;
  } catch {}
  return null;
}

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function offerCopy() {
  document.getElementById("unanswered")?.remove();
  const copy = unansweredCopy();
  if (!copy) return;
  const discard = () => {
    delete sessionStorage.unanswered;
    offerCopy();
  };
  const offer = make(
    "form",
    { id: "unanswered", className: "notice warn row", method: "post", action: copy.action },
    make("span", { role: "alert" }, `What you sent from “${copy.page}” got no answer, and may not be saved.`),
    make("button", { className: "small" }, "Send it again"),
    make("button", { className: "quiet small", type: "button", onclick: discard }, "Discard it"),
    ...copy.fields.map(([name, value]) => make("input", { type: "hidden", name, value })),
  );
  document.getElementById("main").prepend(offer);
}

addEventListener("pageshow", offerCopy);
