# The choices beside the encoding, on a smaller corpus. From the repository's root, with the .NET SDK:
#
#   go run ./cmd/eh-lab run --config results/variants/exp.yaml --out results/variants
#
# Cloning hides how a finally is left, so the last four variants differ from no-cloning, in one thing each.

encodings: [implicit, explicitexit, backedge, resumetargets, dualedge, factored, unwindedge]
workloads: [realistic]
corpus: ["dotnet:System.Private.CoreLib", "dotnet:System.Net.Http", "dotnet:System.Data.Common"]
variants:
  - name: default
  - name: always-clone
    clone_limit: all
  - name: no-cloning
    skip: [clone-finally]
  - name: in-memory
    skip: [clone-finally]
    handler_locals: memory
  - name: whole-ranges
    skip: [clone-finally, split-ranges]
  - name: inexact-paths
    skip: [clone-finally, exact-paths]
  - name: recomputed
    skip: [clone-finally]
    regions: recomputed
samples: 10
side_by_side: true
seed: 1
weights: {run_time: 3, code_size: 2, compile_time: 2, blind_passes: 3, special_cases: 0}
fuzz: {count: 500, time: 5m}
probes: true
hazards: true
scaling: false
