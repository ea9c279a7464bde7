// An assembly that does not ask for wrappers sees the thrown object itself, in each kind of handler,
// while the class library's own catches see a wrapper.
.assembly extern mscorlib {}
.assembly unwrapping {}
.class Failing extends [mscorlib]System.Object {
  .method static specialname rtspecialname void .cctor() { ldstr "from a constructor" throw }
  .method public static void Use() { ret }
}
.method static void Show(string where, object thrown) {
  ldarg.0 ldarg.1 callvirt instance class [mscorlib]System.Type [mscorlib]System.Object::GetType()
  call string [mscorlib]System.String::Concat(object, object) call void [mscorlib]System.Console::WriteLine(string) ret
}
.method static void Run(object thrown) { .locals init (object e)
  .try {
    nop .try {
      nop .try { ldarg.0 throw }
      filter { stloc.0 ldstr "filter: " ldloc.0 call void Show(string, object) ldc.i4.0 endfilter } { pop leave done }
    }
    catch [mscorlib]System.Object { stloc.0 ldstr "object: " ldloc.0 call void Show(string, object) rethrow }
  }
  catch [mscorlib]System.Runtime.CompilerServices.RuntimeWrappedException { stloc.0 ldstr "wrapper: " ldloc.0 call void Show(string, object) leave done }
  catch [mscorlib]System.Exception { stloc.0 ldstr "exception: " ldloc.0 call void Show(string, object) leave done }
  catch [mscorlib]System.String { stloc.0 ldstr "string: " ldloc.0 call void Show(string, object) leave done }
  catch [mscorlib]System.IComparable { stloc.0 ldstr "interface: " ldloc.0 call void Show(string, object) leave done }
  catch [mscorlib]System.Object { stloc.0 ldstr "rest: " ldloc.0 call void Show(string, object) leave done }
  done: ret
}
.method static void Main() { .entrypoint .locals init (object e)
  ldstr "text" call void Run(object)
  ldc.i4.1 box int32 call void Run(object)
  ldc.i4.1 newarr int32 call void Run(object)
  newobj instance void [mscorlib]System.TimeoutException::.ctor() call void Run(object)
  ldstr "text" newobj instance void [mscorlib]System.Runtime.CompilerServices.RuntimeWrappedException::.ctor(object) call void Run(object)
  .try { call void Failing::Use() leave done }
  catch [mscorlib]System.TypeInitializationException {
    callvirt instance class [mscorlib]System.Exception [mscorlib]System.Exception::get_InnerException()
    stloc.0 ldstr "inner: " ldloc.0 call void Show(string, object) leave done }
  done: ret
}
