// The menu of what can be done at the spot on the bridge's chart that the GM has clicked.

const menu = document.getElementById("pointer");
const MARGIN = 8;

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

function aimedAt(link, miles) {
  const copy = link.cloneNode(true);
  for (const name of ["href", "hx-get"].filter((each) => copy.hasAttribute(each))) {
    copy.setAttribute(name, `${copy.getAttribute(name)}?at=${miles}`);
  }
  return copy;
}

function dialogLink({ label, dialog }) {
  const link = make("a", { href: dialog, textContent: label });
  link.setAttribute("hx-get", dialog);
  link.setAttribute("hx-target", "#sheet");
  return link;
}

function open({ detail: { sign, miles, onScreen } }) {
  const offered = [...document.querySelectorAll("#at-a-spot a")];
  // A form would put a second thing on top of the one that was clicked.
  const links = offered.filter((link) => !(sign && link.matches("[hx-get]"))).map((link) => aimedAt(link, miles));
  if (sign?.dialog) links.push(dialogLink(sign));
  if (!links.length) return;
  menu.replaceChildren(...(sign?.name ? [make("b", { textContent: sign.name })] : []), ...links);
  htmx.process(menu);
  menu.hidden = false;
  menu.style.left = `${Math.min(onScreen[0] + MARGIN, innerWidth - menu.offsetWidth - MARGIN)}px`;
  menu.style.top = `${Math.min(onScreen[1] + MARGIN, innerHeight - menu.offsetHeight - MARGIN)}px`;
  links[0].focus({ preventScroll: true });
}

function close() {
  if (menu.contains(document.activeElement)) document.getElementById("chart").focus({ preventScroll: true });
  menu.hidden = true;
}

function onKey(event) {
  const links = [...menu.querySelectorAll("a")];
  const step = { ArrowDown: 1, ArrowUp: -1, Tab: event.shiftKey ? -1 : 1 }[event.key];
  if (step) links.at((links.indexOf(event.target) + step) % links.length).focus();
  else if (event.key === "Escape") close();
  else return;
  event.preventDefault();
}

if (menu) {
  document.addEventListener("chart:pointed", open);
  document.addEventListener("pointerdown", ({ target }) => menu.contains(target) || close());
  document.addEventListener("wheel", close, { passive: true });
  menu.addEventListener("click", close);
  menu.addEventListener("keydown", onKey);
}
