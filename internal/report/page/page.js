
// Tables: a header sorts by its column, and one that is long gets a filter.

const FILTER_FROM_ROWS = 15;

// compareNumbers keeps the cells of one scale together, and those without a number last.
function compareNumbers(a, b, direction) {
  const [scaleA, scaleB] = [a.dataset.scale, b.dataset.scale];
  if (!scaleA || !scaleB) return !scaleA - !scaleB;
  return scaleA.localeCompare(scaleB) || direction * (a.dataset.n - b.dataset.n);
}

function compareTexts(a, b, direction) {
  return direction * a.textContent.localeCompare(b.textContent, "en", { numeric: true });
}

function sortBy(table, header) {
  const direction = header.ariaSort === "ascending" ? -1 : 1;
  for (const other of table.tHead.rows[0].cells) other.ariaSort = null;
  header.ariaSort = direction > 0 ? "ascending" : "descending";
  const compare = header.classList.contains("n") ? compareNumbers : compareTexts;
  const column = header.cellIndex;
  const rows = [...table.tBodies[0].rows];
  rows.sort((a, b) => compare(a.cells[column], b.cells[column], direction));
  table.tBodies[0].append(...rows);
}

// searchable lets "4285" find "4,285 B".
function searchable(text) {
  return text.toLowerCase().replace(/(?<=\d),(?=\d{3})/g, "");
}

function addFilter(table) {
  const input = element("input", { type: "search", placeholder: "Filter rows", ariaLabel: "Filter rows" });
  const none = element("p", { className: "note none", role: "status", hidden: true });
  input.addEventListener("input", () => {
    const words = searchable(input.value).split(/\s+/);
    const rows = [...table.tBodies[0].rows];
    for (const row of rows) {
      // A command names every encoding, so it would match nearly anything.
      const cells = [...row.cells].filter((cell) => !cell.querySelector("code"));
      const text = searchable(cells.map((cell) => cell.textContent).join(" "));
      row.hidden = !words.every((word) => text.includes(word));
    }
    none.hidden = rows.some((row) => !row.hidden);
    none.textContent = `None of the ${rows.length} rows matches “${input.value}”.`;
  });
  table.before(input);
  table.after(none);
}

for (const table of document.querySelectorAll(".table > table:has(thead)")) {
  const headers = table.tHead.rows[0].cells;
  for (const header of headers) header.querySelector("button").addEventListener("click", () => sortBy(table, header));
  if (table.tBodies[0].rows.length >= FILTER_FROM_ROWS) addFilter(table);
}

// watchWidth says so above a table that is wider than the window, and makes it reachable by the keyboard.
function watchWidth(box) {
  const observer = new ResizeObserver(() => {
    const isWider = box.querySelector("table").offsetWidth > box.clientWidth + 1;
    box.classList.toggle("wider", isWider);
    box.tabIndex = isWider ? 0 : -1;
  });
  for (const part of [box, box.querySelector("table")]) observer.observe(part);
  return box;
}

document.querySelectorAll(".table").forEach(watchWidth);

// Tabs: the list picks the one on show.

function showTab(tabs, index) {
  tabs.querySelector("select").selectedIndex = index;
  tabs.querySelectorAll(":scope > section").forEach((tab, i) => (tab.hidden = i !== index));
}

for (const tabs of document.querySelectorAll(".tabs")) {
  tabs.querySelector("select").addEventListener("change", ({ target }) => showTab(tabs, target.selectedIndex));
}

// Links: the fold or the tab that a link leads to opens, with those around it.

function reveal(hash) {
  let target = document.getElementById(hash.slice(1));
  for (let fold = target?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  if (target?.matches(".tabs > section")) {
    showTab(target.parentElement, [...target.parentElement.querySelectorAll(":scope > section")].indexOf(target));
    target = target.parentElement;
  }
  target?.scrollIntoView();
}

// History: each entry remembers the place at which the reader left it, and Back and Forward return there.
// The browser's own memory is a distance from the top, which a panel that opens above the place makes wrong.

history.scrollRestoration = "manual";

// arrivals are what a widget does when the address changes. The page scrolls once they are done.
const arrivals = [];

// A place is an element that stays in the page, and how far below the window's top it was.
const LANDMARKS = "h2, h3:not(article *), summary:not(article *), #explorer, article";

// While the address has changed and the page has not yet followed, its place is still that of the entry before.
let isArriving = true;

function rememberPlace() {
  if (isArriving) return;
  const landmarks = [...document.querySelectorAll(LANDMARKS)];
  const index = landmarks.findLastIndex((mark) => mark.checkVisibility() && mark.getBoundingClientRect().top < innerHeight / 2);
  if (index >= 0) history.replaceState({ ...history.state, place: { index, top: landmarks[index].getBoundingClientRect().top } }, "");
}

async function arrive() {
  const place = history.state?.place;
  for (const arrival of arrivals) await arrival();
  reveal(location.hash);
  const landmark = document.querySelectorAll(LANDMARKS)[place?.index];
  if (landmark?.checkVisibility()) scrollBy(0, landmark.getBoundingClientRect().top - place.top);
  isArriving = false;
}

addEventListener("click", ({ target }) => {
  const link = target.closest("a[href^='#']");
  if (!link) return;
  if (link.hash !== location.hash) return rememberPlace();
  // A link to where the address already points changes no hash.
  history.replaceState({ ...history.state, place: undefined }, "");
  arrive();
});
addEventListener("scrollend", rememberPlace);
addEventListener("popstate", () => {
  isArriving = true;
  arrive();
});
// The widgets' scripts follow this one, and add their arrivals first.
queueMicrotask(arrive);

// Printing: every fold opens, and closes again afterwards. Paper cannot scroll, so a long name may break between its parts.

function allowBreaks(cell) {
  for (const node of [...cell.childNodes]) {
    if (node.nodeType !== Node.TEXT_NODE) allowBreaks(node);
    else if (/\S{24}/.test(node.data)) node.replaceWith(...node.data.split(/(?<=[.,(<_/+])/).flatMap((part) => [part, element("wbr", {})]));
  }
}

addEventListener("beforeprint", () => {
  document.querySelectorAll(".table td").forEach(allowBreaks);
  const closed = document.querySelectorAll("details:not([open])");
  for (const fold of closed) fold.open = true;
  addEventListener("afterprint", () => closed.forEach((fold) => (fold.open = false)), { once: true });
});
