// Keeps what somebody has typed from being lost to a reply, or to leaving the page.

const FIELDS = "input:not([type=hidden], [type=file]), select, textarea";

const isTick = (field) => field.type === "checkbox" || field.type === "radio";
const read = (field) => (isTick(field) ? field.checked : field.value);

function write(field, value) {
  if (read(field) !== value) field[isTick(field) ? "checked" : "value"] = value;
}

// A reply is drawn from what was sent, and knows nothing of what was typed while it was on its way.
const valuesWhenSent = new WeakMap();
const afterSwap = new WeakMap();

document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr } }) => {
  const values = new Map([...document.querySelectorAll(FIELDS)].map((field) => [field, read(field)]));
  valuesWhenSent.set(xhr, values);
  const form = elt.closest("form");
  // A reply that adds a row draws the unsaved text as if it were the stored text.
  if (form && form !== elt && isUnsaved(form)) form.dataset.warnUnsaved = "now";
});

function successor(field) {
  if (field.isConnected) return field;
  if (field.id) return document.getElementById(field.id);
  return [...document.getElementsByName(field.name)].find((each) => !isTick(field) || each.value === field.value);
}

document.addEventListener("htmx:beforeSwap", ({ detail: { xhr, target, requestConfig } }) => {
  const before = valuesWhenSent.get(xhr) ?? new Map();
  const focused = document.activeElement;
  const { selectionStart, selectionEnd } = focused;
  const now = [...before.keys()].filter((field) => target.contains(field)).map((field) => [field, read(field)]);
  const emptied = xhr.status < 300 && requestConfig.elt.matches("[data-clears]") ? requestConfig.elt : null;
  afterSwap.set(xhr, () => {
    for (const [old, value] of now) {
      const field = successor(old);
      if (!field) continue;
      if (value === before.get(old)) {
        if (emptied?.contains(field)) write(field, isTick(field) ? field.defaultChecked : (field.defaultValue ?? ""));
        // A field that holds anything else may now belong to another row.
      } else if (read(field) === before.get(old)) {
        write(field, value);
        if (old !== focused) continue;
        field.focus({ preventScroll: true });
        if (typeof selectionStart === "number") field.setSelectionRange(selectionStart, selectionEnd);
      }
    }
  });
});

document.addEventListener("htmx:afterSwap", ({ detail: { xhr } }) => {
  afterSwap.get(xhr)?.();
  afterSwap.delete(xhr);
});

// A form with data-warn-unsaved asks before it is left with changes. With data-warn-unsaved="now" it
// was drawn with changes already in it, as after a refusal; so was a part of it that has data-unsaved.
function isEdited(field) {
  if (isTick(field)) return field.checked !== field.defaultChecked;
  if (field.nodeName !== "SELECT") return field.value !== field.defaultValue;
  const drawn = field.querySelector("[selected]") ?? (field.multiple ? null : field.options[0]);
  return [...field.options].some((option) => option.selected !== (option.defaultSelected || option === drawn));
}

function isUnsaved(form) {
  if (!form.matches("[data-warn-unsaved]") || form.closest("dialog:not([open])")) return false;
  const fields = [...form.elements].filter((field) => field.matches(`${FIELDS}, [type=file]`));
  return form.dataset.warnUnsaved === "now" || !!form.querySelector("[data-unsaved]") || fields.some(isEdited);
}

let beingSent = null;

addEventListener("submit", (event) => {
  if (!event.defaultPrevented) beingSent = event.target;
});

addEventListener("beforeunload", (event) => {
  if ([...document.forms].some((form) => form !== beingSent && isUnsaved(form))) event.preventDefault();
  // The page stays if the form gets no answer, and is then as unsaved as before.
  beingSent = null;
});

// Escape closes a dialog. The event does not bubble.
document.addEventListener(
  "cancel",
  (event) => {
    const unsaved = event.target.matches("dialog") && [...event.target.querySelectorAll("form")].some(isUnsaved);
    if (unsaved && event.cancelable && !confirm("Close this, and lose what you typed?")) event.preventDefault();
  },
  true,
);
