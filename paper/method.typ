#import "data.typ": *

= Method

*One compiler.*
The importer turns CIL into a neutral form, with mutable locals and a tree of regions.
Inlining and finally cloning decide from that form, and so decide alike for all.
The encoding then rewires the graph, and stays in force until registers are assigned: SSA construction, dominators, loops, liveness and the allocator all read its edges.
The shared compiler never tests an encoding's name.
What a pass must know beyond the edges it asks of a named _safeguard_, and an encoding declares only those that it needs.
The optimizer has scalar replacement, value numbering, jump threading, hoisting, and removal of checks and dead stores.
The allocator is global, and splits live ranges.
Unwinding is by tables, in two passes, and handlers share their function's frame.

Cloning copies a small finally onto each normal exit @ryujit-finally, which hides the second choice:
only #percent(cloned.finallys_after / cloned.finallys_before) of #count(cloned.finallys_before) finallys survive it.
We therefore measure without it as well.

*Independent judges.*
An interpreter runs the neutral form, and a symbolic checker, after Cranelift's @checker, checks each allocation along the true flow of exceptions.
Neither shares an analysis with the optimizer.
#claim((run, side-run).all(r => r.variants.all(v => list-of(v.failures) == ())))[
  Every encoding gives each program's expected output, and agrees with the interpreter on #count(run.correctness.functions) generated functions,
  and the checkers reject no method of the corpus.]

#let members(..names) = names.pos().map(name => group(cloned, name).members).sum()

*Programs.*
The _corpus_ is the methods with handlers in #count(run.corpus.assemblies) assemblies:
#claim(("dotnet", "Roslyn", "FSharp", "mono").all(part => run.config.corpus.any(entry => part in entry)))[
  the class library of .NET #run.machine.dotnet, the C\# and F\# compilers, and Mono's class library.]
Its #count(cloned.corpus.members) methods, with #size(cloned.corpus.il_bytes) of IL, are compiled and checked but not run#if run.corpus.skipped > 0 [; #count(run.corpus.skipped) more could not be imported].
The #spelled(members("libraries")) _libraries_ are short drivers of real code, such as Roslyn's parser, `XmlReader`, FSharp.Core and Mono's assembler, whose IL we compile and run.
We wrote the other programs: #members("realistic", "realistic, throwing") _kernels_ in everyday C\#, #spelled(members("stress", "stress, throwing")) _stress_ shapes that strain an encoding, and a control without handlers.
Kernels and stress shapes that throw often are totalled apart.

*Measurement.*
Sizes and executed instructions are exact counts.
Times come from up to #run.config.samples rounds on a virtual machine with #spelled(run.machine.cores) cores (#run.machine.cpu), whose speed varies from one moment to the next.
So the encodings take short turns: compiles on batches of different functions, and #claim(run.side_by_side)[runs side by side,] all started at once on one core and each charged its own processor time.
One binary is only one sample of layout @stabilizer, so function order and padding are shuffled between rounds.
Intervals come from a bootstrap over the rounds, and hold jointly at 95% for a variant's totals of one metric.
Compile time runs from the neutral form to machine code, on seeded samples of a program's functions and of #count(cloned.corpus.timed_methods) methods of the corpus.

*Three runs.*
Figures are from the _reference run_, except that @settings uses a second, on a smaller corpus, and @race a third.
Every measured number is read from their stored results, and assertions on those guard the findings in the text.
