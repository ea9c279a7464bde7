
// The table of all methods. It draws only the first rows that match.

const PAGE_ROWS = 15;

const controls = Object.fromEntries(["search", "source", "variant", "unit", "differing", "more", "count"].map((id) => [id, document.getElementById(id)]));

// A column is "name", "spread", or the index of an encoding.
const order = { column: "spread", direction: -1 };
let shownRows = PAGE_ROWS;

// dotted lets Type.Method and Type::Method, in any letter case, mean the same. It drops the bracket with
// which a compiler names the body of an async method, iterator or lambda: Type.<Method>d__5.MoveNext.
function dotted(name) {
  return searchable(name).replaceAll("::", ".").replace(/(^|\.)<+/g, "$1");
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
  const words = dotted(controls.search.value).split(/[\s.]+/);
  const source = Number(controls.source.value);
  const has = (method, word) => method.key.includes(word) || (/^\d+$/.test(word) && valueIn(setting.base, method, setting) === Number(word));
  return run.methods.filter((method) =>
    (source < 0 || method.source === source) &&
    words.every((word) => has(method, word)) &&
    (!controls.differing.checked || differs(method, setting.variant)));
}

function sorted(methods, setting) {
  if (order.column === "name") return methods.sort((a, b) => order.direction * ((a.key > b.key) - (a.key < b.key)));
  const keyed = methods.map((method) => [valueIn(order.column, method, setting), method]);
  keyed.sort(([a], [b]) => Number.isNaN(a) - Number.isNaN(b) || order.direction * (a - b) || 0);
  return keyed.map(([, method]) => method);
}

function headerCell(column, title) {
  const button = element("button", {}, title);
  button.addEventListener("click", () => {
    order.direction = order.column === column ? -order.direction : column === "name" ? 1 : -1;
    order.column = column;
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
  if (found > 0) return `${amount(Math.min(found, shownRows), "")} of ${amount(found, "")} shown${found < run.methods.length ? `, out of ${all}` : ""}.`;
  return `None of the ${all} methods matches. Its assembly may not be in this run (see the list "in"), and eh-lab dump shows any method. Also not listed: methods without a handler, which get the same code under every encoding, and a workload's functions that differ little or not at all.`;
}

function drawTable() {
  const variant = Number(controls.variant.value);
  const setting = { variant, base: baselineOf(variant), inPercent: controls.unit.value === "percent" };
  const columns = [setting.base, ...[...run.encodings.keys()].filter((encoding) => encoding !== setting.base), "spread"];
  const methods = sorted(matching(setting), setting);
  const row = (method) => element("tr", {},
    element("td", {}, element("a", { href: methodLink(method, variant) }, method.name), " ", element("small", {}, sourceName(method))),
    ...columns.map((column) => methodCell(column, method, setting)));
  document.getElementById("method-table").replaceChildren(
    element("thead", {}, element("tr", {}, headerCell("name", "method"), ...columns.map((column) => headerCell(column, run.encodings[column] ?? column)))),
    element("tbody", {}, ...methods.slice(0, shownRows).map(row)));
  controls.count.textContent = countText(methods.length) +
    (methods.slice(0, shownRows).some(({ name }) => name.endsWith(".MoveNext")) ? " The body of an async method or an iterator is called <Name>….MoveNext." : "");
  controls.more.hidden = methods.length <= shownRows;
}

// lookUp tries ever looser ways in which a name can be meant, as dump does, and stops at the first that fits any.
function lookUp(name, source) {
  const wanted = dotted(name);
  const candidates = run.methods.filter((method) => source < 0 || method.source === source);
  const ways = [
    (method) => method.name === name,
    (method) => `.${dotted(method.name).split("(")[0]}`.endsWith(`.${wanted}`),
    (method) => dotted(method.name).includes(wanted),
  ];
  for (const fits of ways) {
    const found = candidates.filter(fits);
    if (found.length > 0) return found;
  }
  return [];
}

// followLink opens the method that the address names. If that is not just one, the table shows what fits.
async function followLink() {
  const query = readQuery(location.hash);
  if (query.method === undefined && query.in === undefined) {
    if (["#methods", "#differences"].includes(location.hash)) panel.hidden = true;
    return;
  }
  const source = run.sources.findIndex(({ name }) => name === query.in);
  const variant = run.variants.findIndex(({ name }) => name === query.variant);
  if (variant >= 0) controls.variant.value = variant;
  const found = query.method === undefined ? [] : lookUp(query.method, source);
  if (found.length === 1) {
    drawTable();
    return showMethod(run.methods.indexOf(found[0]), Number(controls.variant.value), run.encodings.indexOf(query.encoding));
  }
  panel.hidden = true;
  controls.search.value = query.method ?? "";
  controls.source.value = source;
  controls.differing.checked = false;
  drawTable();
  document.getElementById("methods").scrollIntoView();
}

async function startExplorer() {
  run = await unpack("table");
  for (const method of run.methods) method.key = dotted(`${method.name} ${run.sources[method.source].name}`);
  const options = (list) => list.map(({ name }, value) => element("option", { value }, name));
  controls.source.append(...options(run.sources));
  controls.variant.append(...options(run.variants));
  const explorer = document.getElementById("explorer");
  explorer.addEventListener("input", () => {
    shownRows = PAGE_ROWS;
    drawTable();
  });
  controls.more.addEventListener("click", () => {
    shownRows *= 4;
    drawTable();
  });
  addEventListener("hashchange", followLink);
  // A second click on the link that the address already holds changes no hash.
  addEventListener("click", ({ target }) => target.matches("a") && target.hash === location.hash && followLink());
  addEventListener("click", ({ target }) => {
    if (!target.matches("a") || panel.contains(target)) return;
    const isLater = explorer.compareDocumentPosition(target) === Node.DOCUMENT_POSITION_FOLLOWING;
    returnTo = isLater && document.getElementById("differences") ? "differences" : "methods";
  });
  drawTable();
  // The table has pushed down what the address led to.
  reveal(location.hash);
  await followLink();
  explorer.ariaBusy = "false";
}

startExplorer();
