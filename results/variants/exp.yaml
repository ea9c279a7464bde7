# The choices beside the encoding, and the hazards, on a smaller corpus. From the repository's root, with the .NET SDK:
#
#   go run ./cmd/eh-lab run --config results/variants/exp.yaml --out results/variants
#
# Cloning hides how a finally is left, so the last three differ from no-cloning, in one thing each.

workloads: [realistic]
corpus: ["dotnet:System.Private.CoreLib", "dotnet:System.Net.Http", "dotnet:System.Data.Common"]
variants:
  - {name: default}
  - {name: clobber, unwinder: clobbers}
  - {name: in-memory, handler_locals: memory}
  - {name: recomputed, regions: recomputed}
  - {name: no-cloning, skip: [clone-finally]}
  - {name: clobber-no-cloning, skip: [clone-finally], unwinder: clobbers}
  - {name: whole-ranges, skip: [clone-finally, split-ranges]}
  - {name: inexact-paths, skip: [clone-finally, exact-paths]}
samples: 10
fuzz: {count: 0}
