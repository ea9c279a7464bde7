
// Tables: a header sorts by its column, and one that is long gets a filter.

const FILTER_FROM_ROWS = 15;
// A table of more columns than this fits on paper only if its words may break.
const TIGHT_FROM_COLUMNS = 12;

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
  table.classList.toggle("tight", headers.length >= TIGHT_FROM_COLUMNS);
}

// Links: the fold that a link leads to opens, with those around it.

function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  for (let fold = target?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  target?.scrollIntoView();
}

addEventListener("click", (event) => event.target.matches("a") && reveal(event.target.hash));
addEventListener("hashchange", () => reveal(location.hash));
reveal(location.hash);

// Printing: every fold opens, and closes again afterwards.

addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll("details:not([open])");
  for (const fold of closed) fold.open = true;
  addEventListener("afterprint", () => closed.forEach((fold) => (fold.open = false)), { once: true });
});
