// Reports clicks on a map, in its own pixels, and previews lines. The server works out the rest.
(() => {
  const MOST_ZOOM = 12;
  const waiting = [];
  let reporting = false;

  const surface = () => document.querySelector("[data-map]");
  const side = (name) => Number(surface().querySelector("img").getAttribute(name));
  const percent = (share) => `${(100 * share).toFixed(2)}%`;

  function shares({ clientX, clientY }) {
    const box = surface().getBoundingClientRect();
    const within = (share) => Math.max(0, Math.min(1, share));
    return [within((clientX - box.left) / box.width), within((clientY - box.top) / box.height)];
  }

  function spotOf(event) {
    const [across, down] = shares(event);
    const clicked = `${(across * side("width")).toFixed(1)}, ${(down * side("height")).toFixed(1)}`;
    return event.target.closest("[data-spot]")?.dataset.spot ?? clicked;
  }

  // Each reply replaces the legs, so a quick second click waits for the first.
  function report() {
    const button = document.getElementById("report-click");
    if (reporting || !waiting.length || !button) return;
    reporting = true;
    button.form.elements.namedItem("click").value = waiting.shift();
    button.click();
  }

  const spotFields = (form) => form.dataset.clicks.split(" ").map((name) => form.elements[name]);

  function fillIn(form, spot) {
    const fields = spotFields(form);
    if (fields.every((field) => field.value)) for (const field of fields) field.value = "";
    fields.find((field) => !field.value).value = spot;
    preview(form);
    if (fields.every((field) => field.value)) form.elements[form.dataset.then].focus();
  }

  function shape(name, attributes) {
    const made = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
    return made;
  }

  function preview(form) {
    const spots = spotFields(form)
      .map((field) => field.value.split(",").map(parseFloat))
      .filter(([x, y]) => Number.isFinite(x + y))
      .map(([x, y]) => [percent(x / side("width")), percent(y / side("height"))]);
    const shapes = spots.map(([cx, cy]) => shape("circle", { cx, cy, r: 5 }));
    if (spots.length === 2) {
      const [[x1, y1], [x2, y2]] = spots;
      shapes.unshift(shape("line", { x1, y1, x2, y2 }));
    }
    surface().querySelector(".clicked").replaceChildren(...shapes);
  }

  function zoom(factor) {
    const map = surface();
    const frame = map.parentElement;
    const across = (frame.scrollLeft + frame.clientWidth / 2) / frame.scrollWidth;
    const down = (frame.scrollTop + frame.clientHeight / 2) / frame.scrollHeight;
    const times = Number(map.style.getPropertyValue("--zoom") || 1) * factor;
    map.style.setProperty("--zoom", Math.max(1, Math.min(MOST_ZOOM, times)));
    frame.scrollLeft = across * frame.scrollWidth - frame.clientWidth / 2;
    frame.scrollTop = down * frame.scrollHeight - frame.clientHeight / 2;
  }

  function prepare() {
    surface()?.style.setProperty("--shape", side("width") / side("height"));
    const form = document.querySelector("[data-clicks]");
    if (form) preview(form);
  }

  document.addEventListener("click", (event) => {
    const factor = event.target.closest("[data-zoom]")?.dataset.zoom;
    if (factor) zoom(Number(factor));
    if (!event.target.closest("[data-map]")) return;
    const form = document.querySelector("[data-clicks]");
    if (form) return fillIn(form, spotOf(event));
    waiting.push(spotOf(event));
    report();
  });

  document.addEventListener("pointermove", (event) => {
    const line = event.target.closest?.("[data-map]")?.querySelector(".loose[x1]");
    if (!line || event.pointerType === "touch") return;
    const [x2, y2] = shares(event).map(percent);
    line.setAttribute("x2", x2);
    line.setAttribute("y2", y2);
  });

  document.addEventListener("input", ({ target }) => {
    if (target.form?.dataset.clicks) preview(target.form);
  });

  document.addEventListener("htmx:afterSettle", ({ target }) => {
    prepare();
    if (target.id !== "legs") return;
    reporting = false;
    report();
  });

  for (const failure of ["htmx:sendError", "htmx:responseError"]) {
    document.addEventListener(failure, () => {
      reporting = false;
      waiting.length = 0;
    });
  }

  prepare();
})();
