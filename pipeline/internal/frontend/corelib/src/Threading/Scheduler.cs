namespace Internal;

/// <summary>
/// Threads take turns on one processor, first come first served. One gives way when it waits or yields, or once it has
/// spun for a slice: a spin is a volatile read, an interlocked operation or the taking of a lock.
///
/// No real clock is read. The scheduler's time passes by a fixed amount for each spin and yield, and jumps ahead when all
/// threads wait. So the order is the same on every run, under every encoding and in the interpreter.
///
/// Nothing here spins or has a static constructor, so each method runs without a switch unless it asks for one.
/// </summary>
internal static unsafe class Scheduler
{
    public const int Forever = -1;

    // In nanoseconds. They are near what .NET takes, so that a timeout which is ample there is ample here.
    private const long SpinTime = 10, YieldTime = 1000, Millisecond = 1_000_000;
    private const int SpinsPerSlice = 10_000;

    private const int DefaultStackBytes = 8 << 20, LeastStackBytes = 1 << 20;

    /// <summary>Nanoseconds. The program's clocks are the system's plus this, so none shows a wait as shorter than it was.</summary>
    public static long Time;

    private static int spins;
    private static Fiber current;
    /// <summary>A thread cannot free the stack that it runs on, so the next one does.</summary>
    private static void* deadStack;
    private static long allocatedAtSwitch;

    private static Chain<Fiber> Ready => field ??= new();
    /// <summary>By deadline.</summary>
    private static Chain<Fiber> Alarms => field ??= new();
    public static Chain<Fiber> Living => field ??= new();

    public static Fiber Current => current ?? AdoptFirstThread();
    public static int CurrentId => current == null ? Fiber.FirstId : current.Id;

    [MethodImpl(NoInlining)]
    private static Fiber AdoptFirstThread()
    {
        current = new Fiber(Fiber.FirstId) { Stack = Host.OwnStack() };
        Living.Append(current.Roll);
        return current;
    }

    /// <summary>Makes a thread ready; the caller goes on.</summary>
    public static void Start(ExtraFiber fiber, int stackBytes = 0)
    {
        if (!TryStart(fiber, stackBytes))
            Host.LackStack();
    }

    /// <summary>False if the system has no room for its stack.</summary>
    public static bool TryStart(ExtraFiber fiber, int stackBytes = 0)
    {
        _ = Current;
        int bytes = stackBytes == 0 ? DefaultStackBytes : stackBytes < LeastStackBytes ? LeastStackBytes : stackBytes;
        fiber.Stack = Host.NewStack(bytes, &Run);
        if (fiber.Stack == null)
            return false;
        Living.Append(fiber.Roll);
        Ready.Append(fiber.Turn);
        return true;
    }

    /// <summary>The bottom of every stack but the first. No handler lies below it.</summary>
    private static void Run()
    {
        FreeDeadStack();
        Fiber self = current;
        Unsafe.As<ExtraFiber>(self).Body();
        self.HasEnded = true;
        self.Roll.Leave();
        self.OnEnd?.Invoke();
        WakeAll(self.Joiners);
        deadStack = self.Stack;
        RunNext();
    }

    /// <summary>A program ends when its last foreground thread does.</summary>
    public static void AwaitForeground()
    {
        Fiber self = Current;
        self.HasEnded = true;
        self.OnEnd?.Invoke();
        WakeAll(self.Joiners);
        for (Link<Fiber> link = Living.First; link != null;)
        {
            if (link.Value.IsBackground || link.Value == self)
                link = link.Next;
            else
            {
                Block(link.Value.Joiners, Forever, interruptible: false);
                link = Living.First;
            }
        }
    }

    /// <summary>Lets the end of the program stop waiting for a thread that has gone to the background.</summary>
    public static void SetBackground(Fiber fiber, bool isBackground)
    {
        fiber.IsBackground = isBackground;
        if (Living.First?.Value is { HasEnded: true } first && first.Turn.Chain == fiber.Joiners)
            Wake(first);
    }

    [MethodImpl(AggressiveInlining)]
    public static void Spin(int count)
    {
        spins += count;
        if (spins >= SpinsPerSlice)
            EndSlice();
    }

    [MethodImpl(NoInlining)]
    private static void EndSlice()
    {
        if (Deadlock.IsBeingReported)
            return;
        if (Intrinsics.ObservesCollections())
            Collector.CollectIfDue();
        GiveWay();
    }

