// .NET's events, semaphores and mutexes, on Waitable.
namespace Internal.Patches;

[Patch("System.Runtime.InteropServices.SafeHandle")]
internal abstract class SafeHandle
{
    public extern nint DangerousGetHandle();
    public extern void DangerousAddRef(ref bool success);
    public extern void DangerousRelease();
}

[Patch("Microsoft.Win32.SafeHandles.SafeWaitHandle")]
internal sealed class SafeWaitHandle : SafeHandle
{
    public extern SafeWaitHandle(nint existingHandle, bool ownsHandle);
}

[Patch("System.DuplicateWaitObjectException")] internal sealed class DuplicateWaitObjectException : Exception { }

[Patch("Interop+Kernel32")]
internal static class Kernel32Patch
{
    private const uint ManualReset = 1, InitiallySet = 2;

    public static SafeWaitHandle CreateEventEx(nint securityAttributes, string name, uint flags, uint desiredAccess) =>
        new(new WaitableEvent((flags & ManualReset) != 0, (flags & InitiallySet) != 0).Address, true);
    public static SafeWaitHandle CreateSemaphoreEx(nint securityAttributes, int initial, int maximum, string name, uint flags,
        uint access) =>
        new(new WaitableSemaphore(initial, maximum).Address, true);

    public static bool SetEvent(SafeWaitHandle handle) => Open<WaitableEvent>(handle).Signal();
    public static bool ReleaseMutex(SafeWaitHandle handle) => Open<WaitableMutex>(handle).Signal();
    public static bool ReleaseSemaphore(SafeWaitHandle handle, int count, out int before) =>
        Open<WaitableSemaphore>(handle).Release(count, out before);
    public static bool CloseHandle(nint handle) => true;

    public static bool ResetEvent(SafeWaitHandle handle)
    {
        Open<WaitableEvent>(handle).Reset();
        return true;
    }

    /// <summary>Throws if the handle has been closed.</summary>
    private static T Open<T>(SafeWaitHandle handle) where T : Waitable
    {
        bool added = false;
        handle.DangerousAddRef(ref added);
        handle.DangerousRelease();
        return Waitable.At<T>(handle.DangerousGetHandle());
    }
}

[Patch("System.Threading.Mutex")]
internal sealed unsafe class MutexPatch
{
    public static SafeWaitHandle CreateMutex(bool initialOwner, string name, bool currentUserOnly, byte* errors, uint errorsSize)
    {
        if (name is { Length: > 0 })
            Runtime.Missing("a named mutex, which other processes would share");
        return new(new WaitableMutex(initialOwner).Address, true);
    }
}

[Patch("System.Threading.WaitHandle")]
internal static class WaitHandlePatch
{
    private const int TooManyPosts = 298;
    private const string NotOwner = "Attempt to release mutex not owned by caller.\n (0x80070120)";

    public static int WaitOneCore(nint waitHandle, int millisecondsTimeout, bool useTrivialWaits) =>
        Waitable.Wait([Waitable.At<Waitable>(waitHandle)], false, millisecondsTimeout, interruptible: !useTrivialWaits);

    public static int WaitMultipleIgnoringSyncContextCore(ReadOnlySpan<nint> waitHandles, bool waitAll, int millisecondsTimeout)
    {
        var objects = new Waitable[waitHandles.Length];
        for (int i = 0; i < objects.Length; i++)
        {
            objects[i] = Waitable.At<Waitable>(waitHandles[i]);
            for (int earlier = 0; waitAll && earlier < i; earlier++)
                if (objects[earlier] == objects[i])
                    throw new DuplicateWaitObjectException();
        }
        return Waitable.Wait(objects, waitAll, millisecondsTimeout);
    }

    public static int SignalAndWait(nint waitHandleToSignal, nint waitHandleToWaitOn, int millisecondsTimeout)
    {
        Waitable signalled = Waitable.At<Waitable>(waitHandleToSignal);
        if (signalled.Signal())
            return WaitOneCore(waitHandleToWaitOn, millisecondsTimeout, false);
        return signalled is WaitableSemaphore ? TooManyPosts : throw new ApplicationException(NotOwner);
    }
}

[Patch("System.ApplicationException")]
internal class ApplicationException : Exception
{
    public extern ApplicationException(string message);
}
