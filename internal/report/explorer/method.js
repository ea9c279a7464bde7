
// One method: its size under every arm, why two encodings differ, their code, and its other figures.

// CONTEXT is how many equal lines stay on show around a difference.
const CONTEXT = 4;

const panel = document.getElementById("method");

// openedHere says that the reader came to the method from another place in this page, to which Close leads back.
let openedHere = false;

function grid(titles, rows, textColumns = 1) {
  const header = titles.map((title, i) => element("th", { className: i < textColumns ? "" : "n" }, title));
  const table = element("table", {}, element("thead", {}, element("tr", {}, ...header)), element("tbody", {}, ...rows));
  return watchWidth(element("div", { className: "table" }, table));
}

// figureOf is undefined for the version -1.
function figureOf(view, version, figure) {
  const { figures } = view.detail;
  if (version < 0) return undefined;
  return figures[0][figure] + (version > 0 ? figures[version][figure] : 0);
}

function figureNamed(view, version, title) {
  return figureOf(view, version, view.figures.findIndex((shown) => shown.title === title));
}

// figureRow shows one figure under each encoding of a variant, with its change from the baseline.
function figureRow(view, title, variant, figure) {
  const { unit } = view.figures[figure];
  const values = versionsUnder(view.method, variant).map((version) => figureOf(view, version, figure));
  const base = values[baselineOf(variant)];
  const cells = values.map((value) => {
    if (value === undefined) return numberCell("quiet", "-");
    const change = value - (base ?? value);
    if (change === 0) return numberCell("", amount(value, unit));
    const share = base > 0 ? `, ${signed(percent(change / base), change)}` : "";
    return numberCell(toneOf(change), amount(value, unit), element("small", {}, ` ${signed(amount(change, unit), change)}${share}`));
  });
  return element("tr", {}, element("td", {}, title), ...cells);
}

function sizeTable(view) {
  const rows = run.variants.map(({ name }, variant) => {
    const link = element("a", { href: methodLink(view.method, variant) }, name);
    link.addEventListener("click", (event) => {
      event.preventDefault();
      event.stopPropagation();
      controls.variant.value = view.variant = variant;
      drawTable();
      redrawMethod(view);
    });
    const row = figureRow(view, link, variant, 0);
    row.classList.toggle("chosen", variant === view.variant);
    return row;
  });
  return grid(["code size by variant", ...run.encodings], rows);
}

function figureTable(view) {
  const rows = view.figures.map(({ title }, figure) => figureRow(view, title, view.variant, figure));
  return grid([run.variants[view.variant].name, ...run.encodings], rows);
}

// furthest picks the encoding that is most worth comparing with another: by size, or else by code.
function furthest(method, variant, from) {
  const versions = versionsUnder(method, variant);
  const distance = (version, encoding) => {
    if (encoding === from) return -2;
    if (version < 0 || versions[from] < 0) return -1;
    return Math.abs(method.sizes[version] - method.sizes[versions[from]]) +
      (method.codes[version] === method.codes[versions[from]] ? 0 : 0.5);
  };
  const distances = versions.map(distance);
  return distances.indexOf(Math.max(...distances));
}

// pairGaps lists the counters that differ between the two chosen encodings, or is undefined if none were kept.
function pairGaps(view) {
  const kept = view.detail.gaps?.[view.variant];
  const columns = view.pair.map((encoding) => kept?.encodings.indexOf(run.encodings[encoding]) ?? -1);
  if (columns.includes(-1)) return undefined;
  return kept.gaps.map((gap) => ({ ...gap, n: columns.map((column) => gap.n[column]) })).filter(({ n }) => n[0] !== n[1]);
}

function why(view, versions) {
  const [left, right] = view.pair.map((encoding) => run.encodings[encoding]);
  const say = (...words) => element("p", { id: "why" }, ...words);
  const contrast = (what, n) => `${what}: ${n[0]} under ${left}, ${n[1]} under ${right}`;
  if (versions.includes(-1)) {
    const isWorkload = run.sources[view.method.source].isWorkload;
    if (isWorkload) return [say("Under this variant its code differs little or not at all, so no figures were kept.")];
    return [say("It was not compiled under both.")];
  }
  if (view.method.codes[versions[0]] === view.method.codes[versions[1]]) return [say(`The code is identical under ${left} and ${right}.`)];

  const likely = likelyCause(view, versions);
  const outcome = element("div", {},
    ...(likely ? [element("p", { id: "likely" }, element("strong", {}, "Likely cause: "), likely)] : []),
    element("p", { id: "outcome" }, outcomeOf(view, versions)));
  const gaps = pairGaps(view);
  if (!gaps) return [outcome, say("The run kept no counts of its passes; the command below names the first that differs.")];
  if (gaps.length === 0) {
    return [outcome, say("Every pass counts the same under both, so the code differs by the edges themselves, " +
      "or by the choice of registers.")];
  }

  const first = gaps.filter((gap) => gap.step === gaps[0].step);
  const rows = gaps.map(({ pass, what, n }) =>
    element("tr", {}, ...[pass, what].map((text) => element("td", {}, text)), ...n.map((count) => numberCell("", count))));
  const explained = [...new Set([gaps[0].pass, gaps.at(-1).pass])].filter((pass) => view.causes?.[pass]);
  return [
    outcome,
    say("The first pass that differs is ", element("strong", {}, gaps[0].pass),
      ` (${first.map(({ what, n }) => contrast(what, n)).join("; ")}).`),
    element("ul", { id: "cause" }, ...explained.map((pass) => element("li", {}, `${pass} ${view.causes[pass]}`))),
    element("details", {}, element("summary", {}, "Every count that differs, in the pipeline's order"),
      grid(["pass", "what it did", left, right], rows, 2)),
  ];
}

