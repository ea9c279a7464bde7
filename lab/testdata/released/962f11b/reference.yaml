# The reference run. From the repository's root, with the .NET SDK installed:
#
#   go run ./cmd/eh-lab run --config results/reference/exp.yaml --out results/reference

encodings: [implicit, explicitexit, backedge, resumetargets]
workloads: [builtin]
corpus: [dotnet]
variants:
  - name: default
  - name: no-cloning
    skip: [clone-finally]
  - name: recomputed
    regions: recomputed
peers: [dotnet]
samples: 20
seed: 1
weights: {run_time: 3, code_size: 2, compile_time: 2, special_cases: 3}
fuzz: {count: 5000, time: 5m}
hazards: true
scaling: true
