# The reference run. From the repository's root, with the .NET SDK and Debian's mono-devel installed:
#
#   go run ./cmd/eh-lab run --config results/reference/exp.yaml --out results/reference
#
# It races all the encodings under the three default variants. ../variants tries other settings, and ../races races .NET.

workloads: [builtin, libraries]
corpus:
  - dotnet
  - $DOTNET_ROOT/sdk/*/Roslyn/bincore/Microsoft.CodeAnalysis*.dll
  - $DOTNET_ROOT/sdk/*/FSharp/FSharp.Co*.dll
  - /usr/lib/mono/4.5
samples: 10
fuzz: {count: 1000, time: 5m}
hazards: false              # ../variants has them
