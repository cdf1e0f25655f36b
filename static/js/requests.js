// Watches every htmx request, so that none fails in silence and each can be sent again.
import { clearReport, diagnose, report, reportConnection } from "./trouble.js";

export const SLOW_MS = 3000;
export const LIMIT_MS = 12000;

// The `once` token of each form whose last write got no answer. The write may have happened, so a
// retry must carry the same token, though an update has since drawn the form with another.
const unanswered = new Map();

const formOf = (element) => element.form ?? element.closest("form");
const keyOf = (form) => form.getAttribute("id") ?? form.getAttribute("action");

// Signing in, even in another tab, replaces the secret that the page was drawn with.
export const csrfCookie = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];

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

// A tap that was queued behind a failed request goes out at once, and must not take its notice down.
let justFailed = false;
let failedSource = null;

function reportOutcome(source, failure) {
  clearReport("slow");
  if (failure) {
    report(failure);
    failedSource = source;
    justFailed = true;
    setTimeout(() => (justFailed = false));
  } else if (source === failedSource) clearReport();
}

document.addEventListener("htmx:beforeSend", ({ detail: { elt, requestConfig, xhr } }) => {
  const source = formOf(elt) ?? elt;
  const askedFor = isAskedFor(requestConfig.triggeringEvent);
  const slow = askedFor && setTimeout(report, SLOW_MS, { cause: "slow" });
  let abandoned = false;
  if (askedFor && !justFailed) clearReport();
  trackToken(requestConfig, xhr);
  xhr.addEventListener("abort", () => (abandoned = true));
  xhr.addEventListener("loadend", () => {
    clearTimeout(slow);
    if (abandoned) return clearReport("slow");
    const failure = failureOf(xhr);
    if (askedFor) reportOutcome(source, failure);
    if (!askedFor || !failure) reportConnection(failure);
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
