// The README's picture.

#import "graphs.typ": encoding-graph, key

#set page(width: auto, height: auto, margin: 8pt, fill: white)
#set text(font: "Liberation Sans", size: 10pt)

#let source = ```
try {
  f();
  if (g()) goto next1;
} finally {
  ...
}
next2: ...
```

#let graphs = ("implicit", "explicitexit", "unwindedge").map(encoding-graph)
#scale(135%, reflow: true, grid(
  columns: 4, gutter: 1em, align: horizon,
  grid.cell(rowspan: 2, source), ..graphs,
  grid.cell(colspan: 3, align: center, key),
))
