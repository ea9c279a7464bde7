#import "data.typ": *
#import "graphs.typ": encoding-graphs

#heading(numbering: none)[Abstract]

A compiler for a language with catch, finally and filter handlers must choose where an exception's edge starts in its SSA graph, and how a finally is left.
We made both choices a plug-in of one optimizing compiler from .NET's CIL to amd64, and measured #spelled(encodings.len()) designs on
#count(cloned.corpus.members) real methods with handlers and #cloned.groups.map(g => g.members).sum() programs.
#claim(spread(cloned, "corpus", "code_size", encodings) < 0.015)[Neither choice matters much to the code:]
all lie within #percent(spread(cloned, "corpus", "code_size", encodings)) in those methods' size,
and within #percent(spread(cloned, "libraries", "instructions", encodings)) in the instructions that real libraries execute.
They differ in compile time, and in _fragility_: the share of test programs that textbook passes, ignorant of handlers, silently miscompile.
#claim(choice == "explicitexit")[
  Of the cheap designs, the least fragile has one edge from the start of the try, and leaves each finally through one exit block:]
#whole-percent(fragility(choice)), against #whole-percent(fragility(baseline)) for a finally with no successors.
An edge from every instruction that may throw, as in LLVM, brings that to #whole-percent(fragility("unwindedge")).
It takes #percent(dearer(cloned, "corpus", "compile_time", "unwindedge", choice)) more compile time on methods with handlers,
and #percent(dearer(cloned, "libraries", "compile_time", "unwindedge", choice)) more on whole libraries.
#claim(encodings.all(e => fragility(e) > 0))[No graph is safe by itself.]
If the passes are to know nothing of handlers, and the encoding must keep them right,
the corpus's code grows by #span(guarded.map(e => shift(cloned, blind, "corpus", "code_size", e)), percent) with one edge for the try,
and by #percent(shift(cloned, blind, "corpus", "code_size", "calledge")) with edges at calls and checks as branches.

= The question

No plain graph has exactly the paths that code with handlers can take.
Many instructions of a try may throw, from the middle of a block.
A finally has several ways in, and where it goes afterwards depends on which was taken.
A filter runs in the first pass of exception dispatch, on top of the frames that threw, and before the finallys that lie between.
So an _encoding_ of handlers either leaves real paths out, and the passes must learn of them in some other way, or draws them, and pays in blocks, edges and paths that cannot run.

Missing paths have caused real trouble.
DistIL, an optimizer from IL to IL, gave its finallys no successors, and its register allocator then reused a variable that was live after one @distil.
In RyuJIT, .NET's JIT, a catch had no predecessors, so on x86 a loop that was left only from a catch had an exit that its entry did not dominate @ryujit-loops.

An author who faces the choice wants to know what each design does to the code, to compile time, and to the people who will write the other passes.
Comparing existing compilers cannot tell, because they differ in everything else as well.
We hold everything else still.
We found no earlier study that does so and measures the code; Choi and others compare the sizes of two kinds of graph @factored.

= The designs

#figure(encoding-graphs, scope: "parent", caption: [
  A try with two things that may throw, two exits and a finally, in each encoding.
  The first five differ in how the finally is left, and the last four in where the exception's edge starts.
  #enc("lateunwind") is #enc("explicitexit") at first, and #enc("unwindedge") later.
]) <graphs>

In all designs (@graphs) a `leave` ends a try, a `resume` ends a finally, and an exception arrives at a handler's `pad`.

*Where the exception's edge starts.*
Five designs open a try with a `guard`, whose one edge to each pad stands for every throw in the try.
We call them the _guard designs_.
#enc("factored") has an edge from each block that may throw, after the factored control flow graph @factored.
Blocks stay whole, so that edge too cannot carry a copy.
In all six, a local that a handler reads is _written through_: stored at each write, but still read from a register @ryujit-writethru.
#enc("unwindedge") ends a block at each instruction that may throw, as LLVM and Cranelift do at calls @llvm @cranelift.
Its edges are real: a pad has phis, and the copies and spills that only a handler needs are made on the way to it.
Only what a filter shares must stay in memory.
Most such instructions are checks that are later removed, and two designs try to avoid paying for them.
#enc("lateunwind") has guards until the checks have been eliminated, and then draws the edges.
#enc("calledge") has edges only at calls and throws; a check is a branch to a block that throws, and becomes a trap again in the end.

*How a finally is left.*
Under #enc("implicit") a leave steps over the finally, which has no successors, as in DistIL at first.
#enc("backedge") adds an edge from the resume back to the guard.
#enc("explicitexit") sends each leave into the finally, and ends that in one block which switches to a continuation or goes on unwinding;
the four designs with finer edges do the same.
DistIL's author weighed such an exit block @distil, but shipped #enc("dualedge"): the resume lists the continuations, and each leave keeps its own edge too @distil-resume.
Under #enc("resumetargets") the leaves enter the finally and the resume lists the continuations, as in RyuJIT @ryujit-callfinally.
RyuJIT began to store that list in order to save compile time; the change fixed no bug and altered no code @ryujit-successors.

These are models of one feature of each compiler, not of the compilers.
RyuJIT, for one, has no guard, and derives a block's exceptional successors when a pass asks for them @ryujit-ehsuccs.
