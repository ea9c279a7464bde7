// The frame of classes.grammar. Each interface method has a default body, so that every class is complete.
.assembly extern mscorlib {}
.assembly generated {}

.class Mark extends [mscorlib]System.Object {}
.class interface abstract ITake`1<T> { .method public newslot virtual instance string M(!0) { ldstr "ITake" ret } }
.class interface abstract IMore`1<T> implements class ITake`1<!0> {}
.class interface abstract IOut`1<+T> { .method public newslot virtual instance string N() { ldstr "IOut" ret } }
.class interface abstract IIn`1<-T> { .method public newslot virtual instance string M(!0) { ldstr "IIn" ret } }

.method static void Log(string) noinlining {
  ldstr " " call void [mscorlib]System.Console::Write(string) ldarg.0 call void [mscorlib]System.Console::Write(string) ret }

.method static void Ask(object) noinlining {
  ldarg.0 isinst class ITake`1<int32> brfalse a ldarg.0 ldc.i4.0 callvirt instance string class ITake`1<int32>::M(!0) call void Log(string)
  a: ldstr "," call void Log(string)
  ldarg.0 isinst class ITake`1<string> brfalse b ldarg.0 ldnull callvirt instance string class ITake`1<string>::M(!0) call void Log(string)
  b: ldstr "," call void Log(string)
  ldarg.0 isinst class IOut`1<object> brfalse c ldarg.0 callvirt instance string class IOut`1<object>::N() call void Log(string)
  c: ldstr "," call void Log(string)
  ldarg.0 isinst class IOut`1<string> brfalse d ldarg.0 callvirt instance string class IOut`1<string>::N() call void Log(string)
  d: ldstr "," call void Log(string)
  ldarg.0 isinst class IIn`1<string> brfalse e ldarg.0 ldnull callvirt instance string class IIn`1<string>::M(!0) call void Log(string)
  e: ret
}

.method static void Main() { .entrypoint
CALLS
  ret
}
