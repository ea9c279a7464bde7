# An experiment for `eh-lab run`. Every key is optional, and these are the defaults.
# `eh-lab list` shows what can be named here. Paths are relative to this file.

# The encodings to compare. The first is the baseline.
encodings: [implicit, explicitexit, backedge]

# Programs to run and time: "builtin" for all the embedded ones, an embedded one's name, or
# .cs, .dll, .exe and .ehir files, folders of them and globs such as src/**/*.cs.
workloads: [builtin]

# Assemblies, or folders of them, whose methods with handlers are compiled and checked but not run.
# "dotnet" is the installed .NET class library.
corpus: []

# Settings of the shared compiler. Each is crossed with every encoding, and gets a verdict of its own.
#   skip:     passes to leave out
#   without:  safeguards to switch off, which shows the bugs that they prevent
#   regions:  how a block's region is known, "stored" or "recomputed"
variants:
  - name: default
  - name: no-cloning        # cloning hides the encoding, so look without it too
    skip: [clone-finally]

# Other systems to race on the same programs. "dotnet" needs the .NET SDK.
peers: []

# Timed runs and timed compiles of each workload under each encoding and variant.
samples: 10

# Decides the order of samples, the layout of executables and the programs that are fuzzed.
seed: 1

# How much each criterion counts in the ranking. Correctness is not one: it is a gate.
weights: {run_time: 3, code_size: 2, compile_time: 2, special_cases: 3}

# Generated functions that every encoding must get right. Fuzzing ends at the count or at the time,
# whichever comes first; a count of 0 turns it off.
fuzz: {count: 500, time: 1m}

# Switch each safeguard off in turn, and report what goes wrong.
hazards: true

# Measure how compile time and memory grow with the number, depth and exits of regions.
scaling: false

# A program that runs for longer or prints more is stopped, and recorded as failed.
limits: {time: 10s, output_bytes: 1048576}
