namespace Internal;

/// <summary>
/// The files as a program that is not live sees them: the real ones, with its changes kept in memory. So every run starts
/// from the same files. It mirrors each real file that a path passes through as a Node, and changes only nodes.
/// </summary>
sealed unsafe class Overlay : Disk
{
    /// <summary>The lab reads this line, and so knows not to run the program on .NET, where its changes would be real.</summary>
    const string Notice = "eh-lab: the program's changes to files are kept in memory\n";
    const int MaxLinks = 40, MaxName = 255, UsualMask = 0x12, Readable = 4, Writable = 2, Searchable = 1;

    readonly Disk real = new();
    readonly Node root = new() { Origin = "", Status = { Mode = Status.Folder | 0x1ED } };
    /// <summary>Until the first change the real files answer for themselves.</summary>
    bool changed;
    long made;

    public override int Stat(string path, bool follow, Status* status)
    {
        if (!changed || IsKernels(path))
            return real.Stat(path, follow, status);
        int error = Find(path, follow, out Place place);
        if (error == 0)
            *status = place.Node.Status;
        return error;
    }

    public override int ReadLink(string path, out string target)
    {
        if (!changed || IsKernels(path))
            return real.ReadLink(path, out target);
        int error = Find(path, false, out Place place);
        target = place.Node?.Target;
        return error == 0 && target == null ? Errors.Invalid : error;
    }

    public override int List(string path, List<string> names)
    {
        if (!changed || IsKernels(path))
            return real.List(path, names);
        int error = Find(path, true, out Place place);
        return error != 0 ? error : place.Node.Status.Kind != Status.Folder ? Errors.NotAFolder : List(place.Node, names);
    }

    public override int Open(string path, OpenFlags flags, int mode, out OpenFile file)
    {
        file = null;
        bool writes = (flags & (OpenFlags.Write | OpenFlags.ReadWrite | OpenFlags.Truncate)) != 0;
        if (IsKernels(path) && !writes)
            return real.Open(path, 0, 0, out file);
        int error = Find(path, (flags & (OpenFlags.NoFollow | OpenFlags.Exclusive)) == 0, out Place place);
        if (error == 0 && flags.HasFlag(OpenFlags.Create | OpenFlags.Exclusive))
            return Errors.Exists;
        if (error == Errors.Missing && place.Folder != null && flags.HasFlag(OpenFlags.Create))
            error = Add(ref place, NewNode(Status.File | mode & ~UsualMask));
        else if (error == 0)
            error = place.Node.Status.Kind == Status.Link ? Errors.Loop
                : writes && place.Node.Status.Kind == Status.Folder ? Errors.IsAFolder
                : Permit(place.Node, (writes ? Writable : 0) | (flags.HasFlag(OpenFlags.Write) ? 0 : Readable));
        return error != 0 ? error : OpenNode(place.Node, flags, writes, out file);
    }

    public override int MakeFolder(string path, int mode) => Create(path, NewNode(Status.Folder | mode & ~UsualMask));

    public override int SymLink(string target, string path)
    {
        Node link = NewNode(Status.Link | 0x1FF);
        link.Target = target;
        link.Status.Size = Encoding.UTF8.GetByteCount(target);
        return Create(path, link);
    }

    public override int Link(string from, string to)
    {
        int error = Find(from, false, out Place place);
        return error != 0 ? error : place.Node.Status.Kind == Status.Folder ? Errors.NotPermitted : Create(to, place.Node);
    }

    public override int Remove(string path, bool folder)
    {
        int error = Find(path, false, out Place place);
        if (error == 0)
            error = CheckRemoval(place, folder);
        return error != 0 ? error : Add(ref place, null);
    }

    public override int Rename(string from, string to)
    {
        int error = Find(from, false, out Place source), atTarget = Find(to, false, out Place target);
        if (error != 0 || target.Folder == null || source.Node == target.Node)
            return error != 0 ? error : atTarget;
        if (source.Folder == null || target.Above.Contains(source.Node))
            return Errors.Invalid;
        error = atTarget == 0 ? CheckRemoval(target, source.Node.Status.Kind == Status.Folder) : 0;
        if (error == 0)
            error = Permit(source.Folder, Writable);
        if (error == 0)
            error = Add(ref target, source.Node);
        return error != 0 ? error : Add(ref source, null);
    }

