encodings: [implicit, resumetargets, unwindedge]
workloads: [retry, hot_finally]
corpus: [dotnet:System.Formats.Tar]
variants:
  - name: default
  - {name: naive, skip: [clone-finally], handler_locals: memory}
peers: [dotnet]
samples: 5
side_by_side: true
fuzz: {count: 20, time: 1m}
