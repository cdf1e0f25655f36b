// Pans and zooms the charts that the server draws, and puts a clicked point into a form.
//
// A drawing has three measures: its own points, the voyage's miles, and the pixels of its map (a mile
// each, with no map). A view is kept in pixels, so it stays on the same water when the chart is redrawn.

const STEP = 1.5;
const MOST_ZOOM = 24;
const LEAST_DRAG = 6;
const SNAP_REACH = 14;
// Signs and names are drawn at no less than this share of their size, however small the screen.
const LEAST_SIGNS = 0.8;
const RUN_MS = 900;
const MARK_ROOM = 40;

// By chart: the pixel in the middle, and how many pixels fit across.
const views = new Map(remembered());
const sharpest = new Map();
const pointers = new Map();
let dragged = 0;

// The tab keeps its views from page to page. Storage throws when it is full or blocked.
function remembered() {
  try {
    return JSON.parse(sessionStorage.charts ?? "[]");
  } catch {
    return [];
  }
}

addEventListener("pagehide", () => {
  try {
    sessionStorage.charts = JSON.stringify([...views].filter(([, view]) => !view.held));
  } catch {}
});

const numbers = (text) => text.split(/[ ,]+/).map(Number);
const drawingIn = (chart) => [...chart.querySelectorAll(".drawn")].find((svg) => svg.getClientRects().length);
const keyOf = (chart) => `${chart.id} ${chart.querySelector(".drawn").dataset.subject}`;

function measure(svg) {
  const [originX, originY, scale] = numbers(svg.dataset.origin);
  const [startX, startY, milesPerPixel] = numbers(svg.dataset.placing);
  const { width, height } = svg.viewBox.baseVal;
  const size = scale * milesPerPixel;
  const pixelAt = ([x, y]) => [startX + (x - originX) / size, startY + (y - originY) / size];
  const first = { middle: pixelAt([width / 2, height / 2]), across: width / size };
  return {
    width,
    height,
    first,
    pixelAt,
    pointAt: ([x, y]) => [originX + (x - startX) * size, originY + (y - startY) * size],
    milesAt: ([x, y]) => [(x - startX) * milesPerPixel, (startY - y) * milesPerPixel],
    pixelOfMiles: ([east, north]) => [startX + east / milesPerPixel, startY - north / milesPerPixel],
  };
}

// That view, with her mark above any card that has opened over it.
function clearOfCard(chart, view) {
  const svg = drawingIn(chart);
  const [mark, over] = [svg.querySelector("[data-run]"), document.getElementById("over")];
  if (!(mark && over)) return view;
  const [sea, box, card] = [chart, svg, over].map((each) => each.getBoundingClientRect());
  const size = box.width / view.across;
  const [, pixel] = measure(svg).pixelAt(numbers(mark.dataset.run).slice(-2));
  const y = box.top + box.height / 2 + (pixel - view.middle[1]) * size;
  if (card.top < sea.top || card.top > sea.bottom || y < card.top - MARK_ROOM || y > sea.bottom) return view;
  const down = y - Math.max(card.top - 2 * MARK_ROOM, (sea.top + card.top) / 2);
  return { ...view, middle: [view.middle[0], view.middle[1] + down / size] };
}

const firstView = (chart) => clearOfCard(chart, measure(drawingIn(chart)).first);

// By chart: the height of the card when it was last drawn.
const cards = new Map();

// A view that the reader chose gives way only as a card opens or grows, so that they can still pan under it.
function makeWay(chart) {
  const [key, height] = [keyOf(chart), document.getElementById("over")?.offsetHeight ?? 0];
  if (views.has(key) && height > (cards.get(key) ?? 0)) views.set(key, clearOfCard(chart, views.get(key)));
  cards.set(key, height);
}

const viewOf = (chart) => views.get(keyOf(chart)) ?? firstView(chart);

function pixelUnder(chart, { clientX, clientY }) {
  const box = drawingIn(chart).getBoundingClientRect();
  const { middle, across } = viewOf(chart);
  const offsets = [clientX - box.left - box.width / 2, clientY - box.top - box.height / 2];
  return middle.map((value, axis) => value + (offsets[axis] * across) / box.width);
}

// Drawing

