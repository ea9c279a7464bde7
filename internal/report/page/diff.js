
// pairLines lines up two listings of IR or assembly. It returns rows {left, right, kind}, in which
// left and right index the lines, or are -1 where a side has none. The kind is
//   "same"     if the lines are equal but for the numbers of labels and values,
//   "shifted"  if only an offset in the frame differs, or the line is padding,
//   "renamed"  if only the choice of registers does, and
//   "changed"  for a line that the other side lacks, or that leads to another block.
const pairLines = (() => {
  const NUMBERED = /(%v|\$l|&l|\b[Lbmv])\d+(\.\d+)?\b/g;
  const LABEL = /^([\w.]+):/;
  const REGISTER = /\b([re]?([abcd]x|[sd]i|bp)|[abcd]l|[sd]il|bpl|r\d+[dwb]?|xmm\d+)\b/g;
  // The most pairs of lines that one table of the search may hold.
  const MAX_CELLS = 30e6;

  // gists gives three keys for each line, each blind to more than the one before.
  function gists(lines, keys) {
    // Elsewhere rbp is a register like any other.
    const base = lines.some((line) => /^\s*mov rbp, rsp$/.test(line)) ? "r[sb]p" : "rsp";
    const inFrame = new RegExp(`\\[(${base}|locals)([+-](0x[0-9a-f]+|\\d+))?\\]|\\bslot\\d+`, "g");
    const key = (text) => keys.get(text) ?? keys.set(text, keys.size).get(text);
    const all = { same: [], shifted: [], renamed: [] };
    for (const line of lines) {
      // A block's label names its region in a way of the encoding's own.
      const same = line.replace(NUMBERED, "$1").replace(/^([\w.]+:)(?: in \S+)?( +; .*) of \S+$/, "$1$2");
      const shifted = same.replace(inFrame, "[frame]").replace(/^(\s*(add|sub) rsp,).*/, "$1");
      all.same.push(key(same));
      all.shifted.push(key(shifted));
      all.renamed.push(key(shifted.replace(REGISTER, "r")));
    }
    return all;
  }

  // match appends the pairs of a heaviest common subsequence of a[i0:i1] and b[j0:j1].
  // A line that keeps its registers weighs twice one that does not.
  function match(a, b, [i0, i1], [j0, j1], pairs) {
    while (i0 < i1 && j0 < j1 && a.shifted[i0] === b.shifted[j0]) pairs.push([i0++, j0++]);
    const width = j1 - j0 + 1;
    if ((i1 - i0 + 1) * width > MAX_CELLS) {
      const [i, j] = [(i0 + i1) >> 1, (j0 + j1) >> 1];
      match(a, b, [i0, i], [j0, j], pairs);
      match(a, b, [i, i1], [j, j1], pairs);
      return;
    }
    const weight = (i, j) => (a.renamed[i] !== b.renamed[j] ? 0 : a.shifted[i] === b.shifted[j] ? 2 : 1);
    const rest = new Uint16Array((i1 - i0 + 1) * width);
    const at = (i, j) => (i - i0) * width + j - j0;
    for (let i = i1 - 1; i >= i0; i--) {
      for (let j = j1 - 1, k = at(i, j); j >= j0; j--, k--) {
        rest[k] = Math.max(rest[k + width + 1] + weight(i, j), rest[k + width], rest[k + 1]);
      }
    }
    for (let i = i0, j = j0; i < i1 && j < j1; ) {
      const k = at(i, j);
      if (weight(i, j) > 0 && rest[k] === rest[k + width + 1] + weight(i, j)) pairs.push([i++, j++]);
      else if (rest[k] === rest[k + width]) i++;
      else j++;
    }
  }

  // blocksOf gives the label that each line stands under, and the labels that each line names.
  function blocksOf(lines) {
    let label;
    const homes = lines.map((line) => (label = line.match(LABEL)?.[1] ?? label));
    const labels = new Set(homes);
    const named = (line) => (line.split(";")[0].match(/[%$&@]?[\w.]+/g) ?? []).filter((word) => labels.has(word));
    return { homes, targets: lines.map((line) => (LABEL.test(line) ? [] : named(line))) };
  }

  // markRetargeted finds the pairs whose numbers hide a real difference: jumps to blocks that are not each other's twins.
  // Two blocks are twins if any of their lines are paired. Of two blocks that have no twin, nothing is known.
  function markRetargeted(rows, leftLines, rightLines) {
    const [a, b] = [blocksOf(leftLines), blocksOf(rightLines)];
    const paired = rows.filter(({ left, right, kind }) => kind !== "changed" && left >= 0 && right >= 0);
    const twins = new Set(paired.map(({ left, right }) => `${a.homes[left]} ${b.homes[right]}`));
    const [knownLeft, knownRight] = [new Set(paired.map(({ left }) => a.homes[left])), new Set(paired.map(({ right }) => b.homes[right]))];
    const differ = (from, to) => !twins.has(`${from} ${to}`) && (knownLeft.has(from) || knownRight.has(to));
    for (const row of paired) {
      const [from, to] = [a.targets[row.left], b.targets[row.right]];
      if (from.length === to.length && from.some((label, i) => differ(label, to[i]))) row.kind = "changed";
    }
  }

  return (leftLines, rightLines) => {
    const keys = new Map();
    const [a, b] = [gists(leftLines, keys), gists(rightLines, keys)];
    const pairs = [];
    match(a, b, [0, leftLines.length], [0, rightLines.length], pairs);
    const rows = [];
    let [i, j] = [0, 0];
    const skipTo = (left, right) => {
      while (i < left || j < right) {
        const row = { left: i < left ? i++ : -1, right: j < right ? j++ : -1 };
        const isPadding = [leftLines[row.left], rightLines[row.right]].every((line) => line === undefined || line.trim() === "nop");
        rows.push({ ...row, kind: isPadding ? "shifted" : "changed" });
      }
    };
    for (const [left, right] of pairs) {
      skipTo(left, right);
      rows.push({ left: i++, right: j++, kind: ["same", "shifted", "renamed"].find((kind) => a[kind][left] === b[kind][right]) });
    }
    skipTo(leftLines.length, rightLines.length);
    markRetargeted(rows, leftLines, rightLines);
    return rows;
  };
})();
