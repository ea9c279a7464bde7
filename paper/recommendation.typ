#import "data.typ": *

= Recommendation

#figure(plot("trade-off", width: 72%), scope: "parent", caption: [
  The trade-off with cloning: each design's costs against #enc(baseline), and the probes that it gets wrong, a loud one counting a quarter.
  Size and compile time are the corpus's, and run time the libraries'. Pale designs are dominated.
]) <trade-off>

#let advice = run.trade_off
#let price = design("unwindedge").flip.silent
#let points(e) = failing(e, "silent").len() + failing(e, "loud").len() / 4
#let whole-libraries = excess(cloned, "libraries", "compile_time", "unwindedge")
#let whole-library-level = calc.pow(1 + whole-libraries, 1 / (points(baseline) - points("unwindedge"))) - 1

@trade-off shows the trade.
To choose, one must put a price on a pass that fails silently, and that is a judgement.
The lab's default weights price it at #percent(price.now) more compile time.
#claim(same-set(advice.encodings, (baseline, "backedge")) and price.at("in") == "compile_time")[
  They choose #enc(baseline) or #enc("backedge"), and #enc("unwindedge") overtakes those at a price of #percent(price.level).]
#claim(excess(cloned, "corpus", "code_size", "backedge") > 0 and excess(uncloned, "realistic", "instructions", "backedge") > 0)[
  Between the two we would take #enc(baseline): the small differences in code are in its favour, and it has no trouble with depth.]

We tried to overturn that choice, and can.
The score takes compile time from the corpus, where every method has a handler.
#claim(calc.abs(whole-library-level - price.now) < 0.01 and "unwindedge" in advice.whole_programs.split("the choice is").last())[
  With the compile time of the whole libraries, #enc(baseline) and #enc("unwindedge") are level at a price of about #percent(whole-library-level), and the weights cannot separate them.]
Nor is the order among the guard designs firm: #claim(guarded.all(e => failing(e, "silent") == failing(baseline, "silent")))[their silent failures are the same], and
#claim(advice.omissions.len() > 0)[leaving out #each(advice.omissions, o => raw(o.probe)) changes the chosen set.]
#claim(guarded.all(e => silent-if("plain-exits", baseline).len() >= silent-if("plain-exits", e).len()) and silent-if("plain-exits", "explicitexit").len() < silent-if("plain-exits", baseline).len())[
  It turns round if a leave is taken for a plain jump: #enc(baseline) then has #spelled(silent-if("plain-exits", baseline).len()) silent probes, and #enc("explicitexit") #spelled(silent-if("plain-exits", "explicitexit").len()).]
#claim(side-run.verdicts.all(v => baseline in v.recommended and "unwindedge" not in v.recommended))[The second run, which is also scored on a corpus, keeps #enc(baseline) in that set and #enc("unwindedge") out of it under every setting.]
What survives is the trade itself, and the two sides suit different compilers.

*An ahead-of-time compiler* should use #enc("unwindedge")\; this is our judgement on a tie, not a measured win.
For about #percent(whole-libraries) more compile time, textbook passes fail loudly or not at all, and still apply to the locals of a try.
It should not expect faster code in real programs, and must treat the locals of filters as escaping.

*A JIT*, whose compile time is its users' waiting time, should use a guard and clone small finallys.
It should hide the locals that regions touch from all passes but the few that know handlers, and describe a leave through a finally as a call.
#claim(guarded.all(e => needs(baseline).own + needs(baseline).steady <= needs(e).own + needs(e).steady))[#enc(baseline) then needs the least compiler,]
provided that a checker watches its allocator, which is where DistIL's bug lay.
This is the close call: a team that would pay #percent(whole-libraries) of compile time to have fewer such rules should take #enc("unwindedge").
Nothing that we measured would repay converting a working compiler.

*An IL-to-IL optimizer* like DistIL must write regions out again, and IL has no place for a copy on an unwind edge.
So it should keep its guards; this is reasoning, for we emit no IL.
#claim(silent-if("plain-exits", "dualedge").len() > failing("dualedge", "silent").len() and failing("dualedge", "silent") == failing(baseline, "silent"))[
  The edges of #enc("dualedge") alone do not make passes safe.]
It should follow the JIT's two rules, or adopt #enc("explicitexit"), which makes the second needless but wants cloning or exact paths.