function set(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

function roundNumber(most) {
  const power = 10 ** Math.floor(Math.log10(most * 1.0001));
  return power * [5, 2, 1].find((step) => step * power <= most * 1.0001);
}

function drawScale(svg, zoom, [left, top], { width, height }) {
  const bar = svg.querySelector("[data-scale]");
  if (!bar) return;
  const amount = roundNumber(bar.dataset.scale / zoom);
  const stretch = (amount * zoom) / bar.dataset.scale;
  const unit = bar.dataset.unit.split(",")[Number(amount !== 1)];
  set(bar.firstElementChild, "transform", `scale(${stretch} 1)`);
  bar.lastElementChild.textContent = `${amount.toLocaleString("en-GB")} ${unit}`;

  const grid = svg.querySelector("[data-grid]");
  if (!grid) return;
  const step = grid.dataset.grid * stretch;
  const [x, y] = numbers(svg.dataset.origin);
  let lines = "";
  // A chart that fills its box shows beyond its own edges.
  const spare = svg.matches(".filling") ? step * Math.ceil(width / step) : 0;
  const [right, bottom] = [width + spare, height + spare];
  for (let at = ((left + x * zoom) % step) - spare; at < right; at += step) lines += `M${at} ${-spare}V${bottom}`;
  for (let at = ((top + y * zoom) % step) - spare; at < bottom; at += step) lines += `M${-spare} ${at}H${right}`;
  set(grid.firstElementChild, "d", lines);
}

// Asks for the smallest copy of the map that is sharp on this screen, and never goes back to a smaller.
function sharpen(svg, zoom, { width }) {
  const image = svg.querySelector("[data-sides] image");
  if (!image) return;
  const longest = Math.max(image.getAttribute("width"), image.getAttribute("height"));
  const needed = (longest * zoom * svg.getBoundingClientRect().width * Math.min(2, devicePixelRatio)) / width;
  const sides = numbers(image.parentElement.dataset.sides);
  const [address, present] = image.getAttribute("href").split("&side=");
  const enough = sides.find((side) => side >= needed * 0.9) ?? sides.at(-1);
  sharpest.set(address, Math.max(enough, present, sharpest.get(address) ?? 0));
  set(image, "href", `${address}&side=${sharpest.get(address)}`);
}

function drawPicked(chart, world, zoom, { pointAt, pixelOfMiles }) {
  world.querySelector(".picked")?.remove();
  const points = inputsFor(chart)
    .filter((input) => input.value)
    .map((input) => pointAt("pixels" in input.dataset ? numbers(input.value) : pixelOfMiles(numbers(input.value))))
    .filter(([x, y]) => Number.isFinite(x + y));
  if (!points.length) return;
  const radius = 4 / zoom;
  const dots = points.map(([x, y]) => `M${x - radius} ${y}a${radius} ${radius} 0 1 0 0 ${-radius / 100}z`);
  const picked = document.createElementNS(world.namespaceURI, "path");
  picked.setAttribute("class", "picked");
  picked.setAttribute("d", `M${points.join(" ")}${dots.join("")}`);
  world.append(picked);
}

function draw(chart) {
  const svg = drawingIn(chart);
  chart.toggleAttribute("data-moved", views.has(keyOf(chart)));
  chart.toggleAttribute("data-picking", inputsFor(chart).length > 0);
  if (!svg?.getBoundingClientRect().width) return;
  makeWay(chart);
  const measures = measure(svg);
  const { middle, across } = viewOf(chart);
  const zoom = measures.first.across / across;
  const [x, y] = measures.pointAt(middle);
  const shift = [measures.width / 2 - x * zoom, measures.height / 2 - y * zoom];
  const world = svg.querySelector(".world");
  set(world, "transform", `translate(${shift}) scale(${zoom})`);
  const shrunk = svg.matches(".filling") ? svg.getBoundingClientRect().width / measures.width : 1;
  const signs = Math.max(1, LEAST_SIGNS / shrunk) / zoom;
  for (const pin of world.querySelectorAll("[data-pin]")) {
    const still = numbers(pin.dataset.pin).map((value) => value * (1 - signs));
    set(pin, "transform", `translate(${still}) scale(${signs})`);
  }
  drawScale(svg, zoom, shift, measures);
  sharpen(svg, zoom, measures);
  drawPicked(chart, world, zoom, measures);
  updates.takeRecords();
  sail(chart, measures);
}

// By chart: the day on which her mark was last drawn.
const days = new Map();

// When a day has passed, her mark moves along its run, and a view that she leaves goes with her.
function sail(chart, { pixelAt, width, height }) {
  const mark = drawingIn(chart).querySelector("[data-run]");
  if (!mark) return;
  const [day, before] = [Number(mark.dataset.day), days.get(keyOf(chart))];
  days.set(keyOf(chart), day);
  if (!(day > before)) return;
  const run = mark.dataset.run.split(" ").map(numbers);
  const [x, y] = run.at(-1);
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
    const frames = run.map((point) => ({ translate: `${point[0] - x}px ${point[1] - y}px` }));
    mark.animate(frames, { duration: RUN_MS, easing: "ease-in-out" });
  }
  const view = views.get(keyOf(chart));
  const reach = [0.5, height / width / 2].map((share) => share * view?.across);
  const shows = (point) => pixelAt(point).every((value, axis) => Math.abs(value - view.middle[axis]) < reach[axis]);
  if (view && shows(run[0]) && !shows([x, y])) show(chart, { middle: pixelAt([x, y]), across: view.across });
}

