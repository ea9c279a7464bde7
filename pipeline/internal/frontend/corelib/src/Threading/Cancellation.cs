namespace System
{
    using System.Threading;

    public class OperationCanceledException : SystemException
    {
        public OperationCanceledException() : this(null, null, default) { }
        public OperationCanceledException(string message) : this(message, null, default) { }
        public OperationCanceledException(CancellationToken token) : this(null, null, token) { }
        public OperationCanceledException(string message, Exception innerException) : this(message, innerException, default) { }
        public OperationCanceledException(string message, CancellationToken token) : this(message, null, token) { }

        public OperationCanceledException(string message, Exception innerException, CancellationToken token)
            : base(message ?? "The operation was canceled.", innerException)
        {
            CancellationToken = token;
            HResult = unchecked((int)0x8013153B);
        }

        public CancellationToken CancellationToken { get; }
    }

    public interface IAsyncDisposable
    {
        Threading.Tasks.ValueTask DisposeAsync();
    }
}

namespace System.Threading
{
    public class CancellationTokenSource : IDisposable
    {
        private bool disposed;

        public bool IsCancellationRequested { get; private set; }
        public CancellationToken Token => new(Open);
        private CancellationTokenSource Open => disposed ? throw new ObjectDisposedException(null, "The CancellationTokenSource has been disposed.") : this;

        public void Cancel() => Open.IsCancellationRequested = true;
        public void Dispose() => disposed = true;
    }

    public readonly struct CancellationToken
    {
        private readonly CancellationTokenSource source;

        internal CancellationToken(CancellationTokenSource source) => this.source = source;

        public CancellationToken(bool canceled)
        {
            source = canceled ? new() : null;
            source?.Cancel();
        }

        public static CancellationToken None => default;
        public bool CanBeCanceled => source != null;
        public bool IsCancellationRequested => source != null && source.IsCancellationRequested;

        public static bool operator ==(CancellationToken left, CancellationToken right) => left.source == right.source;
        public static bool operator !=(CancellationToken left, CancellationToken right) => left.source != right.source;

        public void ThrowIfCancellationRequested()
        {
            if (IsCancellationRequested)
                ThrowCanceled();
        }

        [MethodImpl(NoInlining)]
        private void ThrowCanceled() => throw new OperationCanceledException(this);
    }
}