// outcomeOf says where the bytes went, and which of the counts that stand for instructions moved with them.
function outcomeOf(view, versions) {
  const [left, right] = view.pair.map((encoding) => run.encodings[encoding]);
  const moved = (titles, word) => titles.flatMap((title) => {
    const [from, to] = versions.map((version) => figureNamed(view, version, title));
    return from === to ? [] : [`${title} ${word(from, to)}`];
  }).join(", ");
  const growth = view.method.sizes[versions[1]] - view.method.sizes[versions[0]];
  const size = growth === 0 ? "as large as" : `${amount(Math.abs(growth))} ${growth > 0 ? "larger" : "smaller"} than`;
  const parts = moved(["hot code", "cold code", "tables"], (from, to) => signed(amount(to - from), to - from));
  const counts = moved(["spills", "reloads", "phis", "locals in memory"], (from, to) => `${from}\u00a0→\u00a0${to}`);
  return `Under ${right} it is ${size} under ${left}${parts && `: ${parts}`}.${counts && ` Also changed: ${counts}.`}`;
}

// SPILL_BYTES is the usual length of a store to the frame, or a load from it.
const SPILL_BYTES = 5;

// likelyCause says why the larger of two versions is so, if the passes' counts show it, or if one thing accounts for
// most of the added bytes. Otherwise it is "": a figure that merely differs may well be a consequence.
function likelyCause(view, versions) {
  const larger = Number(view.method.sizes[versions[1]] > view.method.sizes[versions[0]]);
  const [small, large] = [1 - larger, larger].map((side) => run.encodings[view.pair[side]]);
  const excess = (title) => figureNamed(view, versions[larger], title) - figureNamed(view, versions[1 - larger], title);
  const growth = excess("code size");
  const isMost = (bytes) => growth > 0 && 2 * bytes > growth;
  const removals = (pairGaps(view) ?? []).filter(({ what }) => what === "regions removed");
  const removed = removals.reduce((total, { n }) => total + n[1 - larger] - n[larger], 0);
  if (growth > 0 && removed > 0) return `under ${small} the optimizer removes more regions, with their handlers (+${removed}).`;
  if (isMost(excess("cold code")) && isMost(SPILL_BYTES * excess("spills")) && excess("phis") > 0 && excess("locals in memory") < 0) {
    return `under ${large} more locals reach a handler as phis, so their stores are repeated on each edge into it. ` +
      `Under ${small} they are stored once, where they are written.`;
  }
  const moves = excess("spills") + excess("reloads");
  if (isMost(SPILL_BYTES * moves)) {
    return `the allocator, which reads other edges under ${large}, adds more spills and reloads there (+${moves}).`;
  }
  if (isMost(excess("tables"))) return `the unwinder's tables, which under ${large} describe more places to throw from or to land at.`;
  return "";
}

// largestChange finds the first row of the longest run of lines that differ.
function largestChange(rows) {
  let best, bestLength = 0, length = 0;
  rows.forEach((row, i) => {
    length = row.querySelector(".changed") ? length + 1 : 0;
    if (length > bestLength) {
      best = rows[i + 1 - length];
      bestLength = length;
    }
  });
  return best;
}

