// The frame of il.grammar. A name that ends in _i1, _u2 and so on holds that type.
.assembly extern mscorlib {}
.assembly generated {}

.class sealed Kind extends [mscorlib]System.Enum { .field public specialname rtspecialname int32 value__ }
.class interface abstract ICounter { .method public abstract virtual instance int32 Bump(int32) {} }
.class sequential sealed Pair extends [mscorlib]System.ValueType implements ICounter {
  .field public int32 A
  .field public int16 B
  .method public specialname rtspecialname instance void .ctor(int32, int16) {
    ldarg.0 ldarg.1 stfld int32 Pair::A ldarg.0 ldarg.2 stfld int16 Pair::B ret }
  .method public virtual instance int32 Bump(int32) {
    ldarg.0 ldarg.0 ldfld int32 Pair::A ldarg.1 add stfld int32 Pair::A ldarg.0 ldfld int32 Pair::A ret }
}
.class sequential sealed S extends [mscorlib]System.ValueType {
  .field public int8 f_i1
  .field public uint8 f_u1
  .field public int16 f_i2
  .field public uint16 f_u2
  .field public int32 f_i4
  .field public int64 f_i8
  .field public native int f_i
  .field public float32 f_r4
  .field public float64 f_r8
  .field public valuetype Pair pair
}
.class O extends [mscorlib]System.Object implements ICounter {
  .field public int8 f_i1
  .field public uint8 f_u1
  .field public int16 f_i2
  .field public uint16 f_u2
  .field public int32 f_i4
  .field public int64 f_i8
  .field public native int f_i
  .field public float32 f_r4
  .field public float64 f_r8
  .field public valuetype Pair pair
  .method public specialname rtspecialname instance void .ctor() { ret }
  .method public virtual instance int32 Bump(int32) {
    ldarg.0 ldarg.0 ldfld int32 O::f_i4 ldarg.1 add stfld int32 O::f_i4 ldarg.0 ldfld int32 O::f_i4 ret }
  .method public instance int32 IsNull() { ldarg.0 ldnull ceq ret }
}
.class G extends [mscorlib]System.Object {
  .field public static int8 f_i1 .field public static int8[] v_i1
  .field public static uint8 f_u1 .field public static uint8[] v_u1
  .field public static int16 f_i2 .field public static int16[] v_i2
  .field public static uint16 f_u2 .field public static uint16[] v_u2
  .field public static int32 f_i4 .field public static int32[] v_i4
  .field public static int64 f_i8 .field public static int64[] v_i8
  .field public static native int f_i .field public static native int[] v_i
  .field public static float32 f_r4 .field public static float32[] v_r4
  .field public static float64 f_r8 .field public static float64[] v_r8
  .field public static valuetype Pair pair .field public static valuetype Pair[] pairs
  .field public static object[] strings
  .method public static void Reset(int64) {
    ldarg.0 conv.i1 stsfld int8 G::f_i1 ldc.i4.4 newarr int8 stsfld int8[] G::v_i1
    ldarg.0 conv.u1 stsfld uint8 G::f_u1 ldc.i4.4 newarr uint8 stsfld uint8[] G::v_u1
    ldarg.0 conv.i2 stsfld int16 G::f_i2 ldc.i4.4 newarr int16 stsfld int16[] G::v_i2
    ldarg.0 conv.u2 stsfld uint16 G::f_u2 ldc.i4.4 newarr uint16 stsfld uint16[] G::v_u2
    ldarg.0 conv.i4 stsfld int32 G::f_i4 ldc.i4.4 newarr int32 stsfld int32[] G::v_i4
    ldarg.0 conv.i8 stsfld int64 G::f_i8 ldc.i4.4 newarr int64 stsfld int64[] G::v_i8
    ldarg.0 conv.i stsfld native int G::f_i ldc.i4.4 newarr native int stsfld native int[] G::v_i
    ldarg.0 conv.r4 stsfld float32 G::f_r4 ldc.i4.4 newarr float32 stsfld float32[] G::v_r4
    ldarg.0 conv.r8 stsfld float64 G::f_r8 ldc.i4.4 newarr float64 stsfld float64[] G::v_r8
    ldsflda valuetype Pair G::pair initobj Pair
    ldc.i4.4 newarr Pair stsfld valuetype Pair[] G::pairs
    ldc.i4.4 newarr string stsfld object[] G::strings ret }
  .method public static int8 Pass(int8) { ldarg.0 ret }
  .method public static uint8 Pass(uint8) { ldarg.0 ret }
  .method public static int16 Pass(int16) { ldarg.0 ret }
  .method public static uint16 Pass(uint16) { ldarg.0 ret }
  .method public static int32 Pass(int32) { ldarg.0 ret }
  .method public static int64 Pass(int64) { ldarg.0 ret }
  .method public static native int Pass(native int) { ldarg.0 ret }
  .method public static float32 Pass(float32) { ldarg.0 ret }
  .method public static float64 Pass(float64) { ldarg.0 ret }
  .method public static !!0 Same<T>(!!0) noinlining { ldarg.0 ret }
  .method public static !!0& Unless<T>(!!0&, int32 none) { .locals init (!!0& unset) ldarg.1 brtrue.s no ldarg.0 ret no: ldloc.0 ret }
  .method public static valuetype Pair Mix(valuetype Pair, valuetype Pair&) {
    ldarga.s 0 ldarg.1 ldc.i4.1 call instance int32 Pair::Bump(int32) call instance int32 Pair::Bump(int32) pop ldarg.0 ret }

  .method public static void Step() noinlining { ldstr " |" call void [mscorlib]System.Console::Write(string) ret }
  .method public static void Log(int64) noinlining {
    ldstr " " call void [mscorlib]System.Console::Write(string) ldarg.0 call void [mscorlib]System.Console::Write(int64) ret }
  // NaNs may differ in their bits.
  .method public static void Log(float64) noinlining {
    ldarg.0 ldarg.0 beq.s number ldstr " NaN" call void [mscorlib]System.Console::Write(string) ret
    number: ldarga.s 0 ldind.i8 call void G::Log(int64) ret }
  .method public static void Log(valuetype Pair) noinlining {
    ldarg.0 ldfld int32 Pair::A conv.i8 call void G::Log(int64) ldarg.0 ldfld int16 Pair::B conv.i8 call void G::Log(int64) ret }
  .method public static void Log(object) noinlining {
    ldstr " " call void [mscorlib]System.Console::Write(string) ldarg.0 brfalse.s none
    ldarg.0 callvirt instance class [mscorlib]System.Type [mscorlib]System.Object::GetType() call void [mscorlib]System.Console::Write(object) ret
    none: ldstr "null" call void [mscorlib]System.Console::Write(string) ret }

  .method static void RunOn(string name, native int run, int64 x, float64 y) noinlining { .maxstack 10
    ldarg.0 call void [mscorlib]System.Console::Write(string) ldarg.2 call void G::Reset(int64)
    .try {
      ldarg.2 conv.i4 dup dup dup dup ldarg.2 ldarg.2 conv.i ldarg.3 ldarg.3 ldarg.1
      calli int64(int8, uint8, int16, uint16, int32, int64, native int, float32, float64) call void G::Log(int64) leave.s done }
    catch [mscorlib]System.Object { call void G::Log(object) leave.s done }
    done: call void [mscorlib]System.Console::WriteLine() ret }
  .method static void Run(string name, native int run) noinlining {
    ldarg.0 ldarg.1 ldc.i8 2 ldc.r8 2.75 call void G::RunOn(string, native int, int64, float64)
    ldarg.0 ldarg.1 ldc.i8 -3 ldc.r8 -300.1 call void G::RunOn(string, native int, int64, float64)
    ldarg.0 ldarg.1 ldc.i8 0x1800080F1 ldc.r8 3000000000.5 call void G::RunOn(string, native int, int64, float64) ret }
  .method static void Main() { .entrypoint
CALLS
    ret }
}
