distil:
  type: web
  title: "Flaws and bugs caused by exception handler IR"
  author: DistIL
  date: 2024
  url: https://github.com/dubiousconst282/DistIL/issues/33
distil-resume:
  type: web
  title: "EHInsts.cs, at commit 0210f69"
  author: DistIL
  url: https://github.com/dubiousconst282/DistIL/blob/0210f69364a7649e5e16ae99a0437f22cc0e7d68/src/DistIL/IR/Instructions/EHInsts.cs
ryujit-callfinally:
  type: web
  title: "Consider changing BBJ_CALLFINALLY/BBJ_ALWAYS representation of call to finally"
  author: Forstall, Bruce
  date: 2023
  url: https://github.com/dotnet/runtime/issues/95355
ryujit-ehsuccs:
  type: web
  title: "JIT: Skip BBJ_CALLFINALLYRET in BasicBlock::VisitEHSuccs"
  author: RyuJIT
  date: 2024
  url: https://github.com/dotnet/runtime/pull/97184
ryujit-loops:
  type: web
  title: "Loop representation, EH, and dominators, on x86"
  author: Forstall, Bruce
  date: 2023
  url: https://github.com/dotnet/runtime/issues/84222
ryujit-successors:
  type: web
  title: "Explicitly represent BBJ_EHFINALLYRET successors"
  author: Forstall, Bruce
  date: 2023
  url: https://github.com/dotnet/runtime/pull/93377
ryujit-single-def:
  type: web
  title: "Enregister EH var that are single def"
  author: Pathak, Kunal
  date: 2021
  url: https://github.com/dotnet/runtime/pull/47307
ryujit-finally:
  type: web
  title: "Finally Optimizations"
  author: RyuJIT
  url: https://github.com/dotnet/runtime/blob/main/docs/design/coreclr/jit/finally-optimizations.md
ryujit-writethru:
  type: web
  title: "Exception Handling Write Through Optimization"
  author: RyuJIT
  url: https://github.com/dotnet/runtime/blob/main/docs/design/coreclr/jit/eh-writethru.md
llvm:
  type: web
  title: "Exception Handling in LLVM"
  author: LLVM
  url: https://llvm.org/docs/ExceptionHandling.html
cranelift:
  type: web
  title: "Cranelift: initial try_call / try_call_indirect (exception) support"
  author: Fallin, Chris
  date: 2025
  url: https://github.com/bytecodealliance/wasmtime/pull/10510
checker:
  type: web
  title: "Cranelift, Part 3: Correctness in Register Allocation"
  author: Fallin, Chris
  date: 2021
  url: https://cfallin.org/blog/2021/03/15/cranelift-isel-3/
factored:
  type: article
  title: Efficient and Precise Modeling of Exceptions for the Analysis of Java Programs
  author: ["Choi, Jong-Deok", "Grove, David", "Hind, Michael", "Sarkar, Vivek"]
  date: 1999
  page-range: 21-31
  parent: {type: proceedings, title: PASTE}
stabilizer:
  type: article
  title: "Stabilizer: Statistically Sound Performance Evaluation"
  author: ["Curtsinger, Charlie", "Berger, Emery D."]
  date: 2013
  page-range: 219-228
  parent: {type: proceedings, title: ASPLOS}
