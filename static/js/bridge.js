// The GM's keys, and the forms that open over the bridge.
import "./pointer.js";

// A quick hazard has the keys, but no forms to open.
const sheet = document.getElementById("sheet");

document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  if (target === sheet) {
    // A form that takes a click on the chart must leave the chart within reach.
    const beside = Boolean(sheet.querySelector("[data-chart]") && document.getElementById("chart"));
    if (sheet.open && sheet.matches(":modal") === beside) sheet.close();
    if (!sheet.open) {
      sheet[beside ? "show" : "showModal"]();
      sheet.scrollTop = 0;
    }
    const fields = "input:not([type=hidden]), select, textarea";
    ["[aria-invalid=true]", "[autofocus]", fields].map((each) => sheet.querySelector(each)).find(Boolean)?.focus();
  } else if (detail.xhr?.status === 422 && detail.requestConfig.triggeringEvent?.type !== "change") {
    document.querySelector(".call [aria-invalid=true]")?.focus();
  } else if (document.activeElement === document.body) {
    document.querySelector("#live [data-focus]")?.focus({ preventScroll: true });
  }
});
document.addEventListener("moved", () => sheet.close());

document.addEventListener("click", (event) => {
  if (sheet?.open && event.target.closest("[data-close]")) {
    event.preventDefault();
    sheet.close();
  }
  event.target.closest("#more a")?.closest("details").removeAttribute("open");
});

function inField(event) {
  const { key, target } = event;
  const dice = [...document.querySelectorAll("#live input.die")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  const sends = key === "Enter" && target.id && document.querySelector(`[data-enter-from="${target.id}"]`);
  if (key === "Escape") target.blur();
  else if (step && dice.includes(target)) dice[dice.indexOf(target) + step]?.focus();
  else if (sends) sends.click();
  else return;
  event.preventDefault();
}

document.addEventListener("keydown", (event) => {
  // The browser does this only for a modal dialog.
  if (event.key === "Escape" && sheet?.matches("[open]:not(:modal)")) {
    if (sheet.dispatchEvent(new Event("cancel", { cancelable: true }))) sheet.close();
    return;
  }
  if (sheet?.open || event.ctrlKey || event.metaKey || event.altKey) return;
  // A held key would sail day after day.
  if (event.repeat && event.key === "Enter") return event.preventDefault();
  if (event.target.matches("input:not([type=checkbox]), select, textarea")) return inField(event);
  if (event.repeat) return;
  const key = event.key.toLowerCase();
  const field = { t: "#live input.die", m: "#chart" }[key];
  const control = document.querySelector(field ?? `[data-key="${CSS.escape(key)}"]`);
  if (!control) return;
  event.preventDefault();
  if (field) control.focus();
  else control.click();
});
