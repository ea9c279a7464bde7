#import "data.typ": *

#let title = [Where Should an Exception's Edge Start?]

#set document(title: title, date: none)
#set page(paper: "us-letter", margin: (x: 0.75in, y: 0.9in), columns: 2, numbering: "1")
#set columns(gutter: 0.3in)
#set text(font: "Libertinus Serif", size: 10pt, lang: "en", region: "gb")
#set par(justify: true, leading: 0.55em, spacing: 0.55em, first-line-indent: 1em)
#set heading(numbering: "1.1")
#show heading.where(level: 1): set text(size: 11.5pt)
#show heading.where(level: 2): set text(size: 10pt)
#show heading: set block(above: 1.3em, below: 0.7em)
#show raw: set text(size: 8pt)
#set list(spacing: 0.55em)
#set figure(placement: top, gap: 0.7em)
#show figure: set block(above: 1.3em, below: 1.3em)
#show figure.caption: set text(size: 9pt)
#show figure.caption: set align(left)
#show figure.where(kind: table): set figure.caption(position: top)
#show table: set par(justify: false)

#place(top + center, float: true, scope: "parent", clearance: 2em, {
  text(size: 17pt, weight: "bold", title)
  v(0.3em)
  text(size: 12pt)[Nine encodings of exception handling in SSA, under one optimizer and backend]
  v(0.3em)
  [The eh-lab project]
})

#include "introduction.typ"
#include "method.typ"
#include "costs.typ"
#include "passes.typ"
#include "recommendation.typ"
#include "blind.typ"
#include "settings.typ"
#include "race.typ"
#include "limits.typ"

#{
  set text(size: 8pt)
  set par(justify: false)
  bibliography("references.yml", style: "ieee", title: text(size: 11.5pt)[References])
}
