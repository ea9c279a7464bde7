
// Following a name. A click picks a value, local or block of one encoding's IR, and it is marked in
// every row: by name in the IR, and by each line's origin in the machine IR and the assembly.

const WORD = /[%$&]?[\w.]+/g;

// followed is {encoding, name}, with the name as that encoding's own IR spells it.
let followed;

// memberOf finds the followed encoding in a version or a column.
function memberOf(version) {
  return version.members.find((member) => member.encoding === followed?.encoding);
}

// The IR writes a local as $name, and its address as &name.
function plainName(word) {
  return word.replace("&", "$");
}

// ownName is what a member calls the thing that a word of its version's text stands for.
function ownName(member, line, word) {
  if (member.origins) return member.origins[line]?.Words?.[word];
  const renamed = Object.entries(member.shown ?? {}).find(([, shown]) => shown === word);
  return renamed?.[0] ?? plainName(word);
}

// shownName is the opposite, in the IR. It is undefined if the text uses the followed name for something else.
function shownName(member) {
  const names = new Map(Object.entries(member.shown ?? {}));
  return names.get(followed.name) ?? ([...names.values()].includes(followed.name) ? undefined : followed.name);
}

// hitsIn says, for each line that has to do with the followed name, which words are it,
// and whether the whole line comes from it.
function hitsIn(version) {
  const member = memberOf(version);
  const hits = new Map();
  if (!member) return hits;
  const name = shownName(member);
  version.lines.forEach((text, line) => {
    const origin = member.origins?.[line];
    const isIt = (word) => (member.origins ? origin?.Words?.[word] === followed.name : plainName(word) === name);
    const words = (text.match(WORD) ?? []).filter(isIt);
    const whole = origin !== undefined && (origin.Block === followed.name || origin.Values?.includes(followed.name) === true);
    if (whole || words.length > 0) hits.set(line, { words, whole });
  });
  return hits;
}

function markFollowed(index) {
  for (const section of folds[index].querySelectorAll("section")) {
    const member = memberOf(section.column);
    const name = member && shownName(member);
    for (const block of section.querySelectorAll(".block")) block.classList.toggle("followed", block.dataset.name === name);
    const hits = hitsIn(section.column);
    for (const div of section.querySelectorAll("pre > div")) {
      const hit = hits.get(div.line);
      div.classList.toggle("followed", hit?.whole ?? false);
      if (!hit && div.childElementCount === 0) continue;
      const pieces = div.textContent.split(new RegExp(`(${WORD.source})`));
      div.replaceChildren(...pieces.map((piece) => (hit?.words.includes(piece) ? element("mark", {}, piece) : piece)));
    }
  }
}

// sayFate tells where the followed name ends: in the assembly, or at the last pass that has it.
function sayFate(counts) {
  const status = document.getElementById("following");
  const last = counts.findLastIndex((count) => count > 0);
  if (last < 0) return status.replaceChildren();
  const link = (text) => element("a", { href: `#${folds[last].id}` }, text);
  const fate = last === counts.length - 1
    ? [link(`${counts[last]} ${counts[last] === 1 ? "line" : "lines"} of assembly`)]
    : ["last seen after ", link(data.rows[last].title)];
  status.replaceChildren(`${followed.name} under ${data.encodings[followed.encoding]}: `, ...fate);
}

function follow(picked) {
  followed = picked;
  const counts = data.rows.map((row) => Math.max(...row.versions.map((version) => hitsIn(version).size)));
  document.querySelectorAll("nav a").forEach((link, index) => link.classList.toggle("followed", counts[index] > 0));
  folds.forEach((_, index) => markFollowed(index));
  sayFate(counts);
}

// clickedWord finds the word at the caret, which a click has just put in a line.
function clickedWord(div) {
  const { anchorNode, anchorOffset } = getSelection();
  if (!div.contains(anchorNode)) return undefined;
  const before = new Range();
  before.setStart(div, 0);
  before.setEnd(anchorNode, anchorOffset);
  const at = before.toString().length;
  return [...div.textContent.matchAll(WORD)].find((m) => m.index <= at && at <= m.index + m[0].length)?.[0];
}

// A line of machine code that is clicked beside any name stands for the value that it makes, or else its block.
function clickedName(target, member) {
  const block = target.closest(".block");
  if (block) return ownName(member, -1, block.dataset.name);
  const div = target.closest("pre > div");
  if (!div) return undefined;
  const word = clickedWord(div);
  const origin = member.origins?.[div.line];
  return (word && ownName(member, div.line, word)) || origin?.Values?.[0] || origin?.Block;
}

document.querySelector("main").addEventListener("click", ({ target }) => {
  const column = target.closest("section")?.column;
  // Marking would undo a selection that the reader is about to copy.
  if (!column || (target.closest("pre") && !getSelection().isCollapsed)) return;
  const member = memberOf(column) ?? column.members[0];
  const name = clickedName(target, member);
  follow(name ? { encoding: member.encoding, name } : undefined);
});

addEventListener("keydown", (event) => event.key === "Escape" && follow(undefined));
