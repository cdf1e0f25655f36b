// An htmx swap that edits the page into its new shape, and so keeps the reader's place:
// half-typed text, the focus, open details and the scroll position.

// htmx never lets go of a node that it has taken up, so such a node must not become a plain link or form.
const isSent = (node) => node.matches?.("[hx-get], [hx-post]");

const same = (a, b) =>
  a.nodeName === b.nodeName &&
  a.id === b.id &&
  a.getAttribute?.("type") === b.getAttribute?.("type") &&
  isSent(a) === isSent(b);

function morph(old, fresh, byId) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  // The server leaves out a part that the page said it has.
  if (fresh.hasAttribute("data-unchanged")) return;
  const restore = fieldKeeper(old, fresh);
  copyAttributes(old, fresh);
  morphChildren(old, [...fresh.childNodes], byId);
  restore?.();
}

function copyAttributes(old, fresh) {
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (name === "open" && "mayBeShut" in fresh.dataset) continue;
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

function morphChildren(parent, wanted, byId) {
  const spare = [...parent.childNodes].filter((node) => !node.id);
  const children = wanted.map((fresh) => {
    const known = fresh.id ? byId.get(fresh.id) : spare.find((node) => same(node, fresh));
    if (known && !fresh.id) spare.splice(spare.indexOf(known), 1);
    // A new node starts empty, so that old ones can move into it: a day into a run of days.
    const node = known && same(known, fresh) ? known : fresh.cloneNode(false);
    morph(node, fresh, byId);
    return node;
  });
  const kept = new Set(children);
  for (const node of [...parent.childNodes]) if (!kept.has(node)) node.remove();
  // Moving a node takes its focus away, so only those that are out of place are moved.
  let next = parent.firstChild;
  for (const node of children) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

const isTick = (field) => field.type === "checkbox" || field.type === "radio";

function drawnValue(field) {
  if (isTick(field)) return field.defaultChecked;
  if (field.nodeName !== "SELECT") return field.defaultValue;
  return (field.querySelector("[selected]") ?? field.options[0])?.value;
}

// A refusal draws a field with the text that it refused, which is still the user's own and unsaved.
// So each field remembers how it was drawn before that.
const beforeRefusal = new WeakMap();
let refusal = false;
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  refusal = detail.shouldSwap && detail.xhr.status >= 400;
});
document.addEventListener("htmx:afterSwap", () => (refusal = false));

// A field follows the server until somebody changes it.
function fieldKeeper(old, fresh) {
  if (!old.matches("input:not([type=hidden], [type=file]), select, textarea") || !old.isConnected) return null;
  const property = isTick(old) ? "checked" : "value";
  const stored = beforeRefusal.get(old) ?? drawnValue(old);
  const changed = old[property] !== stored;
  const value = changed ? old[property] : drawnValue(fresh);
  if (refusal && changed) beforeRefusal.set(old, stored);
  else beforeRefusal.delete(old);
  return () => {
    if (old[property] !== value) old[property] = value;
  };
}

// Not every browser holds the page still when something is added above what is being read.
function scrollKeeper(root) {
  const pane = root.querySelector("#entries");
  const scroller = pane?.scrollTop ? pane : document.scrollingElement;
  if (!scroller.scrollTop) return null;
  const top = scroller === pane ? pane.getBoundingClientRect().top : 0;
  const landmarks = [...(scroller === pane ? pane : root).querySelectorAll("article[id], section[id]")]
    .map((node) => [node, node.getBoundingClientRect()])
    .filter(([node, box]) => box.height && box.bottom > top && !node.matches("#log, #my-rolls *"));
  return () => {
    const [node, box] = landmarks.find(([each]) => each.isConnected && each.checkVisibility?.() !== false) ?? [];
    if (node) scroller.scrollTop += node.getBoundingClientRect().top - box.top;
  };
}

htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    const byId = new Map([...target.querySelectorAll("[id]")].map((node) => [node.id, node]));
    const open = [...target.querySelectorAll("details[open]")].filter(
      (node) => !node.parentElement.closest("details:not([open])"),
    );
    const restoreScroll = scrollKeeper(target);
    morph(target, fragment.firstElementChild, byId);
    for (const node of open) reveal(node);
    restoreScroll?.();
    return [target];
  },
});

function reveal(node) {
  for (let up = node; up; up = up.parentElement?.closest("details")) up.open = true;
}
