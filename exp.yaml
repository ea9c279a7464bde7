# An experiment for `eh-lab run`. Every key is optional, and these are the defaults.
# `eh-lab list` shows what can be named here. Paths are relative to this file.

# The encodings to compare. The first is the baseline.
encodings: [implicit, explicitexit, backedge, resumetargets, dualedge, factored, unwindedge, lateunwind, calledge]

# Programs to run and time: "builtin" for the embedded ones, "libraries" for those that drive the
# .NET SDK's real libraries, an embedded one's name, or .cs, .csproj, .dll, .exe and .ehir files,
# folders of them and globs such as src/**/*.cs. A program with input is written as
#   {path: count.cs, args: [words.txt, 18], stdin: words.txt}
workloads: [builtin]

# Assemblies, or folders of them, whose methods with handlers are compiled and checked but not run.
# "dotnet" is the installed .NET class library.
corpus: []

# Settings of the shared compiler. Each is crossed with every encoding, and gets a verdict of its own.
#   skip:            passes to leave out
#   with:            probes, or a plug-in's passes, to add
#   without:         safeguards to switch off, which shows the bugs that they prevent
#   handler_locals:  a local that a handler touches is kept "write-through", or wholly in "memory"
#   clone_limit:     the size of the largest finally that is cloned, or "all"
#   unwinder:        on the way into a handler it "preserves" callee-saved registers, or "clobbers" them
#   regions:         how a block's region is known, "stored" or "recomputed"
#   blind:           true asks no safeguard, so that an encoding's own defences must keep the code right
variants:
  - name: default
  - name: no-cloning        # cloning hides the encoding, so look without it too
    skip: [clone-finally]
  - name: blind             # what it costs to keep all knowledge of handlers out of the passes
    blind: true

# Other systems to race on the same programs. "dotnet" needs the .NET SDK.
peers: []

# Timed runs and timed compiles under each encoding and variant. Workloads that the verdict does not read get fewer.
samples: 12

# Run all the builds of a workload at once on one core, so that a busy machine slows them alike.
# With false they run one at a time, which takes longer and finds less.
side_by_side: true

# Decides the order of samples, the layout of executables and the programs that are fuzzed.
seed: 1

# An encoding's cost is a geometric mean with these weights. The choice is the least fragile of the
# encodings that are not shown to cost more than the cheapest by over the margin, in percent.
weights: {run_time: 3, code_size: 2, compile_time: 2}
margin: 1

# Generated functions that every encoding must get right. Fuzzing ends at the count or at the time,
# whichever comes first; a count of 0 turns it off.
fuzz: {count: 300, time: 1m}

# Measure fragility, by running textbook passes that know nothing of handlers. Without it cost alone decides.
probes: true

# Switch each safeguard off in turn, and report what goes wrong.
hazards: true

# Measure how compile time and memory grow with the number, depth and exits of regions.
scaling: false

# A program that runs for longer, prints more or needs a larger heap is recorded as failed.
limits: {time: 10s, output_bytes: 1048576, heap_bytes: 2147483648}
