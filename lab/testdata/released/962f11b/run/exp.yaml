encodings: [implicit, explicitexit, backedge, resumetargets]
workloads: [retry, hot_finally]
corpus: [dotnet:System.Formats.Tar]
variants:
  - {name: no-cloning, skip: [clone-finally], regions: recomputed}
peers: [dotnet]
samples: 5
weights: {run_time: 3, code_size: 2, compile_time: 2, special_cases: 3}
fuzz: {count: 20, time: 1m}
hazards: true
limits: {time: 10s, output_bytes: 4096}
