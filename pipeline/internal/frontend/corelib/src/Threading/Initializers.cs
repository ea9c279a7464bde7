namespace Internal;

/// <summary>
/// Static constructors in a program with threads (ECMA-335, II.10.5.3.3). A thread waits for one that another is running,
/// unless the two would then wait for each other. State.Started stays zero meanwhile, so that every use comes here.
/// </summary>
internal static unsafe class Initializers
{
    private sealed class Running(InitializerState* state)
    {
        public readonly InitializerState* State = state;
        public readonly Fiber Runner = Scheduler.Current;
        public readonly Chain<Fiber> Waiters = new();
    }

    private static Chain<Running> All => field ??= new();

    public static void Run(InitializerState* state, delegate*<void> constructor, Type type)
    {
        if (Find(state) is { } running)
            Await(running);
        else if (state->Failure == null)
            Construct(state, constructor, type);
        if (state->Failure != null)
            throw state->Failure;
    }

    private static Running Find(InitializerState* state)
    {
        Link<Running> link = All.Last;
        while (link != null && link.Value.State != state)
            link = link.Previous;
        return link?.Value;
    }

    private static void Await(Running running)
    {
        Fiber self = Scheduler.Current;
        for (Fiber awaited = running.Runner; awaited != null; awaited = awaited.IsBlocked ? awaited.AwaitedInitializer : null)
            if (awaited == self)
                return;
        self.AwaitedInitializer = running.Runner;
        Scheduler.Block(running.Waiters, Scheduler.Forever, interruptible: false);
        self.AwaitedInitializer = null;
    }

    private static void Construct(InitializerState* state, delegate*<void> constructor, Type type)
    {
        var link = new Link<Running>(new Running(state));
        All.Append(link);
        try
        {
            constructor();
            state->Started = 1;
        }
        catch (Exception e) { state->Failure = new TypeInitializationException(type.InitializerName, e); }
        link.Leave();
        Scheduler.WakeAll(link.Value.Waiters);
    }
}
