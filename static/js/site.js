// What every page needs: the theme, copy buttons, confirmations, and word of a failed request.
(() => {
  const root = document.documentElement;

  // Storage throws when the browser blocks cookies; the theme then lasts for the page.
  try {
    if (localStorage.theme) root.dataset.theme = localStorage.theme;
  } catch {}

  function switchTheme() {
    root.dataset.theme = getComputedStyle(root).colorScheme === "dark" ? "light" : "dark";
    try {
      localStorage.theme = root.dataset.theme;
    } catch {}
  }

  async function copyLink(button) {
    const address = button.closest(".link-card").querySelector("code");
    getSelection().selectAllChildren(address);
    // There is no clipboard API on a plain-HTTP network address.
    if (navigator.clipboard) await navigator.clipboard.writeText(address.textContent);
    else document.execCommand("copy");
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy link"), 2000);
  }

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-theme-switch]")) switchTheme();
    if (target.matches("[data-copy]")) copyLink(target);
    for (const menu of document.querySelectorAll(".menu[open]")) {
      if (!menu.contains(target)) menu.open = false;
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
    },
    true,
  );

  function excuse(status) {
    if (status === 0) return "Shipslog cannot be reached. Check the connection, then try again.";
    if (status === 403 || status === 404) return "That is no longer possible. Reload the page.";
    if (status === 429) return "That was too many in a short time. Wait a little, then try again.";
    return "Shipslog could not do that. Reload the page to see where things stand.";
  }

  // Polls look after their own connection; this is for what someone asked for.
  function tell(text, { verb, triggeringEvent }) {
    if (verb === "get" && !["click", "submit"].includes(triggeringEvent?.type)) return;
    // An open dialog covers the page, and so has a place of its own.
    const place = document.querySelector("dialog[open] [data-trouble]") ?? document.getElementById("trouble");
    Object.assign(place, { textContent: text, hidden: !text });
  }

  document.addEventListener("connected", () => {
    for (const place of document.querySelectorAll("#trouble, [data-trouble]")) {
      if (place.textContent === excuse(0)) place.textContent = "The connection is back. If that did not go through, try it again.";
    }
  });

  document.addEventListener("htmx:beforeSend", ({ detail }) => tell("", detail.requestConfig));
  for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    document.addEventListener(failure, ({ detail }) =>
      tell(excuse(detail.xhr.status), detail.requestConfig),
    );
  }
})();
