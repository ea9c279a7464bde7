// Which method implements an interface, where type arguments make two signatures or two interfaces equal.
#pragma warning disable CS1956
interface I<T> { string M(T x); }
class Two<T> { public virtual string M(T x) => "T"; public virtual string M(int x) => "int"; }
class Reversed<T> { public virtual string M(int x) => "int"; public virtual string M(T x) => "T"; }
class Open<T> : Two<T>, I<T> { }
class Fixed<T> : Two<T>, I<int> { }
class Closed : Two<int>, I<int> { }
class ClosedReversed : Reversed<int>, I<int> { }
class Overrides<T> : Open<T> { public override string M(T x) => "override T"; }
class First : I<int> { string I<int>.M(int x) => "first"; }
class Second<T> : First, I<T> { public string M(T x) => "second"; }
class Hides : First { public virtual string M(int x) => "hides"; }
class Again : Hides, I<int> { }

class P
{
    static void Main()
    {
        I<int>[] all =
        [
            new Open<int>(), new Fixed<int>(), new Closed(), new ClosedReversed(), new Overrides<int>(),
            new Second<int>(), new Second<long>(), new Hides(), new Again(),
        ];
        foreach (var each in all)
            Console.WriteLine(each.M(1));
    }
}
