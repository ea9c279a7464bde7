// How numbers and names are set.

#let fixed(x, digits) = {
  let scale = calc.pow(10, digits)
  let whole = int(calc.round(calc.abs(x) * scale))
  let fraction = str(calc.rem(whole, scale) + scale).slice(1)
  (if x < 0 and whole > 0 { "−" }) + str(calc.quo(whole, scale)) + (if digits > 0 { "." + fraction })
}
#let three-digits(x) = fixed(x, if x >= 100 { 0 } else if x >= 10 { 1 } else { 2 })
#let count(n) = fixed(n, 0).clusters().rev().chunks(3).map(c => c.rev().join()).rev().join(",")
#let spelled(n) = "no one two three four five six seven eight nine ten eleven twelve".split().at(n, default: count(n))

// A share that is not zero never reads as zero.
#let percent(share) = {
  let size = calc.abs(100 * share)
  if 0 < size and size < 0.005 { return "<0.01%" }
  fixed(100 * share, if size == 0 or size >= 10 { 0 } else if size >= 1 { 1 } else { 2 }) + "%"
}
#let signed(share) = (if share >= 0.00005 { "+" }) + percent(share)
#let whole-percent(share) = fixed(100 * share, 0) + "%"
#let times(factor) = three-digits(factor) + "×"
#let scaled(x, units) = {
  let step = calc.clamp(calc.floor(calc.log(calc.max(x, 1)) / 3), 0, units.len() - 1)
  three-digits(x / calc.pow(1000, step)) + sym.space.nobreak + units.at(step)
}
#let duration(ns) = scaled(ns, ("ns", "µs", "ms", "s"))
#let size(bytes) = scaled(bytes, ("B", "kB", "MB", "GB"))
#let quantity(n) = scaled(n, ("", "k", "M", "G"))

// span gives the least and the greatest of some numbers, or one of them if they read alike.
#let span(values, show-one) = (calc.min(..values), calc.max(..values)).map(show-one).dedup().join(" to ")

// change shows a figure against its baseline: grey if the samples show no difference.
#let change(figure) = {
  if figure.finding in ("identical", "baseline") { return [=] }
  let timed = figure.hi > figure.lo
  let value = if timed { (if figure.ratio > 1 { "+" }) + fixed(100 * (figure.ratio - 1), 1) + "%" } else { signed(figure.ratio - 1) }
  let reach = if timed { text(size: 0.85em)[~±#fixed(50 * (figure.hi - figure.lo), 1)] }
  text(fill: if figure.finding in ("better", "worse") { black } else { luma(45%) })[#value#reach]
}

#let enc(name) = text(font: "Liberation Sans", size: 0.88em, hyphenate: false, name)
#let in-words(items) = items.join(", ", last: " and ")
#let each(names, show-one) = in-words(names.map(show-one))
