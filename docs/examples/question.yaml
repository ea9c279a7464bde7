# The figures of docs/question.md.
encodings: [implicit, backedge, dualedge, resumetargets, explicitexit]
workloads: []
corpus: ["dotnet:System.Private.CoreLib"]
variants:
  - {name: default}
  - {name: no-cloning, skip: [clone-finally]}
  - {name: in-memory, handler_locals: memory}
  - {name: recomputed, regions: recomputed}
fuzz: {count: 0}
probes: false
