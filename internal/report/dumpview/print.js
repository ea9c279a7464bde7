
// Printing. A graph is never made smaller than can be read: one that does not fit a page is cut into sheets that do.

// The room on A4 or Letter paper in landscape, in pixels, below a row's title and a sheet's.
const SHEET = { width: 960, height: 590 };
// At this scale the smallest label is 6 points high.
const PRINT_SCALE = 0.9;
// Neighbouring sheets share this much of the graph, so that a block which one cuts is whole on the other.
const OVERLAP = 40;
const MAX_SHEETS = 24;

// cuts gives the start and the length of each piece of a length.
function cuts(length, room) {
  const count = Math.max(1, Math.ceil((length - OVERLAP) / (room - OVERLAP)));
  const piece = (length + (count - 1) * OVERLAP) / count;
  return Array.from({ length: count }, (_, i) => [i * (piece - OVERLAP), piece]);
}

function sheetsOf(section) {
  const title = section.querySelector("h2").textContent;
  const sheet = (suffix, body) => element("div", { className: "sheet" }, element("h2", {}, title + suffix), body);
  const graph = section.querySelector(".graph");
  const size = graph?.viewBox.baseVal;
  const [columns, rows] = graph ? [cuts(size.width, SHEET.width / PRINT_SCALE), cuts(size.height, SHEET.height / PRINT_SCALE)] : [[], []];
  if (!graph || columns.length * rows.length > MAX_SHEETS) {
    return [sheet("", element("p", { className: "note" }, "Too large to print. The text has every block, and --dot has the graph."))];
  }
  return rows.flatMap(([y, height], row) => columns.map(([x, width], column) => {
    const part = graph.cloneNode(true);
    part.setAttribute("viewBox", [x, y, width, height].join(" "));
    part.setAttribute("width", width * PRINT_SCALE);
    part.setAttribute("height", height * PRINT_SCALE);
    const down = rows.length > 1 ? `; part ${row + 1} of ${rows.length} down` : "";
    const across = columns.length > 1 ? `; part ${column + 1} of ${columns.length} across` : "";
    return sheet(down + across, part);
  }));
}

function removeSheets() {
  for (const sheet of document.querySelectorAll(".sheet")) sheet.remove();
}

addEventListener("beforeprint", () => {
  removeSheets();
  for (const strip of document.querySelectorAll("details[open] .strip.graphs")) strip.append(...[...strip.children].flatMap(sheetsOf));
});
addEventListener("afterprint", removeSheets);
