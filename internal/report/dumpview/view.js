"use strict";

// A click on a name marks it in every pass of that encoding's column.

const NAME = /[%$]?[\w.]+/g;

function clickedName(event) {
  const block = event.target.closest(".block");
  if (block) return block.dataset.name;
  const { anchorNode, anchorOffset } = getSelection();
  if (!event.target.closest("pre") || anchorNode?.nodeType !== Node.TEXT_NODE) return undefined;
  return [...anchorNode.data.matchAll(NAME)].find((m) => m.index <= anchorOffset && anchorOffset <= m.index + m[0].length)?.[0];
}

function* occurrences(section, name) {
  for (const pre of section.querySelectorAll("pre")) {
    const texts = document.createTreeWalker(pre, NodeFilter.SHOW_TEXT);
    for (let text = texts.nextNode(); text; text = texts.nextNode()) {
      for (const m of text.data.matchAll(NAME)) {
        if (m[0] === name) yield new StaticRange({ startContainer: text, startOffset: m.index, endContainer: text, endOffset: m.index + name.length });
      }
    }
  }
}

addEventListener("click", (event) => {
  const clicked = event.target.closest("section");
  if (!clicked) return;
  const name = clickedName(event);
  const column = [...clicked.parentElement.children].indexOf(clicked) + 1;
  const followed = new Highlight();
  for (const block of document.querySelectorAll(".followed")) block.classList.remove("followed");
  for (const section of document.querySelectorAll(`section:nth-child(${column})`)) {
    for (const range of occurrences(section, name)) followed.add(range);
    for (const block of section.querySelectorAll(".block")) block.classList.toggle("followed", block.dataset.name === name);
  }
  CSS.highlights.set("followed", followed);
});
