
// applyRule is internal/analysis/decision/rule.go, on the same evidence. It gives the choice, those that are
// equally good and the way up, or undefined if no measured metric has a weight.
function applyRule({ metrics, entries }, weights, margin) {
  const sum = (numbers) => numbers.reduce((total, n) => total + n, 0);
  const largest = Math.max(...metrics.map((key) => weights[key]));
  if (largest === 0) return undefined;
  const total = sum(metrics.map((key) => weights[key] / largest));
  const share = (key) => weights[key] / largest / total;

  const logCost = (x) => sum(metrics.map((key) => share(key) * x.logs[key]));
  const reach = (x, base) => Math.hypot(...metrics.map((key) => share(key) * x.reaches[base.encoding][key]));
  const byName = (a, b) => (a.encoding > b.encoding) - (a.encoding < b.encoding);
  const byFragility = (a, b) => (a.fragility ? a.fragility.failed - b.fragility.failed : 0);
  const byCounts = (a, b) => a.counts - b.counts || byFragility(a, b) || byName(a, b);

  const byCost = entries.toSorted((a, b) => logCost(a) - logCost(b) || byName(a, b));
  const [cheapest] = byCost;
  const cheap = byCost.filter((x) => Math.exp(logCost(x) - logCost(cheapest) - reach(x, cheapest)) <= 1 + margin / 100);

  const [safest] = cheap.toSorted((a, b) => byFragility(a, b) || byCounts(a, b));
  const equals = cheap.filter((x) => !(x.gaps?.[safest.encoding].low > 0));
  const within = equals.filter((x) => Math.exp(logCost(x) - logCost(cheapest)) <= 1 + margin / 100);
  const [choice] = (within.length > 0 ? within : equals).toSorted(byCounts);

  const wayUp = [];
  for (const x of byCost) {
    if (!cheap.includes(x) && byFragility(x, wayUp.at(-1) ?? safest) < 0) wayUp.push(x);
  }
  const names = (list) => list.map((x) => x.encoding);
  return { choice: choice.encoding, equallyGood: names(equals.filter((x) => x !== choice)), wayUp: names(wayUp) };
}
