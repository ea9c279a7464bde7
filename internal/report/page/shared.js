"use strict";

// element makes an element. A child that is a string stays text.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const unpacked = new Map();

// unpack gives the value that Pack put in the page under a name.
function unpack(name) {
  if (!unpacked.has(name)) {
    const text = atob(document.getElementById(`packed-${name}`).content.textContent);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    unpacked.set(name, new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json());
  }
  return unpacked.get(name);
}
