namespace Internal;

/// <summary>What a wait handle stands for: an event, a semaphore or a mutex. The handle is its address.</summary>
internal abstract unsafe class Waitable
{
    // What a wait gives, as on Windows. The index of the object is added to the first two.
    public const int Passed = 0, Abandoned = 0x80, TimedOut = 0x102;

    private sealed class Waiter(Waitable[] objects, bool needsAll)
    {
        public readonly Fiber Fiber = Scheduler.Current;
        public int Result = TimedOut;

        /// <summary>Takes what it waits for if that is there: all at once, or the first one.</summary>
        public bool TryPass()
        {
            for (int i = 0; i < objects.Length; i++)
            {
                bool admitted = objects[i].Admits(Fiber);
                if (needsAll && !admitted)
                    return false;
                if (!needsAll && admitted)
                {
                    Result = objects[i].Take(Fiber) + i;
                    return true;
                }
            }
            if (!needsAll)
                return false;
            Result = Passed;
            foreach (Waitable one in objects)
                Result |= one.Take(Fiber);
            return true;
        }
    }

    private readonly Chain<Waiter> waiters = new();

    public nint Address => (nint)Raw.Address(this);

    public static T At<T>(nint handle) where T : Waitable => Unsafe.As<T>(Raw.ObjectAt((byte*)handle));

    protected abstract bool Admits(Fiber fiber);
    /// <summary>Gives Passed or Abandoned.</summary>
    protected abstract int Take(Fiber fiber);
    /// <summary>Sets or releases it once. False if that is not allowed.</summary>
    public abstract bool Signal();

    /// <summary>Lets waiters pass at once, so that none misses an event which is reset before its turn.</summary>
    protected void Offer()
    {
        for (Link<Waiter> link = waiters.First; link != null; link = link.Next)
        {
            Fiber fiber = link.Value.Fiber;
            if (fiber.IsBlocked && link.Value.TryPass())
                Scheduler.Wake(fiber);
        }
    }

    public static int Wait(Waitable[] objects, bool needsAll, int milliseconds, bool interruptible = true)
    {
        if (interruptible)
            Scheduler.ThrowIfInterrupted();
        var waiter = new Waiter(objects, needsAll);
        if (waiter.TryPass() || milliseconds == 0)
            return waiter.Result;
        var links = new Link<Waiter>[objects.Length];
        for (int i = 0; i < links.Length; i++)
            objects[i].waiters.Append(links[i] = new(waiter));
        try { Scheduler.Block(null, milliseconds, interruptible); }
        finally
        {
            foreach (Link<Waiter> link in links)
                link.Leave();
        }
        return waiter.Result;
    }
}

internal sealed class WaitableEvent(bool isManual, bool isSet) : Waitable
{
    public void Reset() => isSet = false;

    protected override bool Admits(Fiber fiber) => isSet;

    protected override int Take(Fiber fiber)
    {
        isSet = isManual;
        return Passed;
    }

    public override bool Signal()
    {
        isSet = true;
        Offer();
        return true;
    }
}

internal sealed class WaitableSemaphore(int count, int maximum) : Waitable
{
    protected override bool Admits(Fiber fiber) => count > 0;

    protected override int Take(Fiber fiber)
    {
        count--;
        return Passed;
    }

    public override bool Signal() => Release(1, out _);

    public bool Release(int released, out int before)
    {
        before = count;
        if (released > maximum - count)
            return false;
        count += released;
        Offer();
        return true;
    }
}

internal sealed class WaitableMutex : Waitable
{
    private Fiber holder;
    private int depth;
    private bool isAbandoned;

    public WaitableMutex(bool isHeld)
    {
        if (isHeld)
            Take(Scheduler.Current);
    }

    protected override bool Admits(Fiber fiber) => holder == null || holder == fiber;

    protected override int Take(Fiber fiber)
    {
        if (depth++ == 0)
            fiber.OnEnd += Abandon;
        holder = fiber;
        int result = isAbandoned ? Abandoned : Passed;
        isAbandoned = false;
        return result;
    }

    public override bool Signal()
    {
        if (holder != Scheduler.Current)
            return false;
        if (--depth == 0)
            Vacate();
        return true;
    }

    private void Abandon()
    {
        isAbandoned = true;
        depth = 0;
        Vacate();
    }

    private void Vacate()
    {
        holder.OnEnd -= Abandon;
        holder = null;
        Offer();
    }
}
