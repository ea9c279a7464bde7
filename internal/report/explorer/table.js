
// The table of all methods. It draws only the first rows that match.

const PAGE_ROWS = 15;

const CONTROLS = ["search", "source", "variant", "unit", "differing", "more", "count"];
const controls = Object.fromEntries(CONTROLS.map((id) => [id, document.getElementById(id)]));

// A column is "name", "spread", or the index of an encoding. Until a header is clicked, the best matches of a search come first.
const order = { column: "spread", direction: -1, isChosen: false };
let shownRows = PAGE_ROWS;

// dotted lets Type.Method and Type::Method, in any letter case, mean the same. It drops the bracket with
// which a compiler names the body of an async method, iterator or lambda: Type.<Method>d__5.MoveNext.
function dotted(name) {
  return searchable(name).replaceAll("::", ".").replace(/(^|\.)<+/g, "$1");
}

// splitName parts a dotted name from its parameters. A run gives those only to a method that has overloads.
function splitName(name) {
  const [, member, parameters] = name.match(/^([^(]*)(.*)$/s);
  return [member.trim(), parameters.replaceAll(" ", "")];
}

// closeness is 0 for the very name that was typed, and rises with each looser way in which it can be meant.
// It is LOOSE if the typed name is not in the method's in one piece.
const LOOSE = 4;
function closeness(method, typed) {
  const [member, parameters] = splitName(typed);
  const [ownMember, ownParameters] = splitName(dotted(method.name));
  if (`.${ownMember}`.endsWith(`.${member}`)) {
    if (parameters === ownParameters) return 0;
    if (parameters === "" || ownParameters === "") return 1;
    // A parameter's type may be typed without its namespace.
    return parameters.split(/\W+/).every((word) => ownParameters.includes(word)) ? 1 : 2;
  }
  return ownMember.includes(member) ? 3 : LOOSE;
}

// valueIn is what a method's cell shows first, and so what the column sorts by. It is NaN where there is nothing.
function valueIn(column, method, { variant, base, inPercent }) {
  const first = variant * run.encodings.length;
  const size = (encoding) => method.sizes?.[method.arms[first + encoding]] ?? NaN;
  if (column === base) return size(base);
  const sizes = column === "spread" ? run.encodings.map((_, encoding) => size(encoding)).filter((n) => !Number.isNaN(n)) : [];
  const change = column === "spread" ? Math.max(...sizes) - Math.min(...sizes) : size(column) - size(base);
  if (!Number.isFinite(change)) return NaN;
  return inPercent ? change / size(base) : change;
}

function differs(method, variant) {
  return new Set(versionsUnder(method, variant).filter((version) => version >= 0).map((version) => method.codes[version])).size > 1;
}

// matching looks for each dotted part by itself: the body of File.ReadAsync may be File.<InternalReadAsync>d__9.MoveNext.
function matching(setting) {
  const words = splitName(dotted(controls.search.value))[0].split(/[\s.]+/);
  const source = Number(controls.source.value);
  const has = (method, word) => method.key.includes(word) ||
    (/^\d+$/.test(word) && valueIn(setting.base, method, setting) === Number(word));
  return run.methods.filter((method) =>
    (source < 0 || method.source === source) &&
    words.every((word) => has(method, word)) &&
    (!controls.differing.checked || differs(method, setting.variant)));
}

function sorted(methods, setting) {
  if (order.column === "name") return methods.sort((a, b) => order.direction * ((a.key > b.key) - (a.key < b.key)));
  const keyed = methods.map((method) => [valueIn(order.column, method, setting), method]);
  keyed.sort(([a], [b]) => Number.isNaN(a) - Number.isNaN(b) || order.direction * (a - b) || 0);
  const typed = dotted(controls.search.value);
  if (typed && !order.isChosen) {
    for (const entry of keyed) entry[0] = closeness(entry[1], typed);
    keyed.sort(([a], [b]) => a - b);
  }
  return keyed.map(([, method]) => method);
}

function headerCell(column, title) {
  const button = element("button", {}, title);
  button.addEventListener("click", () => {
    order.direction = order.column === column ? -order.direction : column === "name" ? 1 : -1;
    order.column = column;
    order.isChosen = true;
    drawTable();
    document.querySelector("#method-table [aria-sort] button").focus();
  });
  const ariaSort = order.column !== column ? null : order.direction > 0 ? "ascending" : "descending";
  return element("th", { className: column === "name" ? "" : "n", ariaSort }, button);
}

function methodCell(column, method, setting) {
  const value = valueIn(column, method, setting);
  if (Number.isNaN(value)) return numberCell("quiet", "-");
  if (column === setting.base) return numberCell("", amount(value));
  const text = setting.inPercent ? percent(value) : amount(value);
  if (column === "spread") return numberCell(value === 0 ? "quiet" : "", text);
  const codes = versionsUnder(method, setting.variant).map((version) => method.codes[version]);
  return numberCell(toneOf(value), codes[column] === codes[setting.base] ? "=" : signed(text, value));
}

function countText(found) {
  const all = amount(run.methods.length, "");
  if (found > 0) {
    return `${amount(Math.min(found, shownRows), "")} of ${amount(found, "")} shown${found < run.methods.length ? `, out of ${all}` : ""}.`;
  }
  return `None of the ${all} methods matches. Its assembly may not be in this run (see the list "in"). Also not listed are methods ` +
    "without a handler, which get the same code under every encoding, and a workload's functions that differ little or not at all. " +
    "The command dump FILE --func NAME shows any method.";
}

function drawTable() {
  const variant = Number(controls.variant.value);
  const setting = { variant, base: baselineOf(variant), inPercent: controls.unit.value === "percent" };
  const columns = [setting.base, ...[...run.encodings.keys()].filter((encoding) => encoding !== setting.base), "spread"];
  const methods = sorted(matching(setting), setting);
  const row = (method) => element("tr", {},
    element("td", {}, element("a", { href: methodLink(method, variant) }, method.name), " ", element("small", {}, sourceName(method))),
    ...columns.map((column) => methodCell(column, method, setting)));
  const headers = [headerCell("name", "method"), ...columns.map((column) => headerCell(column, run.encodings[column] ?? column))];
  const shown = methods.slice(0, shownRows);
  document.getElementById("method-table").replaceChildren(
    element("thead", {}, element("tr", {}, ...headers)),
    element("tbody", {}, ...shown.map(row)));
  controls.count.textContent = countText(methods.length);
  if (shown.some(({ name }) => name.endsWith(".MoveNext"))) {
    controls.count.append(" The body of an async method or an iterator is called <Name>….MoveNext.");
  }
  controls.more.hidden = methods.length <= shownRows;
}

// lookUp gives the methods that a name fits best.
function lookUp(name, source) {
  const candidates = run.methods.filter((method) => source < 0 || method.source === source);
  const exact = candidates.filter((method) => method.name === name);
  if (exact.length > 0) return exact;
  const distances = candidates.map((method) => closeness(method, dotted(name)));
  const best = distances.reduce((a, b) => Math.min(a, b), LOOSE);
  return best === LOOSE ? [] : candidates.filter((_, i) => distances[i] === best);
}

// The history's entry keeps the table as the reader left it, for Back to restore.
function rememberTable() {
  const { search, source, variant, differing } = controls;
  const table = { search: search.value, source: source.value, variant: variant.value, differing: differing.checked, shownRows };
  history.replaceState({ ...history.state, table }, "");
}

function setTable(table) {
  for (const id of ["search", "source", "variant"]) controls[id].value = table[id];
  controls.differing.checked = table.differing;
  shownRows = table.shownRows;
}

// followLink opens the method that the address names. If that is not just one, the table shows what fits.
async function followLink() {
  const query = readQuery(location.hash);
  const source = run.sources.findIndex(({ name }) => name === query.in);
  const named = run.variants.findIndex(({ name }) => name === query.variant);
  const variant = named >= 0 ? named : Number(controls.variant.value);
  const found = query.method === undefined ? [] : lookUp(query.method, source);
  const isSearch = found.length !== 1 && (query.method ?? query.in) !== undefined;
  controls.variant.value = variant;
  if (history.state?.table) setTable(history.state.table);
  else if (isSearch) setTable({ search: query.method ?? "", source, variant, differing: false, shownRows: PAGE_ROWS });
  drawTable();
  if (found.length === 1) return showMethod(run.methods.indexOf(found[0]), variant, query);
  panel.hidden = true;
  if (isSearch) document.getElementById("methods").scrollIntoView();
}

async function startExplorer() {
  run = await unpack("table");
  for (const method of run.methods) method.key = dotted(`${method.name} ${run.sources[method.source].name}`);
  const options = (list) => list.map(({ name }, value) => element("option", { value }, name));
  controls.source.append(...options(run.sources));
  controls.variant.append(...options(run.variants));
  document.getElementById("explorer").addEventListener("input", ({ target }) => {
    if (target === controls.search) order.isChosen = false;
    shownRows = PAGE_ROWS;
    drawTable();
  });
  controls.more.addEventListener("click", () => {
    shownRows *= 4;
    drawTable();
  });
  addEventListener("click", ({ target }) => {
    const link = target.closest("a[href^='#']");
    if (!link || link.hash === location.hash) return;
    rememberTable();
    openedHere = true;
  });
}

const started = startExplorer();
arrivals.push(async () => {
  await started;
  await followLink();
  document.getElementById("explorer").ariaBusy = "false";
});
