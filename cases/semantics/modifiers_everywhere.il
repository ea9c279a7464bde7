// Modifiers tell apart static methods, fields and overrides, at any depth of a signature, and so do
// the calling conventions of function pointers.
.assembly extern mscorlib {}
.assembly modifiers_everywhere {}
.class A extends [mscorlib]System.Object {}
.class B extends [mscorlib]System.Object {}
.class G`1<T> extends [mscorlib]System.Object {
  .field public static int32 F
  .field public static int32 modopt(A) F
  .method public static string M(int32) { ldstr "plain" ret }
  .method public static string M(int32 modopt(A)) { ldstr "optional A" ret }
  .method public static string M(int32 modreq(A)) { ldstr "required A" ret }
  .method public static string M(int32 modopt(B)) { ldstr "optional B" ret }
  .method public static string modopt(A) M(int32) { ldstr "result" ret }
  .method public static string N(!0[]) { ldstr "array" ret }
  .method public static string N(!0 modopt(A)[]) { ldstr "element" ret }
  .method public static string N(!0[] modopt(A)) { ldstr "whole" ret }
  .method public static string P(method void *()) { ldstr "managed" ret }
  .method public static string P(method unmanaged cdecl void *()) { ldstr "cdecl" ret }
  .method public static string P(method unmanaged stdcall void *()) { ldstr "stdcall" ret }
  .method public static string P(void*) { ldstr "pointer" ret }
}
.class Base extends [mscorlib]System.Object {
  .method public specialname rtspecialname instance void .ctor() { ret }
  .method public newslot virtual instance string V(int32) { ldstr "Base" ret }
}
.class Derived extends Base {
  .method public specialname rtspecialname instance void .ctor() { ret }
  .method public virtual instance string V(int32 modopt(A)) { ldstr "Derived" ret }
}
.method static void Say(string) { ldarg.0 call void [mscorlib]System.Console::WriteLine(string) ret }
.method static void Main() { .entrypoint
  ldc.i4.0 call string class G`1<int32>::M(int32 modopt(B)) call void Say(string)
  ldc.i4.0 call string class G`1<int32>::M(int32 modreq(A)) call void Say(string)
  ldc.i4.0 call string class G`1<int32>::M(int32 modopt(A)) call void Say(string)
  ldc.i4.0 call string modopt(A) class G`1<int32>::M(int32) call void Say(string)
  ldc.i4.0 call string class G`1<int32>::M(int32) call void Say(string)
  ldnull call string class G`1<int32>::N(!0[] modopt(A)) call void Say(string)
  ldnull call string class G`1<int32>::N(!0 modopt(A)[]) call void Say(string)
  ldc.i4.0 conv.i call string class G`1<int32>::P(void*) call void Say(string)
  ldc.i4.0 conv.i call string class G`1<int32>::P(method unmanaged stdcall void *()) call void Say(string)
  ldc.i4.0 conv.i call string class G`1<int32>::P(method unmanaged cdecl void *()) call void Say(string)
  ldc.i4.1 stsfld int32 class G`1<int32>::F
  ldc.i4.2 stsfld int32 modopt(A) class G`1<int32>::F
  ldsfld int32 class G`1<int32>::F call void [mscorlib]System.Console::WriteLine(int32)
  newobj instance void Derived::.ctor() ldc.i4.0 callvirt instance string Base::V(int32) call void Say(string)
  ret
}
