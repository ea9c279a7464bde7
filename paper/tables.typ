// The paper's tables, each computed from the results.

#import "data.typ": *

#let ruled(header, rows, text-columns: 1, above: ()) = {
  set text(size: 7.5pt)
  show raw: set text(size: 7pt)
  table(
    columns: header.len(),
    align: (x, _) => bottom + if x < text-columns { left } else { right },
    stroke: none,
    inset: (x: 3pt, y: 2.4pt),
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
  [#title#if not clones(variant) [,\ no cloning]],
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
  totals(cloned, "stress", [stress], executed),
  totals(uncloned, "corpus", [corpus], ("code_size", "hot_bytes", "phis", "compile_time")),
  totals(uncloned, "libraries", [libraries], executed),
  totals(uncloned, "realistic", [kernels], executed),
  totals(uncloned, "stress", [stress], executed),
))

#let outcome(c) = {
  if c.outcome == "right" { return text(fill: luma(45%))[–] }
  if c.outcome == "loud" { return table.cell(fill: rgb("#fbeec1"))[(#c.loud)] }
  table.cell(fill: rgb("#f4b9a0"))[#strong[#c.silent]#if c.loud > 0 [ (#c.loud)]]
}

#let shares(title, view) = (title, encodings.map(e => whole-percent(fragility(e, view: view))))
#let probe-table = ruled(([], ..encodings.map(enc)), (
  probes.map(p => (raw(p), encodings.map(e => outcome(cell(p, e))))),
  rule,
  shares([fragility], "all").flatten().map(strong),
  ([~~95% interval], encodings.map(e => run.fragility_views.at(e).all).map(s => [#fixed(100 * s.low, 0)–#fixed(100 * s.high, 0)])),
  shares([~~without filters], "without_filters"),
  shares([~~with cloning only], "with_cloning"),
  shares([loud failures], "loud"),
))

#let reach(value, high, digits) = text(size: 0.85em)[~±#fixed(100 * (high - value), digits)]
#let cost(c) = if c.ratio == 1 [0] else [+#fixed(100 * (c.ratio - 1), 1)%#reach(c.low, c.ratio, 1)]
#let gap(g) = if g.difference == 0 [0] else [#if g.difference > 0 [+]#fixed(100 * g.difference, 0)#reach(g.difference, g.high, 0)]

#let verdict-table = ruled(
  ([], [standing], [cost], [fragility], [gap]),
  verdict(cloned).rows.map(r => (enc(r.encoding), r.standing, cost(r.cost), whole-percent(r.fragility.value), gap(r.gap))),
  text-columns: 2,
)

#let blind-table = ruled(
  ([], [size], [compile], [libraries], [kernels], [cost]),
  encodings.map(e => (
    enc(e),
    (("corpus", "code_size"), ("corpus", "compile_time"), ("libraries", "instructions"), ("realistic", "instructions"))
      .map(((name, metric)) => signed(shift(cloned, blind, name, metric, e))),
    cost(row(blind, e).cost),
  )),
  above: ([], over(2)[corpus], over(2)[instructions], []),
)

// counterpart is the setting from which another differs in one choice.
#let counterpart(variant) = setting(if clones(variant) or variant.name == "no-cloning" { "default" } else { "no-cloning" })

#let setting-table = ruled(
  ([setting], [cloning], [size], [instr.], [size], [instr.], [size], [compile], [size], [compile], [size], [hot], [compile]),
  side-run.variants.map(v => {
    let own(name, metric) = if v.name != "default" { signed(shift(counterpart(v), v, name, metric, baseline)) } else []
    let against(e, ..metrics) = metrics.pos().map(metric => change(figures(v, "corpus", metric).at(e)))
    (
      raw(v.name), if clones(v) [yes] else [no],
      own("corpus", "code_size"), own("realistic", "instructions"),
      percent(spread(v, "corpus", "code_size", guarded)), percent(spread(v, "realistic", "instructions", guarded)),
      against("lateunwind", "code_size", "compile_time"), against("factored", "code_size", "compile_time"),
      against("unwindedge", "code_size", "hot_bytes", "compile_time"),
    )
  }),
  text-columns: 2,
  above: (
    over(2)[], over(2)[its own effect], over(2)[guards' spread],
    over(2, enc("lateunwind")), over(2, enc("factored")), over(3, enc("unwindedge")),
  ),
)

#let with-interval(f) = [#times(f.ratio) #text(size: 0.85em)[(#fixed(f.lo, 2)–#fixed(f.hi, 2))]]

#let peer-table = ruled(
  ([run time of], [optimized once], [tiered, with PGO]),
  (
    ("control", [the control]), ("realistic", [kernels]), ("realistic, throwing", [throwing kernels]),
    ("libraries", [libraries]),
  ).map(((name, title)) => (
    title,
    ("dotnet", "dotnet-tiered").map(peer => with-interval(against-peer(peer, name))),
  )),
)
