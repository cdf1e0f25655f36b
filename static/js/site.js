// What every page needs: the theme, menus, copy buttons and confirmations.

const root = document.documentElement;

function switchTheme() {
  root.dataset.theme = getComputedStyle(root).colorScheme === "dark" ? "light" : "dark";
  try {
    localStorage.theme = root.dataset.theme;
  } catch {}
}

// The button's data-copy is the id of what to copy, or empty for the address on its card.
async function copy(button) {
  const id = button.dataset.copy;
  const source = id ? document.getElementById(id) : button.closest(".link-card").querySelector("code");
  const fold = id && source.closest("details");
  if (fold) fold.open = true;
  getSelection().selectAllChildren(source);
  // There is no clipboard API on a plain-HTTP network address.
  if (navigator.clipboard) await navigator.clipboard.writeText(source.textContent);
  else document.execCommand("copy");
  button.dataset.label ??= button.textContent;
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-theme-switch]")) switchTheme();
  if (target.matches("[data-copy]")) copy(target);
  for (const menu of document.querySelectorAll(".menu[open]")) {
    // A button that posts at once leaves the page where it is, so nothing else would close its menu.
    if (!menu.contains(target) || target.closest("form[hx-post] button")) menu.open = false;
  }
});

document.addEventListener("keydown", ({ key }) => {
  const menu = key === "Escape" && document.querySelector(".menu[open]");
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

// A form, or the button that sends it, may carry data-confirm="Are you sure?".
document.addEventListener(
  "submit",
  (event) => {
    const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
    if (question && !confirm(question)) {
      event.preventDefault();
      event.stopPropagation();
    }
    // Only the browser knows the date where its user is.
    const today = event.target.querySelector("[data-today]");
    if (today) today.value = new Date(Date.now() - new Date().getTimezoneOffset() * 60000).toISOString().slice(0, 10);
  },
  true,
);
