#import "data.typ": *
#import "tables.typ": cost, verdict-table

= The decision

#figure(verdict-table, placement: auto, caption: [
  The verdict. Cost is against the cheapest design, and the gap is in points of fragility against the choice, each with its 95% interval.
]) <verdict>

#let weights = run.weights

An incorrect design is out.
The _cost_ of another is the geometric mean of the libraries' run time and the corpus's size and compile time, weighted #weights.run_time:#weights.code_size:#weights.compile_time.
A design is _cheap_ unless it is shown to cost over #run.margin% more than the cheapest.
The choice is the least fragile cheap one.
Among any that cannot be told from it, those within the margin even without their interval go first, and then exact counts decide.
We chose this rule after a trial, knowing roughly what it would say, and added the first tie-break when noise was seen to move the choice.

#claim(choice == "explicitexit" and list-of(verdict(cloned).equally_good) == ())[*It chooses #enc("explicitexit")*] (@verdict).
Its passes must still keep a handler's locals and values alive through the try, and take a handler's entry for a write to memory.

Safety beyond that has a price.
#claim(step("unwindedge") != none and step("calledge") != none)[
  On whole libraries #enc("unwindedge") costs #cost(step("unwindedge").on_whole_programs), and #enc("calledge") #cost(step("calledge").on_whole_programs).]
The rule charges the price on methods with handlers, where it is several times as high.
A team that cares only for whole programs, or little for compile time, should go up:
`eh-lab report` applies the rule with other weights and margins.