const drawAll = () => document.querySelectorAll(".viewport").forEach(draw);

// A live update puts a chart back as the server drew it. This runs before that is painted.
const updates = new MutationObserver(drawAll);
updates.observe(document.body, { subtree: true, childList: true, attributes: true });
addEventListener("resize", drawAll);

// Moving

function show(chart, view) {
  if (view) views.set(keyOf(chart), view);
  else views.delete(keyOf(chart));
  draw(chart);
}

function zoomBy(chart, factor, about = viewOf(chart).middle) {
  const view = viewOf(chart);
  const first = measure(drawingIn(chart)).first.across;
  const least = Math.min(view.across, first / MOST_ZOOM);
  const across = Math.max(least, Math.min(Math.max(view.across, first * MOST_ZOOM), view.across / factor));
  const middle = view.middle.map((value, axis) => about[axis] + ((value - about[axis]) * across) / view.across);
  show(chart, { middle, across });
}

// In widths of the chart.
function panBy(chart, right, down) {
  const { middle, across } = viewOf(chart);
  show(chart, { middle: [middle[0] + right * across, middle[1] + down * across], across });
}

const CONTROLS = {
  in: (chart) => zoomBy(chart, STEP),
  out: (chart) => zoomBy(chart, 1 / STEP),
  reset: (chart) => {
    chart.focus({ preventScroll: true });
    show(chart, null);
  },
};
const KEYS = {
  "+": CONTROLS.in,
  "=": CONTROLS.in,
  "-": CONTROLS.out,
  0: CONTROLS.reset,
  ArrowLeft: (chart, step) => panBy(chart, -step, 0),
  ArrowRight: (chart, step) => panBy(chart, step, 0),
  ArrowUp: (chart, step) => panBy(chart, 0, -step),
  ArrowDown: (chart, step) => panBy(chart, 0, step),
  Enter: (chart) => pick(chart, viewOf(chart).middle),
};

// Picking

const inputsFor = (chart) =>
  [...document.querySelectorAll(`input[data-chart="${chart.id}"]:enabled`)].filter(
    (input) => !input.closest("details:not([open]), dialog:not([open]), [hidden]"),
  );

// The named point that is near enough to have been meant.
function signNear(chart, pixel) {
  const svg = drawingIn(chart);
  const { pixelOfMiles } = measure(svg);
  const reach = (SNAP_REACH * viewOf(chart).across) / svg.getBoundingClientRect().width;
  return [...svg.querySelectorAll("[data-point]")]
    .map(({ dataset }) => ({ ...dataset, pixel: pixelOfMiles(numbers(dataset.point)) }))
    .map((sign) => ({ ...sign, gap: Math.hypot(sign.pixel[0] - pixel[0], sign.pixel[1] - pixel[1]) }))
    .filter(({ gap }) => gap <= reach)
    .sort((a, b) => a.gap - b.gap)[0];
}

// With no form waiting for a point, the page may have something to offer there.
function pointOut(chart, clicked) {
  const svg = drawingIn(chart);
  const sign = signNear(chart, clicked);
  const pixel = sign?.pixel ?? clicked;
  const { middle, across } = viewOf(chart);
  const box = svg.getBoundingClientRect();
  const centre = [box.left + box.width / 2, box.top + box.height / 2];
  const detail = {
    sign,
    miles: measure(svg).milesAt(pixel).map((value) => Number(value.toFixed(6))),
    onScreen: centre.map((value, axis) => value + ((pixel[axis] - middle[axis]) * box.width) / across),
  };
  chart.dispatchEvent(new CustomEvent("chart:pointed", { bubbles: true, detail }));
}

