#import "data.typ": *

= What is not measured

*Funclets.*
Our handlers share their function's frame, while RyuJIT calls a finally as a separate small function @ryujit-finally.
The clobbering unwinder models only the registers that this loses.

*Stack maps, deoptimization and other targets.*
A precise collector must describe the frame at each call, and a speculating JIT at each guess.
Both keep values alive, as handlers do, and we have neither.
We emit only amd64.

*Other optimizers.*
We lack vectorization, partial redundancy elimination and profiles, which may suffer more from short blocks or gain more from exact edges.
All encodings have the same authors, and the compiler was first built for guards, so part of #enc("unwindedge")'s compile time may be ours.
Every null or bounds check in a try ends a block there, which a C++ compiler is spared.

*Other passes.*
The probes and their programs are a small sample that we chose and wrote.
Whether a failure is loud depends on our verifier, which is strict about regions.
We did not measure how often people make these mistakes, or what they cost to find.

*Other programs.*
The corpus's figures are static, so a cold method counts as much as a hot one.
The programs that run are few, the drivers are ours, and all are .NET's.

*Repeating this.*
`results/reference`, `results/variants` and `results/races` hold the three runs' samples and configurations.
