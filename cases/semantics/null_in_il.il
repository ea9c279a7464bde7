// Nulls that only IL can make: `this` by way of other calls, pointers and delegates, an unset byref, and blocks.
.assembly extern mscorlib {}
.assembly null_in_il {}
.class A extends [mscorlib]System.Object { .field public int32 X
  .method public instance int32 Outer() { ldarg.0 call instance int32 A::Inner() ret }
  .method public instance int32 Inner() { ldarg.0 ldfld int32 A::X ret }
  .method public instance int32 Pointed() { ldarg.0 ldfld int32 A::X ret }
  .method public instance int32 Opened() { ldarg.0 ldfld int32 A::X ret }
  .method public virtual instance int32 Virtual() { ldarg.0 brtrue no ldc.i4.1 ret no: ldc.i4.0 ret }
}
.class Cases extends [mscorlib]System.Object {
  .method public static int32 Nested() { ldnull call instance int32 A::Outer() ret }
  .method public static int32 Pointer() { ldnull ldftn instance int32 A::Pointed() calli instance int32() ret }
  .method public static int32 OpenDelegate() {
    ldnull ldftn instance int32 A::Opened() newobj instance void class [mscorlib]System.Func`2<class A, int32>::.ctor(object, native int)
    ldnull callvirt instance !1 class [mscorlib]System.Func`2<class A, int32>::Invoke(!0) ret }
  .method public static int32 NullDelegate() { ldnull call instance !0 class [mscorlib]System.Func`1<int32>::Invoke() ret }
  .method public static int32 Virtual() { ldnull call instance int32 A::Virtual() ret }
  .method public static int32 Length() { ldnull call instance int32 [mscorlib]System.String::get_Length() ret }
  .method public static int32 Unset() { .locals init (int32& r, int32 x)
    ldloc.1 brfalse use ldloca.s 1 stloc.0 use: ldloc.0 ldind.i4 ret }
  .method public static int32 Block(int32 size, bool copy) noinlining { .locals init (int64 x)
    ldarg.1 brtrue copy ldc.i4.0 conv.u ldc.i4.1 ldarg.0 initblk ldc.i4.0 ret
    copy: ldloca.s 0 ldc.i4.0 conv.u ldarg.0 cpblk ldc.i4.0 ret }
  .method public static int32 Fill() { ldc.i4.4 ldc.i4.0 call int32 Cases::Block(int32, bool) ret }
  .method public static int32 Copy() { ldc.i4.4 ldc.i4.1 call int32 Cases::Block(int32, bool) ret }
  .method public static int32 CopyNothing() { ldc.i4.0 ldc.i4.1 call int32 Cases::Block(int32, bool) ret }
}
.method static void Try(native int run) {
  .try { ldarg.0 calli int32() call void [mscorlib]System.Console::WriteLine(int32) leave done }
  catch [mscorlib]System.NullReferenceException { pop ldstr "null" call void [mscorlib]System.Console::WriteLine(string) leave done }
  done: ret
}
.method static void Main() { .entrypoint
  ldftn int32 Cases::Nested() call void Try(native int)
  ldftn int32 Cases::Pointer() call void Try(native int)
  ldftn int32 Cases::OpenDelegate() call void Try(native int)
  ldftn int32 Cases::NullDelegate() call void Try(native int)
  ldftn int32 Cases::Virtual() call void Try(native int)
  ldftn int32 Cases::Length() call void Try(native int)
  ldftn int32 Cases::Unset() call void Try(native int)
  ldftn int32 Cases::Fill() call void Try(native int)
  ldftn int32 Cases::Copy() call void Try(native int)
  ldftn int32 Cases::CopyNothing() call void Try(native int)
  ret
}
