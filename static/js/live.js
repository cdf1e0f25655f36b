// Asks the server each second whether anything has changed, and says so when it cannot.
(() => {
  const view = () => document.getElementById("view");
  const sending = new Set();
  let asking = false;
  let overtaken = false;
  let gone = false;

  function poll() {
    if (view() && !gone && !asking && !sending.size && !document.hidden) htmx.trigger(view(), "poll");
  }

  function say(text) {
    Object.assign(document.getElementById("offline"), { textContent: text, hidden: !text });
  }

  function polled(xhr) {
    asking = false;
    if (overtaken) return poll();
    gone = xhr.status === 404;
    if (gone) say("This page is no longer open to you. Its link may have been replaced: reload to see.");
    else if (xhr.status === 0 || xhr.status >= 500) say("The connection is lost. This page will catch up when it is back.");
    else {
      say("");
      document.dispatchEvent(new Event("connected"));
    }
  }

  document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr } }) => {
    if (elt === view()) {
      asking = true;
      overtaken = false;
      xhr.addEventListener("loadend", () => polled(xhr));
      return;
    }
    overtaken = true;
    sending.add(xhr);
    xhr.addEventListener("loadend", () => {
      sending.delete(xhr);
      if (xhr.status === 200 && elt.matches("[data-clears]")) elt.reset();
      if (xhr.status === 204 || xhr.status === 404) poll();
    });
  });

  // A poll's older answer must not land on top of the answer to a click.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (overtaken && detail.requestConfig.elt.id === "view") detail.shouldSwap = false;
  });

  // The second click of a double click would land on whatever the first one brought up.
  document.addEventListener(
    "click",
    (event) => {
      if (event.detail > 1 && event.target.closest("#live button")) {
        event.preventDefault();
        event.stopPropagation();
      }
    },
    true,
  );

  setInterval(poll, 1000);
  document.addEventListener("visibilitychange", poll);
  addEventListener("online", poll);

  const linked = document.getElementById(location.hash.slice(1));
  const fold = linked?.closest("details");
  if (fold) fold.open = true;
  linked?.scrollIntoView();
})();
