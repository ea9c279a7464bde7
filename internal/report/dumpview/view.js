
// The rows. Each is drawn when it opens, from the versions that the encodings on show have.

const folds = [...document.querySelectorAll("main > details")];
const hiddenEncodings = new Set();
// data is the viewData of data.go, once unpacked.
let data;

// CONTEXT is how many lines that are alike stay around one that differs, when only those are shown.
const CONTEXT = 2;
const LABEL = /^([\w.]+):/;

// columnsOf keeps, of a row's versions, those on show, each with only its members on show.
function columnsOf(row) {
  return row.versions
    .map((version) => ({ ...version, members: version.members.filter((member) => !hiddenEncodings.has(member.encoding)) }))
    .filter((version) => version.members.length > 0);
}

// blocksOf cuts a text before each label, into {label, lines} with the indexes of the lines.
function blocksOf(texts) {
  const blocks = [];
  texts.forEach((text, line) => {
    const label = text.match(LABEL)?.[1] ?? (text === "}" ? text : undefined);
    if (label !== undefined || line === 0) blocks.push({ label, lines: [] });
    blocks.at(-1).lines.push(line);
  });
  return blocks;
}

// inOrderOf lists a text's lines with its blocks in the order that another text gives them.
// A block that the other lacks stays after the one before it.
function inOrderOf(other, texts) {
  const places = new Map(blocksOf(other).map(({ label }, place) => [label, place]));
  let place = 0;
  const placed = blocksOf(texts).map(({ label, lines }) => {
    place = places.get(label) ?? place;
    return { place, lines };
  });
  return placed.sort((a, b) => a.place - b.place).flatMap(({ lines }) => lines);
}

// pairColumns is pairLines for two columns. One more edge can move whole blocks in the IR's text, which
// is no difference, so the IR's blocks are moved back if that leaves fewer lines unpaired.
function pairColumns(first, other, isIR) {
  const asPrinted = pairLines(first.lines, other.lines);
  if (!isIR) return asPrinted;
  const order = inOrderOf(first.lines, other.lines);
  const moved = pairLines(first.lines, order.map((line) => other.lines[line])).map((pair) => ({ ...pair, right: order[pair.right] ?? -1 }));
  const unpaired = (pairs) => pairs.filter(({ kind }) => kind === "changed").length;
  return unpaired(moved) < unpaired(asPrinted) ? moved : asPrinted;
}

// align gives each column the same number of cells {line, kind}, level with those of the first column
// that they match. A line of -1 is a gap. The first column marks what any of the others lacks.
function align(columns, isIR) {
  const height = columns[0].lines.length;
  // A column's slot 2i+1 holds the match of the first column's line i, and slot 2i what it adds before that.
  const slots = columns.map(() => Array.from({ length: 2 * height + 1 }, () => []));
  columns[0].lines.forEach((_, line) => slots[0][2 * line + 1].push({ line, kind: "same" }));
  columns.slice(1).forEach((column, index) => {
    let slot = 0;
    for (const { left, right, kind } of pairColumns(columns[0], column, isIR)) {
      if (left >= 0) slot = 2 * left + 1;
      if (right >= 0) slots[index + 1][slot].push({ line: right, kind });
      if (left >= 0 && kind === "changed") slots[0][slot][0].kind = kind;
      if (left >= 0) slot++;
    }
  });
  const heights = slots[0].map((_, slot) => Math.max(...slots.map((column) => column[slot].length)));
  const gap = { line: -1, kind: "gap" };
  return slots.map((column) => column.flatMap((cells, slot) => Array.from({ length: heights[slot] }, (_, i) => cells[i] ?? gap)));
}

function section(column, body) {
  const names = column.members.map((member) => data.encodings[member.encoding]).join(", ");
  const idle = column.members.every((member) => !member.changed);
  const title = element("h2", {}, element("span", {}, names, idle ? element("small", {}, " (unchanged)") : ""));
  // follow.js reads the column back from a click.
  return element("section", { column }, title, body);
}

// differingBlocks names the blocks of a column that hold a line which differs.
function differingBlocks(column, cells) {
  const names = new Set();
  let block;
  for (const { line, kind } of cells) {
    block = column.lines[line]?.match(LABEL)?.[1] ?? block;
    if (kind === "changed") names.add(block);
  }
  return names;
}

