// The graph that each encoding gives a try with two exits and a finally.

#import "format.typ": enc

#let (unit-x, unit-y) = (1.32cm, 0.74cm)
#let (box-width, box-height) = (1.12cm, 0.38cm)
#let strokes = (
  normal: (paint: black, thickness: 0.6pt),
  virtual: (paint: rgb("#d55e00"), thickness: 0.6pt, dash: (2pt, 1.5pt)),
  unwind: (paint: rgb("#0072b2"), thickness: 1.2pt),
)

#let at(point) = (unit-x * (point.at(0) + 0.5), unit-y * point.at(1) + box-height / 2)

// border is where the line from a block's centre towards a point leaves the block.
#let border(centre, towards) = {
  let (dx, dy) = (towards.at(0) - centre.at(0), towards.at(1) - centre.at(1))
  let reach = calc.max(calc.abs(dx / box-width), calc.abs(dy / box-height)) * 2
  (centre.at(0) + dx / reach, centre.at(1) + dy / reach)
}

#let arrow(points, style) = {
  let points = (border(points.at(0), points.at(1)), ..points.slice(1, -1), border(points.at(-1), points.at(-2)))
  let (tip, tail) = (points.at(-1), points.at(-2))
  let angle = calc.atan2((tip.at(0) - tail.at(0)).pt(), (tip.at(1) - tail.at(1)).pt())
  let barb(turn) = (tip.at(0) - 4pt * calc.cos(angle + turn), tip.at(1) - 4pt * calc.sin(angle + turn))
  place(curve(
    stroke: style,
    curve.move(points.first()),
    ..points.slice(1).map(curve.line),
  ))
  place(polygon(fill: style.paint, tip, barb(22deg), barb(-22deg)))
}

// An edge is (from, to), then its kind unless that is normal, then any corners on its way.
#let graph(name, blocks, edges) = box(width: 3.2 * unit-x, {
  box(width: 100%, height: 6 * unit-y + box-height, align(left + top, {
    for (from, to, ..rest) in edges {
      let corners = rest.filter(item => type(item) == array)
      let kind = rest.find(item => type(item) == str)
      arrow((blocks.at(from), ..corners, blocks.at(to)).map(at), strokes.at(if kind == none { "normal" } else { kind }))
    }
    for (label, point) in blocks {
      let (x, y) = at(point)
      let fill = if label in ("f(); g()", "f()", "g()", "test", "raise", "leave 1", "leave 2") { rgb("#dcecf5") } else if label in ("pad", "finally", "resume") { rgb("#d9f0e9") }
      place(dx: x - box-width / 2, dy: y - box-height / 2, rect(
        width: box-width, height: box-height, inset: 0pt, radius: 1.5pt, stroke: 0.5pt, fill: fill,
        align(center + horizon, text(font: "Liberation Sans", size: 7pt, label)),
      ))
    }
  }))
  align(center, enc(name))
})

#let leaves(from) = ((from, "leave 1"), (from, "leave 2"))
#let ends = ("leave 1": (0, 2), "leave 2": (1, 2), pad: (2, 1), "next 1": (0, 6), "next 2": (1, 6))

// Where the exception's edge starts: blocks, then edges.
#let from-guard = ((guard: (0.5, 0), "f(); g()": (0.5, 1)), (("guard", "f(); g()"), ("guard", "pad", "virtual"), ..leaves("f(); g()")))
#let from-block = (("f(); g()": (0.5, 1)), (("f(); g()", "pad", "virtual"), ..leaves("f(); g()")))
#let from-calls = (("f()": (0.5, 0), "g()": (0.5, 1)), (("f()", "g()"), ("f()", "pad", "unwind"), ("g()", "pad", "unwind"), ..leaves("g()")))
#let from-branches = (
  (test: (0.5, 0), raise: (2, 0), "g()": (0.5, 1)),
  (("test", "g()"), ("test", "raise"), ("raise", "pad", "unwind"), ("g()", "pad", "unwind"), ..leaves("g()")),
)

// How the finally is left: blocks, then edges.
#let beside = (finally: (2, 3), resume: (2, 4))
#let through = (finally: (1, 3), resume: (1, 4))
#let stepping-over = (("pad", "finally"), ("leave 1", "next 1"), ("leave 2", "next 2"))
#let stepping-in = (("pad", "finally", (2, 3)), ("leave 1", "finally"), ("leave 2", "finally"))
#let to-continuations = (("resume", "next 1"), ("resume", "next 2"))
#let by-exit-block = (
  through + (dispatch: (1, 5), unwind: (2, 6)),
  stepping-in + (("resume", "dispatch"), ("dispatch", "next 1"), ("dispatch", "next 2"), ("dispatch", "unwind")),
)

#let parts = (
  implicit: (from-guard, (beside, stepping-over)),
  backedge: (from-guard, (beside, stepping-over + (("resume", "guard", "virtual", (2.62, 4), (2.62, 0)),))),
  dualedge: (from-guard, (beside, stepping-over + to-continuations)),
  resumetargets: (from-guard, (through, stepping-in + to-continuations)),
  explicitexit: (from-guard, by-exit-block),
  factored: (from-block, by-exit-block),
  unwindedge: (from-calls, by-exit-block),
  calledge: (from-branches, by-exit-block),
)

#let encoding-graph(name) = {
  let (start, exit) = parts.at(name)
  graph(name, ends + start.first() + exit.first(), (("finally", "resume"),) + start.last() + exit.last())
}

#let sample(kind, meaning) = (line(length: 0.7cm, stroke: strokes.at(kind)), meaning)
#let key = {
  set text(size: 8pt)
  grid(
    columns: 6, column-gutter: (0.5em, 2em) * 2 + (0.5em,), align: left + horizon,
    ..sample("normal", [a jump]),
    ..sample("virtual", [virtual: no jump follows it]),
    ..sample("unwind", [an exception takes it]),
  )
}

#let encoding-graphs = stack(spacing: 1em, grid(columns: (1fr,) * 4, row-gutter: 1.2em, ..parts.keys().map(encoding-graph)), key)
