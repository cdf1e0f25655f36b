// Watches every htmx request and plain form, so that none fails in silence and each can be sent again.
import { clearReport, diagnose, report, reportConnection } from "./trouble.js";

const SLOW_MS = 3000;
const LIMIT_MS = 12000;

// The `once` token of each form whose last write got no answer. The write may have happened, so a
// retry must carry the same token, though an update has since drawn the form with another.
const unanswered = new Map();

const formOf = (element) => element.form ?? element.closest("form");
const keyOf = (form) => form.getAttribute("id") ?? form.getAttribute("action");

// Signing in, even in another tab, replaces the secret that the page was drawn with.
const csrfCookie = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];

const isAskedFor = (event) => ["click", "submit", "change", "input", "keyup"].includes(event?.type);

const failureOf = (xhr) => diagnose(xhr.status, (name) => xhr.getResponseHeader(name));

function freshToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  const { elt, formData } = detail;
  const uploads = [...formData.values()].some((value) => value.size);
  if (!uploads) detail.timeout ||= LIMIT_MS;
  if (formData.has("csrfmiddlewaretoken") && csrfCookie()) formData.set("csrfmiddlewaretoken", csrfCookie());
  const token = formData.has("once") && formOf(elt) && unanswered.get(keyOf(formOf(elt)));
  if (token) formData.set("once", token);
});

function trackToken({ elt, formData }, xhr) {
  const form = formOf(elt);
  const token = formData.get("once");
  if (!form || !token) return;
  const key = keyOf(form);
  unanswered.set(key, token);
  // This runs before htmx's own handler, which may send the form's next request.
  xhr.addEventListener("readystatechange", () => {
    if (xhr.readyState !== XMLHttpRequest.DONE || failureOf(xhr)) return;
    unanswered.delete(key);
    // The reply may not redraw the form.
    if (form.elements.once) form.elements.once.value = freshToken();
  });
}

document.addEventListener("htmx:beforeSend", ({ detail: { requestConfig, xhr } }) => {
  const askedFor = isAskedFor(requestConfig.triggeringEvent);
  const slow = askedFor && setTimeout(report, SLOW_MS, { cause: "slow" });
  let abandoned = false;
  if (askedFor) clearReport();
  trackToken(requestConfig, xhr);
  xhr.addEventListener("abort", () => (abandoned = true));
  xhr.addEventListener("loadend", () => {
    clearTimeout(slow);
    if (askedFor) clearReport("slow");
    if (abandoned) return;
    const failure = failureOf(xhr);
    if (askedFor && failure) report(failure);
    else reportConnection(failure);
  });
});

// A form that has left the page has had its answer. One that comes back, such as a roll that the GM
// took back, is a new write.
document.addEventListener("htmx:afterSwap", () => {
  const present = new Set([...document.forms].map(keyOf));
  for (const key of unanswered.keys()) if (!present.has(key)) unanswered.delete(key);
});

// A sign-in page or an error page must never take the place of a form.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (failureOf(detail.xhr)) detail.shouldSwap = false;
});

// The browser sends a plain form itself, and leaves this page up until the answer comes. It is never
// cut short, because it may be a large upload.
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
  if (!navigator.onLine && !["localhost", "127.0.0.1", "[::1]"].includes(location.hostname)) {
    event.preventDefault();
    return report({ cause: "lost" });
  }
  const csrf = form.elements.csrfmiddlewaretoken;
  if (csrf) csrf.value = csrfCookie() ?? csrf.value;
  timers = [setTimeout(report, SLOW_MS, { cause: "slow" }), setTimeout(report, LIMIT_MS, { cause: "unanswered" })];
});

// Back may bring this very page out of the browser's cache.
addEventListener("pagehide", stopWaiting);
