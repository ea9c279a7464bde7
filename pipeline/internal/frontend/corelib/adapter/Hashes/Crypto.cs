namespace Internal;

/// <summary>
/// The hashes of .NET's bridge to OpenSSL: the importer binds a P/Invoke of CryptoNative_X to the method X here.
/// An algorithm is known by the size of its digest, and a context is a handle of a Digest. 1 means success.
/// </summary>
static unsafe class Crypto
{
    public static int EnsureOpenSslInitialized() => 0;
    public static void ErrClearError() { }
    public static int GetMaxMdSize() => 64;
    public static int EvpMdSize(nint algorithm) => (int)algorithm;
    public static nint EvpMd5() => 16;
    public static nint EvpSha1() => 20;
    public static nint EvpSha256() => 32;
    public static nint EvpSha384() => 48;
    public static nint EvpSha512() => 64;

    public static int GetRandomBytes(byte* buffer, int length) => 1 + Native.GetCryptographicallySecureRandomBytes(buffer, length);

    public static nint EvpMdCtxCreate(nint algorithm) => Hold(new Digest((int)algorithm));
    public static nint EvpMdCtxCopyEx(nint context) => Hold(At(context).Copy());
    public static void EvpMdCtxDestroy(nint context) => GCHandle.FromIntPtr(context).Free();
    public static int EvpDigestReset(nint context, nint algorithm) => HmacReset(context);
    public static int EvpDigestUpdate(nint context, byte* data, int length) => Add(At(context), data, length);
    public static int EvpDigestCurrent(nint context, byte* result, int* size) => Put(At(context), result, size);
    public static int EvpDigestFinalEx(nint context, byte* result, int* size) => Put(At(context), result, size);

    public static int EvpDigestOneShot(nint algorithm, byte* data, int length, byte* result, int* size)
    {
        var digest = new Digest((int)algorithm);
        return Add(digest, data, length) & Put(digest, result, size);
    }

    public static nint HmacCreate(byte* key, int length, nint algorithm) => Hold(Digest.Keyed((int)algorithm, new(key, length)));
    public static nint HmacCopy(nint context) => EvpMdCtxCopyEx(context);
    public static void HmacDestroy(nint context) => EvpMdCtxDestroy(context);
    public static int HmacUpdate(nint context, byte* data, int length) => Add(At(context), data, length);
    public static int HmacCurrent(nint context, byte* result, int* size) => Put(At(context), result, size);
    public static int HmacFinal(nint context, byte* result, int* size) => Put(At(context), result, size);

    public static int HmacReset(nint context)
    {
        At(context).Reset();
        return 1;
    }

    public static int HmacOneShot(nint algorithm, byte* key, int keyLength, byte* data, int length, byte* result, int* size)
    {
        Digest digest = Digest.Keyed((int)algorithm, new(key, keyLength));
        return Add(digest, data, length) & Put(digest, result, size);
    }

    static nint Hold(Digest digest) => GCHandle.ToIntPtr(GCHandle.Alloc(digest));
    static Digest At(nint context) => (Digest)GCHandle.FromIntPtr(context).Target;

    static int Add(Digest digest, byte* data, int length)
    {
        digest.Add(new(data, length));
        return 1;
    }

    static int Put(Digest digest, byte* result, int* size)
    {
        digest.Current().CopyTo(new Span<byte>(result, digest.Size));
        *size = digest.Size;
        return 1;
    }
}
