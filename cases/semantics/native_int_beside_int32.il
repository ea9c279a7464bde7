// An int32 beside a native int is zero-extended only in the unsigned branches and checked operations,
// and a literal never is in a branch. Each line has one instruction, on the variable -2 and on the literal.
.assembly extern mscorlib {}
.assembly native_int_mixed {}
.method static void Show(native int) { ldarg.0 conv.i8 call void [mscorlib]System.Console::WriteLine(int64) ret }
.method static void Run(native int big, int32 small) noinlining {
  ldarg.0 ldarg.1 add conv.i call void Show(native int) ldarg.0 ldc.i4.s -2 add conv.i call void Show(native int)
  ldarg.0 ldarg.1 mul conv.i call void Show(native int) ldarg.0 ldc.i4.s -2 mul conv.i call void Show(native int)
  ldarg.0 ldarg.1 rem.un conv.i call void Show(native int) ldarg.0 ldc.i4.s -2 rem.un conv.i call void Show(native int)
  ldarg.0 ldarg.1 and conv.i call void Show(native int) ldarg.0 ldc.i4.s -2 and conv.i call void Show(native int)
  ldarg.0 ldarg.1 add.ovf conv.i call void Show(native int) ldarg.0 ldc.i4.s -2 add.ovf conv.i call void Show(native int)
  ldarg.0 ldarg.1 add.ovf.un conv.i call void Show(native int) ldarg.0 ldc.i4.s -2 add.ovf.un conv.i call void Show(native int)
  ldc.i4.1 conv.i ldarg.1 mul.ovf.un conv.i call void Show(native int) ldc.i4.1 conv.i ldc.i4.s -2 mul.ovf.un conv.i call void Show(native int)
  ldarg.0 ldarg.1 ceq conv.i call void Show(native int) ldarg.0 ldc.i4.s -2 ceq conv.i call void Show(native int)
  ldarg.0 ldarg.1 clt.un conv.i call void Show(native int) ldarg.0 ldc.i4.s -2 clt.un conv.i call void Show(native int)
  ldc.i4.1 ldarg.0 ldarg.1 beq L1 pop ldc.i4.0 L1: conv.i call void Show(native int) ldc.i4.1 ldarg.0 ldc.i4.s -2 beq L2 pop ldc.i4.0 L2: conv.i call void Show(native int)
  ldc.i4.1 ldarg.0 ldarg.1 bne.un L3 pop ldc.i4.0 L3: conv.i call void Show(native int) ldc.i4.1 ldarg.0 ldc.i4.s -2 bne.un L4 pop ldc.i4.0 L4: conv.i call void Show(native int)
  ldc.i4.1 ldarg.0 ldarg.1 bgt L5 pop ldc.i4.0 L5: conv.i call void Show(native int) ldc.i4.1 ldarg.0 ldc.i4.s -2 bgt L6 pop ldc.i4.0 L6: conv.i call void Show(native int)
  ldc.i4.1 ldarg.0 ldarg.1 ble.un L7 pop ldc.i4.0 L7: conv.i call void Show(native int) ldc.i4.1 ldarg.0 ldc.i4.s -2 ble.un L8 pop ldc.i4.0 L8: conv.i call void Show(native int)
  ret
}
.method static void Main() { .entrypoint
  ldc.i8 0xFFFFFFFE conv.i ldc.i4.s -2 call void Run(native int, int32)
  ldc.i8 0x100000000 conv.i ldc.i4.s -2 call void Run(native int, int32)
  ret
}
