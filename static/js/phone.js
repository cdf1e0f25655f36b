// The players' page: which pane a phone shows, and telling a player that they are wanted.

const root = document.documentElement;
const BUZZ_MS = [120, 60, 120];

// The address names a pane, or anything in one, so that Back and a link to a day both work.
function turnToPane() {
  const target = document.getElementById(location.hash.slice(1));
  const pane = target?.closest(".pane")?.id ?? (location.hash ? root.dataset.pane : null) ?? firstPane();
  const turned = pane !== root.dataset.pane;
  root.dataset.pane = pane;
  markPane();
  if (!turned) return;
  // The recap is what that pane is for.
  if (target?.id === "story") target.querySelector("details")?.setAttribute("open", "");
  target?.scrollIntoView();
  document.dispatchEvent(new Event("pane"));
}

// An address that filters the log is asking for it.
const firstPane = () => (/[?&](show|since)=/.test(location.search) ? "logbook" : "now");

function markPane() {
  // With no voyage there is only one.
  if (!document.getElementById(root.dataset.pane)) root.dataset.pane = "now";
  for (const link of document.querySelectorAll("#panes a")) {
    if (link.hash === `#${root.dataset.pane}`) link.setAttribute("aria-current", "true");
    else link.removeAttribute("aria-current");
  }
}

const title = document.title;
let wanted = new Set();

function callForPlayer() {
  const wants = [...document.querySelectorAll("#live [data-wants]")];
  document.title = wants.length ? `${wants[0].dataset.wants} · ${title}` : title;
  const ids = wants.map((want) => want.closest("[id]").id);
  // A browser refuses, and complains, until the page has been touched.
  if (ids.some((id) => !wanted.has(id)) && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
  wanted = new Set(ids);
}

addEventListener("hashchange", turnToPane);
document.addEventListener("htmx:afterSwap", () => {
  markPane();
  callForPlayer();
});
turnToPane();
callForPlayer();
