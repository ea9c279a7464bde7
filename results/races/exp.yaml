# The races against .NET, and scaling. From the repository's root, with the .NET SDK:
#
#   go run ./cmd/eh-lab run --config results/races/exp.yaml --out results/races
#
# The compiler was tuned on none of these assemblies.

encodings: [implicit, explicitexit, unwindedge]
workloads: [realistic, control, deep_unwind, libraries]
corpus:
  - dotnet:System.Text.Json
  - dotnet:System.Linq.Expressions
  - dotnet:System.Security.Cryptography
  - dotnet:System.Net.Sockets
  - dotnet:System.Private.DataContractSerialization
  - dotnet:Microsoft.VisualBasic.Core
  - dotnet:System.Net.Mail
  - dotnet:System.ComponentModel.TypeConverter
  - dotnet:System.Transactions.Local
variants: []
peers: [dotnet]
samples: 5
scaling: true
fuzz: {count: 0}
probes: false
hazards: false