// Several inputs for one chart are filled in turn.
function pick(chart, clicked) {
  const inputs = inputsFor(chart);
  if (!inputs.length) return pointOut(chart, clicked);
  if (inputs.every((input) => input.value)) for (const input of inputs) input.value = "";
  const input = inputs.find((each) => !each.value);
  const { pixel = clicked } = signNear(chart, clicked) ?? {};
  const point = "pixels" in input.dataset ? pixel : measure(drawingIn(chart)).milesAt(pixel);
  input.value = point.map((value) => Number(value.toFixed(6))).join(", ");
  // A chart is fitted to what is on it, but must not shift under the next click.
  if (chart.matches(".plotter > *, .plotting *")) show(chart, views.get(keyOf(chart)) ?? { ...viewOf(chart), held: true });
  else draw(chart);
  // A click may imply a choice, unless the GM has already made one.
  const implied = document.getElementById(input.dataset.ticks);
  if (implied?.form.elements[implied.name][0].checked) implied.checked = true;
  input.dispatchEvent(new Event("change", { bubbles: true }));
  if (input.dataset.then) document.getElementById(input.dataset.then)?.focus();
}

// Listening

const chartAt = ({ target }) => target.closest?.(".viewport");

document.addEventListener("pointerdown", (event) => {
  const chart = chartAt(event);
  if (event.isPrimary) {
    pointers.clear();
    dragged = 0;
  }
  if (!chart || event.button || event.target.closest("button")) return;
  pointers.set(event.pointerId, { chart, clientX: event.clientX, clientY: event.clientY });
});

document.addEventListener("pointermove", (event) => {
  const last = pointers.get(event.pointerId);
  if (!last) return;
  const { chart } = last;
  const [right, down] = [last.clientX - event.clientX, last.clientY - event.clientY];
  dragged = Math.max(dragged, Math.hypot(right, down));
  if (dragged < LEAST_DRAG) return;
  const other = [...pointers.values()].find((each) => each !== last);
  if (other) {
    const gap = (from) => Math.hypot(from.clientX - other.clientX, from.clientY - other.clientY) || 1;
    zoomBy(chart, gap(event) / gap(last), pixelUnder(chart, other));
  } else {
    // The start of a finger's scroll down the page is no pan.
    const scrolling = event.pointerType === "touch" && getComputedStyle(chart).touchAction !== "none";
    if (scrolling && Math.abs(down) > Math.abs(right)) return;
    const { width } = drawingIn(chart).getBoundingClientRect();
    panBy(chart, right / width, down / width);
  }
  Object.assign(last, { clientX: event.clientX, clientY: event.clientY });
});

for (const end of ["pointerup", "pointercancel"]) {
  document.addEventListener(end, ({ pointerId }) => pointers.delete(pointerId));
}

document.addEventListener("dragstart", (event) => chartAt(event) && event.preventDefault());

document.addEventListener("click", (event) => {
  const chart = chartAt(event);
  if (!chart) return;
  const control = event.target.closest("[data-zoom]");
  if (control) CONTROLS[control.dataset.zoom](chart);
  else if (dragged >= LEAST_DRAG) event.preventDefault();
  else if (event.target.closest(".drawn") && !event.target.closest("a")) pick(chart, pixelUnder(chart, event));
});

// The wheel scrolls the page past a chart, until the reader has taken hold of the chart.
document.addEventListener(
  "wheel",
  (event) => {
    const chart = chartAt(event);
    if (!chart || !(event.ctrlKey || chart.matches(":focus-within, .plotter > *, .bridge *"))) return;
    event.preventDefault();
    const distance = event.deltaY * (event.deltaMode ? 33 : 1) * (event.ctrlKey ? 4 : 1);
    zoomBy(chart, STEP ** Math.max(-1, Math.min(1, -distance / 120)), pixelUnder(chart, event));
  },
  { passive: false },
);

document.addEventListener("keydown", (event) => {
  const act = event.target.matches?.(".viewport") && KEYS[event.key];
  if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  act(event.target, event.shiftKey ? 0.01 : 0.1);
});

drawAll();