    /// <summary>Lets each thread that is ready have a turn, and says whether there was one.</summary>
    public static bool Yield()
    {
        spins += (int)(YieldTime / SpinTime);
        return GiveWay();
    }

    private static bool GiveWay()
    {
        CatchUp();
        if (Ready.IsEmpty)
            return false;
        Ready.Append(current.Turn);
        RunNext();
        return true;
    }

    /// <summary>Turns spins into time, if any thread cares, and wakes those whose time is up.</summary>
    private static void CatchUp()
    {
        if (!Alarms.IsEmpty)
            Time += spins * SpinTime;
        spins = 0;
        while (Alarms.First?.Value is { } sleeper && sleeper.Deadline <= Time)
            Wake(sleeper, WaitOutcome.TimedOut);
    }

    /// <summary>
    /// The time by which .NET's locks and timers go, in milliseconds. Each reading takes a little, so that a loop
    /// which watches it ends.
    /// </summary>
    public static long Ticks()
    {
        const long Uptime = 3_600_000;
        Time += 10 * SpinTime;
        return Uptime + Time / Millisecond;
    }

    /// <summary>Joins a queue, which may be null, and gives way until it is woken. False if the time was up first.</summary>
    public static bool Block(Chain<Fiber> queue, int milliseconds, bool interruptible = true)
    {
        Fiber self = Current;
        if (interruptible)
            ThrowIfInterrupted();
        CatchUp();
        self.IsBlocked = true;
        self.IsInterruptible = interruptible;
        queue?.Append(self.Turn);
        if (milliseconds != Forever)
            SetAlarm(self, Time + milliseconds * Millisecond);
        spins += (int)(YieldTime / SpinTime);
        RunNext();
        if (Deadlock.IsBeingReported)
            Deadlock.Report(self);
        if (self.Outcome == WaitOutcome.Interrupted)
            ThrowIfInterrupted();
        return self.Outcome == WaitOutcome.Woken;
    }

    public static void ThrowIfInterrupted()
    {
        if (Current.Interruption is not { } interruption)
            return;
        current.Interruption = null;
        throw interruption;
    }

    private static void SetAlarm(Fiber fiber, long deadline)
    {
        fiber.Deadline = deadline;
        Link<Fiber> earlier = Alarms.Last;
        while (earlier != null && earlier.Value.Deadline > deadline)
            earlier = earlier.Previous;
        Alarms.InsertAfter(earlier, fiber.Alarm);
    }

    /// <summary>Makes a blocked thread ready; the caller goes on.</summary>
    public static void Wake(Fiber fiber, WaitOutcome outcome = WaitOutcome.Woken)
    {
        fiber.IsBlocked = false;
        fiber.Outcome = outcome;
        fiber.Alarm.Leave();
        Ready.Append(fiber.Turn);
    }

    public static void WakeAll(Chain<Fiber> queue)
    {
        while (!queue.IsEmpty)
            Wake(queue.First.Value);
    }

    /// <summary>Returns when the calling thread has come first among the ready ones, which it need not be among yet.</summary>
    public static void RunNext()
    {
        CatchUp();
        if (Ready.IsEmpty && !Alarms.IsEmpty)
        {
            Time = Alarms.First.Value.Deadline;
            CatchUp();
        }
        if (Ready.IsEmpty)
            Deadlock.WakeAllToReport();
        Fiber next = Ready.First.Value;
        next.Turn.Leave();
        if (Intrinsics.HasThreads() && next != current)
            SwitchTo(next);
    }

    private static void SwitchTo(Fiber next)
    {
        if (Intrinsics.MetersThreads())
        {
            current.Allocated = AllocatedByCurrent();
            allocatedAtSwitch = Host.AllocatedBytes();
        }
        if (deadStack == null)
            current.SaveStatics();
        next.RestoreStatics();
        current = next;
        Host.SwitchStack(next.Stack);
        FreeDeadStack();
    }

    private static void FreeDeadStack()
    {
        if (deadStack != null)
            Host.FreeStack(deadStack);
        deadStack = null;
    }

    public static long AllocatedByCurrent() => Current.Allocated + Host.AllocatedBytes() - allocatedAtSwitch;
}