    public override int SetMode(string path, int mode)
    {
        int error = FindOwned(path, out Node node);
        if (error == 0)
            node.Status.Mode = node.Status.Kind | mode & Status.Permissions;
        return error;
    }

    public override int SetTimes(string path, Time* times)
    {
        int error = FindOwned(path, out Node node);
        if (error == 0)
            (node.Status.Accessed, node.Status.Modified) = (times[0], times[1]);
        return error;
    }

    /// <summary>Where a path leads. Node is null if the last name is missing, and Folder too if an earlier one is.</summary>
    struct Place
    {
        public List<Node> Above;
        public Node Folder, Node;
        public string Name;
    }

    /// <summary>The links of /proc lead to no paths.</summary>
    static bool IsKernels(string path) =>
        path.StartsWith("/proc/", StringComparison.Ordinal) || path.StartsWith("/dev/fd/", StringComparison.Ordinal);

    int Find(string path, bool follow, out Place place)
    {
        place = default;
        List<Node> above = [root];
        List<string> rest = [.. path.Split('/', StringSplitOptions.RemoveEmptyEntries)];
        string name = null;
        for (int links = 0; rest.Count > 0;)
        {
            name = rest[0];
            rest.RemoveAt(0);
            Node folder = above[^1];
            int error = folder.Status.Kind != Status.Folder ? Errors.NotAFolder
                : Encoding.UTF8.GetByteCount(name) > MaxName ? Errors.NameTooLong : Permit(folder, Searchable);
            if (error != 0)
                return error;
            if (name == ".." && above.Count > 1)
                above.RemoveAt(above.Count - 1);
            if (name is "." or "..")
                continue;
            Node node = Child(folder, name);
            if (node == null)
            {
                place = new Place { Above = above, Folder = rest.Count == 0 ? folder : null, Name = name };
                return Errors.Missing;
            }
            if (node.Target == null || (rest.Count == 0 && !follow))
                above.Add(node);
            else if (++links > MaxLinks)
                return Errors.Loop;
            else
            {
                rest.InsertRange(0, node.Target.Split('/', StringSplitOptions.RemoveEmptyEntries));
                above = node.Target.StartsWith('/') ? [root] : above;
            }
        }
        bool isNamed = above.Count > 1 && name is not ("." or "..");
        place = new Place { Above = above[..^1], Folder = isNamed ? above[^2] : null, Node = above[^1], Name = name };
        return path.EndsWith('/') && place.Node.Status.Kind != Status.Folder ? Errors.NotAFolder : 0;
    }

    Node Child(Node folder, string name)
    {
        if (folder.Children.TryGetValue(name, out Node child) || folder.Origin == null)
            return child;
        Status status;
        string origin = folder.Origin + "/" + name;
        if (real.Stat(origin, false, &status) != 0)
            return null;
        child = folder.Children[name] = new Node { Origin = origin, Status = status };
        if (status.Kind == Status.Link)
            real.ReadLink(origin, out child.Target);
        return child;
    }

    int List(Node folder, List<string> names)
    {
        int error = Permit(folder, Readable);
        if (error == 0 && folder.Origin != null)
            error = real.List(folder.Origin + "/", names);
        names.RemoveAll(folder.Children.ContainsKey);
        foreach ((string name, Node child) in folder.Children)
            if (child != null)
                names.Add(name);
        return error;
    }

    int OpenNode(Node node, OpenFlags flags, bool writes, out OpenFile file)
    {
        file = null;
        bool isSpecial = node.Status.Kind is not (Status.File or Status.Folder);
        if (isSpecial && writes)
            Runtime.Missing("writing to a device or a pipe in a measured run (" + node.Origin + ")");
        if (isSpecial)
            return real.Open(node.Origin, 0, 0, out file);
        OpenFile original = null;
        if (node.Origin is not (null or "") && real.Open(node.Origin, 0, 0, out original) is < 0 and var error)
            return error;
        if (writes)
            Change();
        file = new NodeFile(node, original);
        return flags.HasFlag(OpenFlags.Truncate) ? file.Truncate(0) : 0;
    }

    int FindOwned(string path, out Node node)
    {
        int error = Find(path, true, out Place place);
        node = place.Node;
        Change();
        return error != 0 || Native.GetEUid() == 0 || Native.GetEUid() == node.Status.User ? error : Errors.NotPermitted;
    }

