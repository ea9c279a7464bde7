namespace Internal;

/// <summary>.NET makes a type's default comparers by reflection. The importer chooses their classes, and calls this.</summary>
static class Shared<T> where T : class
{
    static T instance;

    [MethodImpl(AggressiveInlining)]
    public static T Get() => instance ?? Make();

    [MethodImpl(NoInlining)]
    static T Make() => instance = Intrinsics.New<T>();
}