// codeRows folds each long run of lines in which nothing real changes.
function codeRows(left, right) {
  const pairs = pairLines(left, right);
  const cell = (text, kind) => element("td", { className: text === undefined ? "gap" : kind }, text ?? "");
  const draw = (pair) => element("tr", {}, cell(left[pair.left], pair.kind), cell(right[pair.right], pair.kind));
  const isNear = (i) => pairs.slice(Math.max(0, i - CONTEXT), i + CONTEXT + 1).some(({ kind }) => kind === "changed");
  const rows = [];
  for (let start = 0, end; start < pairs.length; start = end) {
    for (end = start + 1; end < pairs.length && isNear(end) === isNear(start); ) end++;
    const stretch = pairs.slice(start, end);
    if (isNear(start) || stretch.length <= 2 * CONTEXT) {
      rows.push(...stretch.map(draw));
      continue;
    }
    const renamed = stretch.filter(({ kind }) => kind === "renamed").length;
    const button = element("button", {}, `⋯ ${stretch.length} lines alike${renamed > 0 ? `, ${renamed} with other registers` : ""}`);
    const row = element("tr", {}, element("td", { colSpan: 2, className: "gap" }, button));
    button.addEventListener("click", () => row.replaceWith(...stretch.map(draw)));
    rows.push(row);
  }
  return rows;
}

function code(view, versions) {
  const texts = versions.map((version) => view.listings?.[view.detail.listings?.[version] - 1]);
  if (!texts.every(Boolean)) return [element("p", { className: "note" }, "The run keeps the code of only the methods that differ most.")];
  const mark = (className, text) => element("span", { className }, text);
  const header = element("tr", {}, ...view.pair.map((encoding) => element("th", {}, run.encodings[encoding])));
  const rows = codeRows(...texts.map((text) => text.trimEnd().split("\n")));
  const box = element("div", { className: "code" }, element("table", {}, element("thead", {}, header), element("tbody", {}, ...rows)));
  const largest = largestChange(rows);
  const jump = element("button", { className: "button", id: "largest", hidden: !largest }, "Go to the largest change");
  jump.addEventListener("click", () => {
    box.scrollTop += largest.getBoundingClientRect().top - box.getBoundingClientRect().top - 3 * header.offsetHeight;
    box.scrollIntoView({ block: "nearest" });
  });
  return [
    element("p", { className: "note" }, "A line is ", mark("changed", "on one side only"), ", has ",
      mark("renamed", "other registers"), ", or just ", mark("shifted", "another place in the frame"), ". ", jump),
    box,
  ];
}

function dumpCommand(view) {
  const quote = (word) => (/^[\w./:,+@%-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  const encodings = [...new Set(view.pair)].map((encoding) => run.encodings[encoding]).join(",");
  const { command } = run.sources[view.method.source];
  return `${command} ${quote(view.method.name)} --encoding ${quote(encodings)} ${run.variants[view.variant].flags}`;
}

function comparison(view) {
  const versions = view.pair.map((encoding) => versionsUnder(view.method, view.variant)[encoding]);
  const picker = (label, side) => element("label", {}, label, choice(run.encodings, view.pair[side], (encoding) => {
    view.pair[side] = encoding;
    redrawMethod(view);
    panel.querySelectorAll("#pair select")[side].focus({ preventScroll: true });
  }));
  return [
    element("div", { className: "controls", id: "pair" }, picker("compare ", 0), picker("with ", 1)),
    ...why(view, versions),
    ...code(view, versions),
    element("p", {}, "To follow it pass by pass (a relative path starts at the folder in which the run was made):"),
    element("pre", { className: "command" }, dumpCommand(view)),
  ];
}

function drawMethod(view) {
  const close = element("button", { className: "button" }, "Close");
  close.addEventListener("click", () => (openedHere ? history.back() : (location.hash = "methods")));
  panel.replaceChildren(
    close,
    element("h3", {}, view.method.name),
    element("p", { className: "note" }, [sourceName(view.method), view.detail.facts].filter(Boolean).join(": ")),
    ...(view.detail.problems ?? []).map((problem) => element("p", { className: "warning" }, problem)),
    sizeTable(view),
    element("h4", {}, `Why it differs under the variant ${run.variants[view.variant].name}`),
    ...comparison(view),
    element("h4", {}, "All its figures"),
    figureTable(view));
}

// redrawMethod follows a change of the variant or the pair. The address keeps up, and the history gains no entry.
function redrawMethod(view) {
  history.replaceState(history.state, "", methodLink(view.method, view.variant, view.pair));
  drawMethod(view);
}

// showMethod compares the encodings that the address names: by default the baseline, and the one that differs most from it.
async function showMethod(index, variant, query) {
  const [details, listings] = await Promise.all([unpack("details"), unpack("listings")]);
  const method = run.methods[index];
  const [against, encoding] = [query.against, query.encoding].map((name) => run.encodings.indexOf(name));
  const base = against >= 0 ? against : baselineOf(variant);
  const pair = [base, encoding >= 0 ? encoding : furthest(method, variant, base)];
  drawMethod({ method, variant, pair, listings, figures: details.figures, causes: details.causes, detail: details.methods[index] });
  panel.hidden = false;
  panel.scrollIntoView();
}
