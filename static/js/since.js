// Marks what is new since this phone last looked, and offers the recap to a player who comes back.

// A reload, or a minute in a pocket, is the same look, and keeps its marks.
const SAME_LOOK_MS = 30 * 60 * 1000;
// After this long away, even a recap that has been read is worth opening again.
const LONG_AWAY_MS = 12 * 60 * 60 * 1000;
const DAYS_KEPT = 100;

// False while the page is being watched, when a day that arrives is seen as it comes.
let returning = true;
// A recap that was opened for this reader, who has yet to turn to it.
let offered = null;

// Storage throws when the browser blocks cookies. Every look is then a first one.
function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key)) ?? {};
  } catch {
    return {};
  }
}

function remember(key, memory) {
  try {
    localStorage.setItem(key, JSON.stringify(memory));
  } catch {}
}

const entries = () => [...document.querySelectorAll('#log .entry[id^="day-"]')];
const dayOf = (entry) => Number(entry.id.slice("day-".length));

/** Of a day's story and notes, so that a note written between games makes its day new. */
function digest(entry, parts = ".told > p, .writing") {
  const text = [...entry.querySelectorAll(parts)].map((part) => part.textContent).join("");
  return [...text].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) | 0, 0);
}

/** `log` holds the last day seen, a digest of each, and what this look has marked. */
function catchUp(log, today, sameLook) {
  if (!sameLook) Object.assign(log, { missed: null, changed: [], before: null });
  if (today > log.day) log.missed = [log.missed?.[0] ?? log.day + 1, today];
  const differs = (entry) => (log.digests[dayOf(entry)] ?? digest(entry)) !== digest(entry);
  log.changed = [...new Set([...log.changed, ...entries().filter(differs).map(dayOf)])];
}

/** Where to begin reading, if the phone has missed the end of an earlier voyage, or all of one. */
function missedBefore(logs, newestKnown) {
  for (const { value, dataset } of document.querySelectorAll(".earlier-voyage")) {
    const from = logs[value] ? logs[value].day + 1 : 0;
    if (from <= Number(dataset.day) && (logs[value] || Number(value) > newestKnown)) {
      return `${dataset.page}?since=${from}#day-${from}`;
    }
  }
  return null;
}

const link = (href, textContent) => Object.assign(document.createElement("a"), { href, textContent });

function mark(notice, { missed, changed, before }, today, unread) {
  const [first, last] = missed ? [missed[0], Math.min(missed[1], today)] : [Infinity, -1];
  const isNew = (day) => changed.includes(day) || (first <= day && day <= last);
  for (const entry of entries()) entry.toggleAttribute("data-new", isNew(dayOf(entry)));
  for (const run of document.querySelectorAll('#log .entry[id^="run-"]')) {
    run.toggleAttribute("data-new", Boolean(run.querySelector("[data-new]")));
  }
  const from = Math.min(first, ...changed);
  const days = last - first + 1;
  const news = days > 0 ? `${days} new day${days > 1 ? "s" : ""}` : "More was written";
  const here = link(`${notice.dataset.page}?since=${from}#day-${from}`, `Read from day ${from}`);
  notice.replaceChildren(
    ...(before ? ["An earlier voyage ended while you were away. ", link(before, "Read how it ended"), ". "] : []),
    ...(from <= today ? [`${news} since you last looked. `, here, ". "] : []),
    ...(unread ? ["Previously: ", link("#story", unread.querySelector("summary b").textContent)] : []),
  );
  notice.hidden = !notice.hasChildNodes();
}

function look() {
  const notice = document.getElementById("since");
  if (!notice) return;
  const key = `seen/${notice.dataset.campaign}`;
  const memory = { logs: {}, ...recall(key) };
  // Both are 0 until the first voyage begins.
  const [voyage, today] = [Number(notice.dataset.voyage), Number(notice.dataset.day)];
  const known = Object.keys(memory.logs).map(Number);
  const begunSince = known.length > 0 && voyage > Math.max(...known);
  const log = (memory.logs[voyage] ??= { day: begunSince ? 0 : today, digests: {}, missed: null, changed: [] });
  if (returning) catchUp(log, today, Date.now() - log.at < SAME_LOOK_MS);
  if (begunSince) log.before = missedBefore(memory.logs, Math.max(...known));

  // By its words, since a chapter that is published anew keeps its number.
  const recap = document.querySelector("#previously details");
  const edition = recap && digest(recap, "summary, .lines");
  if (recap && (edition !== memory.recap || (returning && Date.now() - memory.at > LONG_AWAY_MS))) {
    recap.open = true;
    offered = recap;
  }
  // On a phone it lies in a pane of its own.
  if (offered?.getClientRects().length || !offered?.isConnected) offered = null;
  mark(notice, log, today, offered);
  if (document.hidden) return;

  for (const entry of entries()) log.digests[dayOf(entry)] = digest(entry);
  for (const day in log.digests) if (day < today - DAYS_KEPT || day > today + 1) delete log.digests[day];
  Object.assign(log, { day: today, at: Date.now() });
  remember(key, { ...memory, recap: offered ? memory.recap : edition, at: Date.now() });
}

document.addEventListener("htmx:afterSwap", () => {
  look();
  returning = document.hidden;
});
// The first update after this brings what happened while the page was out of sight.
document.addEventListener("visibilitychange", () => {
  returning = true;
  look();
});
document.addEventListener("pane", look);
look();
returning = document.hidden;
