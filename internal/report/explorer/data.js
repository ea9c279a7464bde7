
// The explorer's data, as widget.go packs it, and how its numbers read.

// run is the table's data, once unpacked.
let run;

// versionsUnder gives, for each encoding, the index of a method's version under a variant, or -1.
function versionsUnder(method, variant) {
  const count = run.encodings.length;
  return method.arms.slice(variant * count, (variant + 1) * count);
}

function baselineOf(variant) {
  return run.encodings.indexOf(run.variants[variant].baseline);
}

function amount(n, unit = " B") {
  return n.toLocaleString("en") + unit;
}

function signed(text, change) {
  return change > 0 ? `+${text}` : text;
}

// A real change never reads as zero.
function percent(share) {
  const size = Math.abs(100 * share);
  return `${(100 * share).toFixed(size === 0 || size >= 0.095 ? 1 : size >= 0.005 ? 2 : 3)}%`;
}

function toneOf(change) {
  return ["good", "quiet", "bad"][Math.sign(change) + 1];
}

function numberCell(tone, ...children) {
  return element("td", { className: `n ${tone}` }, ...children);
}

function sourceName(method) {
  const { name, isWorkload } = run.sources[method.source];
  return isWorkload ? `workload ${name}` : name;
}

// methodLink may name the pair of encodings to compare, by their indexes.
function methodLink(method, variant, pair) {
  const query = { method: method.name, in: run.sources[method.source].name, variant: run.variants[variant].name };
  if (pair) Object.assign(query, { against: run.encodings[pair[0]], encoding: run.encodings[pair[1]] });
  return "#" + Object.entries(query).map(([key, value]) => `${key}=${encodeURIComponent(value)}`).join("&");
}

// readQuery takes "#method=NAME&in=SOURCE" apart. A name that was typed or pasted may hold a bare & or %.
function readQuery(hash) {
  const query = {};
  for (const part of hash.slice(1).split(/&(?=(?:method|in|variant|against|encoding)=)/)) {
    const [, key, value] = part.match(/^(\w+)=(.*)$/s) ?? [];
    if (key) query[key] = decodeURIComponent(value.replace(/%(?![0-9a-f]{2})/gi, "%25"));
  }
  return query;
}

function choice(labels, selected, onChange) {
  const select = element("select", {}, ...labels.map((label, value) => element("option", { value }, label)));
  select.value = selected;
  select.addEventListener("change", () => onChange(Number(select.value)));
  return select;
}