function graphSection(column, cells) {
  if (!column.graph) return section(column, element("p", { className: "note" }, "Too many blocks to draw; --dot has the graph."));
  const picture = element("div", { innerHTML: column.graph });
  const differing = differingBlocks(column, cells);
  for (const block of picture.querySelectorAll(".block")) block.classList.toggle("differs", differing.has(block.dataset.name));
  return section(column, picture);
}

// farFromDifferences says, for each level of aligned columns, whether no line near it differs.
function farFromDifferences(cells) {
  const differs = cells[0].map((_, level) => cells.some((column) => column[level].kind === "changed"));
  return differs.map((_, level) => cells.length > 1 && !differs.slice(Math.max(0, level - CONTEXT), level + CONTEXT + 1).includes(true));
}

function textSection(column, cells, far) {
  const fresh = new Set(column.new);
  const pre = element("pre", {});
  cells.forEach(({ line, kind }, level) => {
    const div = pre.appendChild(element("div", { line, className: kind }, column.lines[line] ?? ""));
    div.classList.toggle("new", fresh.has(line));
    div.classList.toggle("far", far[level]);
  });
  return section(column, pre);
}

function drawRow(index) {
  const row = data.rows[index];
  const columns = columnsOf(row);
  const strips = [];
  if (columns.length > 0) {
    const cells = align(columns, row.isIR);
    const far = farFromDifferences(cells);
    if (row.isIR) strips.push(element("div", { className: "strip graphs" }, ...columns.map((column, i) => graphSection(column, cells[i]))));
    strips.push(element("div", { className: "strip text" }, ...columns.map((column, i) => textSection(column, cells[i], far))));
  }
  // The columns' titles are equally tall, so that their lines stay level. Two names fit on a line.
  const longestTitle = Math.max(1, ...columns.map((column) => column.members.length));
  folds[index].style.setProperty("--title-lines", Math.ceil((longestTitle + 1) / 2));
  folds[index].querySelector(".versions").replaceChildren(...strips);
  markFollowed(index);
  scrollWithin(folds[index], ".graphs .differs");
  scrollWithin(folds[index], ".text .changed");
}

// scrollWithin brings the first match into view in its strip, and leaves the page where it is.
function scrollWithin(fold, selector) {
  const target = fold.querySelector(selector);
  const strip = target?.closest(".strip");
  if (!strip) return;
  const [inner, outer] = [target.getBoundingClientRect(), strip.getBoundingClientRect()];
  strip.scrollTop += inner.top - outer.top - outer.height / 3;
  if (inner.left < outer.left || inner.left > outer.right - 100) strip.scrollLeft += inner.left - outer.left - 20;
}

function openRow(index) {
  folds[index].open = true;
  if (data && !folds[index].querySelector(".strip")) drawRow(index);
}

function redraw() {
  for (const fold of folds) fold.querySelector(".versions").replaceChildren();
  folds.forEach((fold, index) => fold.open && drawRow(index));
}

function reveal(hash) {
  const index = folds.findIndex((fold) => `#${fold.id}` === hash);
  if (index < 0) return;
  openRow(index);
  folds[index].scrollIntoView();
  scrollWithin(folds[index], ".graphs .followed");
  scrollWithin(folds[index], ".text .followed, mark");
}

folds.forEach((fold, index) => fold.addEventListener("toggle", () => fold.open && openRow(index)));
addEventListener("click", (event) => reveal(event.target.closest("a")?.hash));

for (const box of document.querySelectorAll("[data-encoding]")) {
  box.addEventListener("change", () => {
    hiddenEncodings[box.checked ? "delete" : "add"](Number(box.dataset.encoding));
    redraw();
  });
}

document.getElementById("zoom").addEventListener("input", ({ target }) => {
  document.body.style.setProperty("--zoom", target.value / 100);
  target.nextElementSibling.value = `${target.value}%`;
});

document.getElementById("open-all").addEventListener("click", ({ target }) => {
  const open = folds.some((fold) => !fold.open);
  for (const fold of folds) fold.open = open;
  target.textContent = open ? "Close all" : "Open all";
});

unpack("rows").then((rows) => {
  data = rows;
  redraw();
  reveal(location.hash);
});