    int CheckRemoval(Place place, bool folder)
    {
        if ((place.Node.Status.Kind == Status.Folder) != folder)
            return folder ? Errors.NotAFolder : Errors.IsAFolder;
        List<string> names = [];
        if (folder)
            List(place.Node, names);
        return names.Count > 0 ? Errors.NotEmpty : place.Folder == null ? Errors.Invalid : 0;
    }

    int Create(string path, Node node)
    {
        int error = Find(path, false, out Place place);
        return error == 0 ? Errors.Exists : place.Folder == null ? error : Add(ref place, node);
    }

    /// <summary>A null node removes the name.</summary>
    int Add(ref Place place, Node node)
    {
        if (Permit(place.Folder, Writable) != 0)
            return Errors.Denied;
        Change();
        place.Folder.Children[place.Name] = place.Node = node;
        place.Folder.Status.Modified = Time.Now;
        return 0;
    }

    Node NewNode(int mode)
    {
        Time now = Time.Now;
        var status = new Status { Mode = mode, Device = -1, Inode = ++made, User = Native.GetEUid(), Group = Native.GetEGid() };
        status.Accessed = status.Modified = status.Changed = now;
        return new Node { Status = status };
    }

    static int Permit(Node node, int rights)
    {
        uint user = Native.GetEUid();
        int mode = node.Status.Mode;
        int held = user == 0 ? rights : user == node.Status.User ? mode >> 6 : Native.GetEGid() == node.Status.Group ? mode >> 3 : mode;
        return (held & rights) == rights ? 0 : Errors.Denied;
    }

    void Change()
    {
        if (!changed)
            Host.Write(2, (byte*)Linux.Text(Notice), Notice.Length);
        changed = true;
    }
}

/// <summary>A file, a folder or a link of the overlay.</summary>
sealed class Node
{
    public Status Status;
    /// <summary>The real path that has its contents; null if Bytes or Children have them all.</summary>
    public string Origin;
    public string Target;
    public byte[] Bytes = [];

    /// <summary>The names that have been looked up or changed. One that was removed has null.</summary>
    public Dictionary<string, Node> Children => field ??= [];
}

/// <summary>It reads the original until something writes to the node, which then gets a copy.</summary>
sealed unsafe class NodeFile(Node node, OpenFile original) : OpenFile
{
    long position;

    public override int Close() => original?.Close() ?? 0;

    public override int Stat(Status* status)
    {
        *status = node.Status;
        return 0;
    }

    public override long Seek(long offset, SeekOrigin origin)
    {
        offset += origin == SeekOrigin.Begin ? 0 : origin == SeekOrigin.Current ? position : node.Status.Size;
        return offset < 0 ? Errors.Invalid : position = offset;
    }

    public override long Read(byte* buffer, int count)
    {
        long read = Math.Clamp(node.Status.Size - position, 0, count);
        if (node.Origin != null)
        {
            original.Seek(position, SeekOrigin.Begin);
            read = original.Read(buffer, count);
        }
        else if (read > 0)
            Host.Move(buffer, Raw.Data(node.Bytes) + position, read);
        position += Math.Max(read, 0);
        return read;
    }

    public override long Write(byte* buffer, int count)
    {
        if (Truncate(Math.Max(node.Status.Size, position + count)) is < 0 and var error)
            return error;
        Host.Move(Raw.Data(node.Bytes) + position, buffer, count);
        position += count;
        return count;
    }

    /// <summary>The bytes beyond the size stay zero.</summary>
    public override int Truncate(long length)
    {
        if (length > Array.MaxLength)
            return Errors.TooLarge;
        if (length > node.Bytes.Length)
            Array.Resize(ref node.Bytes, (int)Math.Clamp(2L * node.Bytes.Length, length, Array.MaxLength));
        if (node.Origin != null && length > 0)
            original.Seek(0, SeekOrigin.Begin);
        for (long done = 0, read = 1; node.Origin != null && done < length && read > 0; done += read)
            read = original.Read(Raw.Data(node.Bytes) + done, (int)(length - done));
        if (node.Origin == null && length < node.Status.Size)
            Array.Clear(node.Bytes, (int)length, (int)(node.Status.Size - length));
        node.Origin = null;
        node.Status.Size = length;
        node.Status.Modified = Time.Now;
        return 0;
    }
}
