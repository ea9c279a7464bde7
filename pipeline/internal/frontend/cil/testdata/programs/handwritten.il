// Shapes of IL that the C# compiler never writes.
.assembly extern mscorlib { .publickeytoken = (B7 7A 5C 56 19 34 E0 89) .ver 4:0:0:0 }
.assembly handwritten { }

.method static void Say(string s) { ldarg.0 call void [mscorlib]System.Console::WriteLine(string) ret }
.method static void Count(int64 n) { ldarg.0 call void [mscorlib]System.Console::WriteLine(int64) ret }
.method static void Forward(int64 n) { jmp void Count(int64) }
.method static void Fail() { newobj instance void [mscorlib]System.FormatException::.ctor() throw }

.method static void HandlerFirst()
{
    br Try
Catch:
    pop ldstr "handler first" call void Say(string) leave Done
Dead:
    add add ldstr "unreachable" ret
Try:
    call void Fail() leave Done
Done:
    ret
    .try Try to Done catch [mscorlib]System.Object handler Catch to Dead
}

.method static void BackToStart()
{
    .locals init (int32 n)
Again:
    .try {
        .try {
        Loop:
            ldloc n ldc.i4.1 add dup stloc n ldc.i4.1 and brtrue Loop
            ldloc n ldc.i4.6 bge Out
            call void Fail()
        Out:
            leave Done
        } finally { ldloc n conv.i8 call void Count(int64) endfinally }
    } catch [mscorlib]System.Exception { pop leave Again }
Done:
    ret
}

.method static void ResumeNext()
{
First:
    ldstr "first" call void Say(string) call void Fail()
Second:
    ldstr "second" call void Say(string) ldnull throw
Third:
    ldstr "third" call void Say(string) leave Done
Catch:
    pop leave Second
Declines:
    pop ldc.i4.2 endfilter
Declined:
    pop ldstr "a verdict of 2" call void Say(string) leave Third
Accepts:
    pop ldc.i4.1 endfilter
Accepted:
    pop leave Third
Done:
    ret
    .try First to Catch catch [mscorlib]System.FormatException handler Catch to Declines
    .try First to Catch filter Declines handler Declined to Accepts
    .try First to Catch filter Accepts handler Accepted to Done
}

.method static void ThrowsAnything()
{
    .try {
        .try { ldstr "a string" throw }
        catch [mscorlib]System.Exception { pop ldstr "as an Exception" call void Say(string) leave Done }
        catch [mscorlib]System.String { call void Say(string) rethrow }
    } catch [mscorlib]System.Object { castclass [mscorlib]System.String call void Say(string) leave Done }
Done:
    ret
}

// The stack stays full around a loop, and its two values change places.
.method static void StackInLoop()
{
    .locals init (int32 n, int64 a, int64 b)
    ldc.i8 1 ldc.i8 1
Loop:
    stloc b stloc a ldloc b ldloc a ldloc b add
    ldloc n ldc.i4.1 add dup stloc n ldc.i4.s 10 blt Loop
    call void Count(int64) call void Count(int64) ret
}

.method static void Widths(bool wide)
{
    .locals init (int8 small, float32 single)
    ldarg.0 brtrue Wide
    ldc.i4.m1 ldc.r4 0.5 br Join
Wide:
    ldc.i8 0x100000000 conv.i ldc.r8 0.1
Join:
    call void [mscorlib]System.Console::WriteLine(float64)
    ldc.i4.m1 add conv.i8 call void Forward(int64)
    ldc.i4 0x1FF stloc small ldloc small conv.i8 call void Count(int64)
    ldc.r8 0.1 stloc single ldloc single call void [mscorlib]System.Console::WriteLine(float64)
    ret
}

.method static void Main()
{
    .entrypoint
    call void HandlerFirst() call void BackToStart() call void ResumeNext() call void ThrowsAnything() call void StackInLoop()
    ldc.i4.0 call void Widths(bool) ldc.i4.1 call void Widths(bool)
    ret
}
