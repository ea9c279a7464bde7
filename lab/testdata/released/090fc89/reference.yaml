# The reference run. From the repository's root, with the .NET SDK and Debian's mono-devel installed:
#
#   go run ./cmd/eh-lab run --config results/reference/exp.yaml --out results/reference
#
# ../variants/exp.yaml is a second run, which tries the choices beside the encoding.

encodings: [implicit, explicitexit, backedge, resumetargets, dualedge, factored, unwindedge]
workloads: [builtin, libraries]
corpus:
  - dotnet
  - $DOTNET_ROOT/sdk/*/Roslyn/bincore/Microsoft.CodeAnalysis*.dll
  - $DOTNET_ROOT/sdk/*/FSharp/FSharp.Co*.dll
  - /usr/lib/mono/4.5
variants:
  - name: default
  - name: no-cloning
    skip: [clone-finally]
peers: [dotnet]
samples: 10
side_by_side: true
seed: 1
weights: {run_time: 3, code_size: 2, compile_time: 2, blind_passes: 3, special_cases: 0}
fuzz: {count: 1000, time: 5m}
probes: true
hazards: false              # the second run has them
scaling: true
