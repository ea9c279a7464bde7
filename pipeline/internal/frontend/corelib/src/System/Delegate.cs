namespace System;

public abstract partial class Delegate
{
    internal Delegate() { }

    public object Target => Member(Count - 1).target;
    public bool HasSingleTarget => list == null;

    private int Count => list == null ? 1 : list.Length;
    private Delegate Member(int index) => list == null ? this : list[index];

    public static Delegate Combine(Delegate a, Delegate b)
    {
        if (a is null || b is null)
            return a ?? b;
        CheckSameType(a, b);
        var members = new Delegate[a.Count + b.Count];
        for (int i = 0; i < members.Length; i++)
            Raw.Store(members, i, i < a.Count ? a.Member(i) : b.Member(i - a.Count));
        return Of(members);
    }

    /// <summary>Removes the last run of source's members that equals value's.</summary>
    public static Delegate Remove(Delegate source, Delegate value)
    {
        if (source is null || value is null)
            return source;
        CheckSameType(source, value);
        int kept = source.Count - value.Count, at = kept;
        while (at >= 0 && !source.HasRun(at, value))
            at--;
        if (at < 0)
            return source;
        var members = new Delegate[kept];
        for (int i = 0; i < kept; i++)
            Raw.Store(members, i, source.Member(i < at ? i : i + value.Count));
        return Of(members);
    }

    public Delegate[] GetInvocationList() => list == null ? [this] : Raw.Resized(list, list.Length, list.Length);
    public virtual object Clone() => MemberwiseClone();

    public override bool Equals(object obj) =>
        obj != null && obj.GetType() == GetType()
        && Unsafe.As<Delegate>(obj).Count == Count && HasRun(0, Unsafe.As<Delegate>(obj));

    public override int GetHashCode() => (int)Member(0).method;
    public static bool operator ==(Delegate d1, Delegate d2) => Equals(d1, d2);
    public static bool operator !=(Delegate d1, Delegate d2) => !Equals(d1, d2);

    private bool HasRun(int start, Delegate run)
    {
        for (int i = 0; i < run.Count; i++)
        {
            Delegate a = Member(start + i), b = run.Member(i);
            if (a.target != b.target || a.method != b.method)
                return false;
        }
        return true;
    }

    private static Delegate Of(Delegate[] members)
    {
        if (members.Length < 2)
            return members.Length == 0 ? null : members[0];
        var multicast = Unsafe.As<Delegate>(members[0].MemberwiseClone());
        multicast.list = members;
        return multicast;
    }

    private static void CheckSameType(Delegate a, Delegate b)
    {
        if (a.GetType() != b.GetType())
            Throw.Argument("Delegates must be of the same type.");
    }
}

public abstract class MulticastDelegate : Delegate
{
    internal MulticastDelegate() { }

    public static bool operator ==(MulticastDelegate d1, MulticastDelegate d2) => Equals(d1, d2);
    public static bool operator !=(MulticastDelegate d1, MulticastDelegate d2) => !Equals(d1, d2);
}

public delegate void Action();
public delegate void Action<in T>(T obj);
public delegate TResult Func<out TResult>();
public delegate TResult Func<in T, out TResult>(T arg);
