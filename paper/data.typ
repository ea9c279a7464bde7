// Every measured number in the paper comes through this file.

#import "format.typ": *

#let folder = sys.inputs.results + "/reference"
#let run = json(folder + "/summary.json")
#let side-run = json(sys.inputs.results + "/variants/summary.json")
#let race-run = json(sys.inputs.results + "/races/summary.json")

// claim sets words that the data must support. If they do not, the build fails, or a draft marks them.
#let claim(holds, words) = {
  if holds { return words }
  assert(sys.inputs.draft != "", message: "the results do not support: " + repr(words))
  highlight(words)
}

// JSON has null where Go has an empty list.
#let list-of(items) = if items == none { () } else { items }
#let named(items, name) = list-of(items).find(item => item.name == name)
#let same-set(a, b) = a.sorted() == b.sorted()

#let guarded = ("implicit", "backedge", "dualedge", "resumetargets", "explicitexit")
#let edged = ("lateunwind", "factored", "unwindedge", "calledge")
#let encodings = guarded + edged
#let baseline = "implicit"
#let rivals = encodings.filter(e => e != baseline)
#for r in (run, side-run) {
  assert(not r.partial and same-set(r.encodings, encodings) and r.variants.all(v => v.baseline == baseline))
}

#let cloned = named(run.variants, "default")
#let uncloned = named(run.variants, "no-cloning")
#let blind = named(run.variants, "blind")
#let setting(name) = named(side-run.variants, name)
#let clones(variant) = "clone-finally" not in variant.at("skip", default: ())

#let group(variant, name) = if name == "corpus" { variant.corpus } else { named(variant.groups, name) }
#let figures(variant, name, metric) = group(variant, name).figures.at(metric)
#let value(variant, name, metric, e) = figures(variant, name, metric).at(e).value

// excess is how far an encoding lies above the baseline, as a share of it.
#let excess(variant, name, metric, e) = figures(variant, name, metric).at(e).ratio - 1
#let found(variant, name, metric, e) = figures(variant, name, metric).at(e).finding
#let differs(figure) = figure.finding in ("better", "worse")

// spread is how far apart the best and the worst of some encodings are, as a share of the best.
#let spread(variant, name, metric, among) = {
  let values = among.map(e => value(variant, name, metric, e))
  calc.max(..values) / calc.min(..values) - 1
}
#let least(variant, name, metric, among) = among.sorted(key: e => value(variant, name, metric, e)).first()
#let most(variant, name, metric, among) = among.sorted(key: e => value(variant, name, metric, e)).last()

// shift is what going from one variant to another does to an encoding.
#let shift(from, to, name, metric, e) = value(to, name, metric, e) / value(from, name, metric, e) - 1

#let rival(variant, e) = variant.corpus.rivals.find(r => r.encoding == e)
#let noise(metric, over) = run.noise.find(n => n.metric == metric and n.over == over)

#let verdict(variant, of: run) = of.verdicts.find(v => v.variant == variant.name)
#let row(variant, e, of: run) = verdict(variant, of: of).rows.find(r => r.encoding == e)
#let step(e) = verdict(cloned).way_up.find(s => s.encoding == e)
#let choice = run.choice

// dearer is how far one encoding lies above another, as a share of it.
#let dearer(variant, name, metric, e, than) = value(variant, name, metric, e) / value(variant, name, metric, than) - 1

#let probes = run.probe_matrix.passes.map(p => p.name)
#let cell(probe, e) = run.probe_matrix.cells.find(c => c.pass == probe and c.encoding == e)
#let fragility(e, view: "all") = run.fragility_views.at(e).at(view).value
#let fragility-without(probe, e) = run.fragility_views.at(e).without_probe.at(probe)

#let against-peer(peer, name) = named(named(race-run.peers, peer).groups, name).ours.at(baseline)
#let race(name, e: baseline) = race-run.race_totals.find(r => r.name == name and r.encoding == e)
