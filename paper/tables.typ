// The paper's tables, each computed from the results.

#import "data.typ": *

#let ruled(header, rows, text-columns: 1, above: ()) = {
  set text(size: 8pt)
  show raw: set text(size: 7pt)
  table(
    columns: header.len(),
    align: (x, _) => bottom + if x < text-columns { left } else { right },
    stroke: none,
    inset: (x: 4pt, y: 2.4pt),
    table.hline(stroke: 0.7pt),
    table.header(..above, ..header),
    table.hline(stroke: 0.4pt),
    ..rows.flatten(),
    table.hline(stroke: 0.7pt),
  )
}

#let rule = table.hline(stroke: 0.25pt + luma(60%))
#let over(columns, title) = table.cell(colspan: columns, align: center, emph(title))

// A section is a title and its rows, each of which starts with its own name.
#let by-encoding(sections) = ruled(
  ([], [], ..encodings.map(enc)),
  sections.map(((title, rows)) => (table.cell(rowspan: rows.len(), align: left + top, title), rows)).intersperse(rule),
  text-columns: 2,
)

#let metrics = (
  code_size: ([size], size), hot_bytes: ([~~hot code], size), cold_bytes: ([~~cold code], size), table_bytes: ([~~tables], size),
  blocks: ([blocks], count), phis: ([phis], count), memory_locals: ([locals in memory], count), spills: ([spills], count),
  compile_time: ([compile time], duration), instructions: ([instructions], quantity), run_time: ([run time], duration),
)

#let totals(variant, name, title, keys) = (
  [#title (#count(group(variant, name).members))#if not clones(variant) [,\ no cloning]],
  keys.map(key => {
    let (label, show-value) = metrics.at(key)
    (label, show-value(value(variant, name, key, baseline)), rivals.map(e => change(figures(variant, name, key).at(e))))
  }),
)

#let executed = ("instructions", "run_time")
#let cost-table = by-encoding((
  totals(cloned, "corpus", [corpus], ("code_size", "hot_bytes", "cold_bytes", "table_bytes", "blocks", "phis", "memory_locals", "spills", "compile_time")),
  totals(cloned, "libraries", [libraries], ("compile_time", ..executed)),
  totals(cloned, "realistic", [kernels], executed),
  totals(cloned, "realistic, throwing", [throwing kernels], executed),
  totals(cloned, "stress", [stress], executed),
  totals(cloned, "stress, throwing", [throwing stress], executed),
  totals(uncloned, "corpus", [corpus], ("code_size", "hot_bytes", "phis", "compile_time")),
  totals(uncloned, "libraries", [libraries], executed),
  totals(uncloned, "realistic", [kernels], executed),
  totals(uncloned, "stress", [stress], executed),
))

#let outcome(c) = {
  if c.outcome == "right" { return text(fill: luma(45%))[0/#c.changed] }
  let fill = if c.outcome == "silent" { rgb("#f4b9a0") } else { rgb("#fbeec1") }
  table.cell(fill: fill, text(weight: if c.outcome == "silent" { "bold" } else { "regular" })[#c.outcome #c.at(c.outcome)/#c.changed])
}

#let probe-table = ruled(([], ..encodings.map(enc)), (
  run.probe_matrix.passes.map(p => p.kind).dedup().map(kind => (
    run.probe_matrix.passes.filter(p => p.kind == kind).map(p => (raw(p.name), encodings.map(e => outcome(cell(p.name, e))))),
    rule,
  )),
  (strong[silent probes], encodings.map(e => strong(count(failing(e, "silent").len())))),
))

// counterpart is the setting from which another differs in one choice.
#let counterpart(variant) = setting(if clones(variant) or variant.name == "no-cloning" { "default" } else { "no-cloning" })

#let setting-table = ruled(
  ([setting], [cloning], [size], [instr.], [size], [instr.], [size], [compile], [size], [hot], [instr.], [compile]),
  side-run.variants.map(v => {
    let own(name, metric) = if v.name != "default" { signed(shift(counterpart(v), v, name, metric, baseline)) } else []
    let against(name, metric, e) = change(figures(v, name, metric).at(e))
    (
      raw(v.name), if clones(v) [yes] else [no],
      own("corpus", "code_size"), own("realistic", "instructions"),
      percent(spread(v, "corpus", "code_size", guarded)), percent(spread(v, "realistic", "instructions", guarded)),
      against("corpus", "code_size", "factored"), against("corpus", "compile_time", "factored"),
      against("corpus", "code_size", "unwindedge"), against("corpus", "hot_bytes", "unwindedge"),
      against("realistic", "instructions", "unwindedge"), against("corpus", "compile_time", "unwindedge"),
    )
  }),
  text-columns: 2,
  above: (over(2)[], over(2)[its own effect], over(2)[guards' spread], over(2, enc("factored")), over(4, enc("unwindedge"))),
)

#let with-interval(f) = [#times(f.ratio) #text(size: 0.85em)[(#fixed(f.lo, 2)–#fixed(f.hi, 2))]]

#let peer-table = ruled(
  ([run time of], [optimized once], [tiered, with PGO]),
  (
    ("control", [the control]), ("realistic", [kernels]), ("realistic, throwing", [throwing kernels]),
    ("libraries", [libraries]), ("stress", [stress]), ("stress, throwing", [throwing stress]),
  ).map(((name, title)) => (
    title,
    ("dotnet", "dotnet-tiered").map(peer => with-interval(against-peer(peer, name))),
  )),
)
