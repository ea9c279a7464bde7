// Cycles of tail calls keep no frames: through interfaces, boxes, pointers, delegates and jmp, with
// structs and floats on the way, inside another cycle, and with an exception at the end.
.assembly extern mscorlib {}
.assembly tail_calls {}
.class sequential sealed Big extends [mscorlib]System.ValueType { .field public int64 A .field public int64 B .field public int8 C }
.class interface abstract IStep { .method public abstract virtual instance int64 Step(class IStep other, int32 n, int64 sum) {} }
.class ByClass extends [mscorlib]System.Object implements IStep {
  .method public specialname rtspecialname instance void .ctor() { ret }
  .method public virtual instance int64 Step(class IStep other, int32 n, int64 sum) {
    ldarg.2 brtrue more ldarg.3 ret
    more: ldarg.1 ldarg.0 ldarg.2 ldc.i4.1 sub ldarg.3 ldarg.2 conv.i8 add tail. callvirt instance int64 IStep::Step(class IStep, int32, int64) ret }
}
.class sequential sealed ByBox extends [mscorlib]System.ValueType implements IStep { .field public static class IStep Self
  .method public virtual instance int64 Step(class IStep other, int32 n, int64 sum) {
    ldarg.1 ldsfld class IStep ByBox::Self ldarg.2 ldarg.3 ldc.i8 1 add tail. callvirt instance int64 IStep::Step(class IStep, int32, int64) ret }
}
.class P extends [mscorlib]System.Object {
  .field static class [mscorlib]System.Func`3<int32, float64, float64> Again
  .method static valuetype Big Swap(valuetype Big x, int32 n, valuetype Big y) {
    ldarg.1 brtrue more ldarg.0 ret
    more: ldarga.s 0 ldarg.0 ldfld int64 Big::B ldc.i8 3 add stfld int64 Big::B
    ldarg.2 ldarg.1 ldc.i4.1 sub ldarg.0 tail. call valuetype Big P::Swap(valuetype Big, int32, valuetype Big) ret }
  .method static float64 Delegated(int32 n, float64 x) {
    ldarg.0 brtrue more ldarg.1 ret
    more: ldsfld class [mscorlib]System.Func`3<int32, float64, float64> P::Again ldarg.0 ldc.i4.1 sub ldarg.1 ldc.r8 0.5 add
    tail. callvirt instance !2 class [mscorlib]System.Func`3<int32, float64, float64>::Invoke(!0, !1) ret }
  .method static void Pointed(int32& left) {
    ldarg.0 ldind.i4 brfalse end ldarg.0 dup ldind.i4 ldc.i4.1 sub stind.i4
    ldarg.0 ldftn void P::Jumps(int32&) tail. calli void(int32&) end: ret }
  .method static void Jumps(int32& left) { jmp void P::Pointed(int32&) }
  // Each turn makes an ordinary call into the same cycle.
  .method static int32 Nests(int32 n, int32 sum, bool outer) {
    ldarg.0 brtrue more ldarg.1 ret
    more: ldarg.0 ldc.i4.1 sub ldarg.1 ldarg.2 brtrue inner ldc.i4.1 br sum
    inner: ldc.i4.3 ldc.i4.0 ldc.i4.0 call int32 P::Nests(int32, int32, bool)
    sum: add ldarg.2 tail. call int32 P::Nests(int32, int32, bool) ret }
  .method static int32 Divides(int32 n) { ldc.i4.1 ldarg.0 div pop ldarg.0 ldc.i4.1 sub tail. call int32 P::Divides(int32) ret }
  .method static void Main() { .entrypoint .locals init (valuetype Big big, valuetype ByBox step, int32 left)
    ldloc.1 box ByBox stsfld class IStep ByBox::Self
    newobj instance void ByClass::.ctor() ldsfld class IStep ByBox::Self ldc.i4 1000000 ldc.i8 0
    callvirt instance int64 IStep::Step(class IStep, int32, int64) call void [mscorlib]System.Console::WriteLine(int64)

    ldloc.0 ldc.i4 1000001 ldloc.0 call valuetype Big P::Swap(valuetype Big, int32, valuetype Big)
    ldfld int64 Big::B call void [mscorlib]System.Console::WriteLine(int64)

    ldnull ldftn float64 P::Delegated(int32, float64) newobj instance void class [mscorlib]System.Func`3<int32, float64, float64>::.ctor(object, native int)
    stsfld class [mscorlib]System.Func`3<int32, float64, float64> P::Again
    ldc.i4 1000000 ldc.r8 0.0 call float64 P::Delegated(int32, float64) conv.i8 call void [mscorlib]System.Console::WriteLine(int64)

    ldc.i4 1000000 stloc.2 ldloca.s 2 call void P::Pointed(int32&) ldloc.2 call void [mscorlib]System.Console::WriteLine(int32)

    .try { ldc.i4 1000000 call int32 P::Divides(int32) pop leave done }
    catch [mscorlib]System.DivideByZeroException { pop ldstr "caught" call void [mscorlib]System.Console::WriteLine(string) leave done }
    done: ldc.i4 1000 ldc.i4.0 ldc.i4.1 call int32 P::Nests(int32, int32, bool) call void [mscorlib]System.Console::WriteLine(int32)
    ret }
}
