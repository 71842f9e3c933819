// The C# binding over the spawnwell_c library. Add this file to a project; spawnwell.h describes each call.
// Nothing that a frame needs allocates: events are structs, and names are encoded once.

using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Spawnwell
{
    public enum Result
    {
        Ok = 0, End = 1, BadArgument = -1, Stale = -2, Refused = -3, ChapterHasErrors = -4, BufferTooSmall = -5,
        SnapshotDamaged = -6, SnapshotNewer = -7, SnapshotOfOtherChapter = -8, OutOfMemory = -9, Failed = -10
    }

    public enum EventKind { Offer, Spawn, Leave, BodyEnd, TurnStart, TurnEnd, SpawnerDead, ChapterEnd, Make, Show, Hide, Destroy }
    public enum Reason { Died, Escaped, Recycled, Cleared }
    public enum Outcome { Running, Finished, OverLimit, Invalid }

    /// <summary>Times are microseconds.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct SpawnEvent
    {
        internal uint Size;
        public EventKind Kind;
        public long Time;
        public ulong Monster, Id, Parent;
        public int Slot, Prefab, Spawner, Wave;
        public double X, Y, Z;
        public long Lifetime;
        public Reason Reason;
        internal int bodyStays;
        public bool BodyStays => bodyStays != 0;
    }

    /// <summary>Times are microseconds, and -1 where there is none.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct State
    {
        internal uint Size;
        public Outcome Outcome;
        internal int finished;
        public int Wave;
        public long Now, NextDue, TimeToNextWave, WaveCount, Alive, MonstersLeft;
        public ulong Hash;
        public bool Finished => finished != 0;
    }

    /// <summary>A signal, variable, spawner or point. Make it once and keep it.</summary>
    public sealed class Name
    {
        internal readonly byte[] Bytes;
        public Name(string text) { Bytes = Encoding.UTF8.GetBytes(text + "\0"); }
    }

    public sealed class SpawnwellException : Exception
    {
        public readonly Result Result;
        internal SpawnwellException(Result result, string message) : base(message) { Result = result; }
    }

    /// <summary>Loading one with errors throws, with the diagnostics as the message.</summary>
    public sealed class Chapter : IDisposable
    {
        internal readonly ulong Handle;
        public readonly IReadOnlyList<string> Warnings;

        public static Chapter Load(string path)
        {
            Result result = Native.spawnwell_load_chapter(new Name(path).Bytes, out ulong handle);
            return new Chapter(result, handle);
        }

        /// <summary><paramref name="readInclude"/> gives an included file's bytes, or null if there is none.</summary>
        public static Chapter Parse(byte[] bytes, string path = "chapter.json", Func<string, byte[]> readInclude = null)
        {
            var includes = new Includes { Read = readInclude };
            GCHandle user = GCHandle.Alloc(includes);
            Result result = Native.spawnwell_parse_chapter(
                bytes, (UIntPtr)bytes.Length, new Name(path).Bytes, Includes.Reader, GCHandle.ToIntPtr(user), out ulong handle);
            user.Free();
            includes.Unpin();
            if (includes.Failure == null)
                return new Chapter(result, handle);
            Native.spawnwell_destroy_chapter(handle);
            throw new SpawnwellException(Result.Failed, "reading an include failed: " + includes.Failure);
        }

        Chapter(Result result, ulong handle)
        {
            Handle = handle;
            var texts = new List<string>();
            var one = new Native.Diagnostic { Size = (uint)Marshal.SizeOf<Native.Diagnostic>() };
            while (Native.spawnwell_get_diagnostic(handle, texts.Count, ref one) == Result.Ok)
                texts.Add(Native.Text(one.Text));
            Warnings = texts;
            if (result == Result.ChapterHasErrors)
            {
                Dispose();
                throw new SpawnwellException(result, string.Concat(texts));
            }
            Native.Check(result);
        }

        public void Dispose() { Native.spawnwell_destroy_chapter(Handle); }

        // The callback is static and marked, because ahead-of-time compilers allow no other kind.
        sealed class Includes
        {
            internal static readonly Native.IncludeReader Reader = Callback;
            internal Func<string, byte[]> Read;
            internal Exception Failure;
            GCHandle pinned;

            internal void Unpin() { if (pinned.IsAllocated) pinned.Free(); }

            [MonoPInvokeCallback(typeof(Native.IncludeReader))]
            static int Callback(IntPtr user, IntPtr path, ref IntPtr bytes, ref UIntPtr size)
            {
                var self = (Includes)GCHandle.FromIntPtr(user).Target;
                try
                {
                    byte[] found = self.Read?.Invoke(Native.Text(path));
                    if (found == null)
                        return 0;
                    self.Unpin();
                    self.pinned = GCHandle.Alloc(found, GCHandleType.Pinned);
                    bytes = self.pinned.AddrOfPinnedObject();
                    size = (UIntPtr)found.Length;
                    return 1;
                }
                catch (Exception failure)
                {
                    self.Failure = failure;
                    return 0;
                }
            }
        }

        [AttributeUsage(AttributeTargets.Method)]
        sealed class MonoPInvokeCallbackAttribute : Attribute { public MonoPInvokeCallbackAttribute(Type type) { } }
    }

    /// <summary>A call that the chapter refuses gives false. Any call after Dispose throws.</summary>
    public sealed class Director : IDisposable
    {
        static readonly uint EventSize = (uint)Marshal.SizeOf<SpawnEvent>(), StateSize = (uint)Marshal.SizeOf<State>();
        readonly ulong handle;

        public Director(Chapter chapter, ulong seed = 1, bool offers = false)
        {
            var options = new Native.Options { Size = (uint)Marshal.SizeOf<Native.Options>(), Offers = offers ? 1 : 0, Seed = seed };
            Native.Check(Native.spawnwell_create_director(chapter.Handle, ref options, out handle));
        }

        public void Dispose() { Native.spawnwell_destroy_director(handle); }
        public void ChangeChapter(Chapter chapter) => Native.Check(Native.spawnwell_change_chapter(handle, chapter.Handle));
        public void Reload(Chapter chapter) => Native.Check(Native.spawnwell_reload(handle, chapter.Handle));
        public void Restart() => Native.Check(Native.spawnwell_restart(handle));

        public void Advance(double seconds) => Native.Check(Native.spawnwell_advance(handle, seconds * 1e6));
        public void AdvanceMicroseconds(long elapsed) => Native.Check(Native.spawnwell_advance(handle, elapsed));

        public bool NextEvent(out SpawnEvent next)
        {
            next = new SpawnEvent { Size = EventSize };
            return Native.Check(Native.spawnwell_next_event(handle, ref next));
        }

        /// <summary>A stat of the spawn that was just read.</summary>
        public double Stat(int stat, double fallback = 0)
        {
            Native.Check(Native.spawnwell_spawn_stat(handle, stat, ref fallback));
            return fallback;
        }

        /// <summary>One member of the offer that was just read. <paramref name="position"/> gets x, y and z.</summary>
        public bool OfferSpot(int member, out int prefab, double[] position) =>
            Native.Check(Native.spawnwell_offer_spot(handle, member, out prefab, position.Length >= 3 ? position : null));

        public bool Refuse() => Native.Check(Native.spawnwell_refuse(handle));
        public bool ReportDeath(ulong monster, double x = 0, double y = 0, double z = 0) =>
            Reported(Native.spawnwell_report_death(handle, monster, x, y, z));
        public bool ReportEscape(ulong monster) => Reported(Native.spawnwell_report_escape(handle, monster));
        public bool Raise(Name signal) => Native.Check(Native.spawnwell_raise(handle, signal.Bytes));
        public bool SetVariable(Name name, long number) => Native.Check(Native.spawnwell_set_variable(handle, name.Bytes, number));
        public bool SetKeepMonsterCount(Name spawner, long count) =>
            Native.Check(Native.spawnwell_set_keep_monster_count(handle, spawner.Bytes, count));
        public bool MovePoint(Name point, double x, double y, double z = 0) =>
            Native.Check(Native.spawnwell_move_point(handle, point.Bytes, x, y, z));
        public bool CallNextWave() => Native.Check(Native.spawnwell_call_next_wave(handle));

        public State State
        {
            get
            {
                var state = new State { Size = StateSize };
                Native.Check(Native.spawnwell_get_state(handle, ref state));
                return state;
            }
        }

        public int FindStat(string name)
        {
            Native.Check(Native.spawnwell_find_stat(handle, new Name(name).Bytes, out int stat));
            return stat;
        }

        /// <summary>Null for an unknown prefab.</summary>
        public string PrefabName(int prefab) =>
            Native.Check(Native.spawnwell_prefab_name(handle, prefab, out IntPtr name)) ? Native.Text(name) : null;

        /// <summary>0 if the slot is not in use.</summary>
        public ulong MonsterInSlot(int slot) =>
            Native.Check(Native.spawnwell_monster_in_slot(handle, slot, out ulong monster)) ? monster : 0;

        /// <summary>Gives the snapshot's length. The buffer is replaced only if it is too small.</summary>
        public int Save(ref byte[] buffer)
        {
            Result result = Native.spawnwell_save(handle, buffer, (UIntPtr)(buffer?.Length ?? 0), out UIntPtr size);
            if (result == Result.BufferTooSmall)
            {
                buffer = new byte[(int)size + (int)size / 2];
                return Save(ref buffer);
            }
            if (!Native.Check(result))
                throw new SpawnwellException(result, "a batch is half out: read the frame's events before saving");
            return (int)size;
        }

        public void Restore(byte[] snapshot, int length) =>
            Native.Check(Native.spawnwell_restore(handle, snapshot, (UIntPtr)Math.Min(length, snapshot.Length)));

        // A monster that is gone gives false, where a director that is gone throws.
        bool Reported(Result result)
        {
            if (result != Result.Ok)
                Native.Check(Native.spawnwell_advance(handle, 0));
            return result == Result.Ok;
        }
    }

    static class Native
    {
        const string Library = "spawnwell_c";
        const CallingConvention C = CallingConvention.Cdecl;

        [StructLayout(LayoutKind.Sequential)]
        internal struct Options { public uint Size; public int Offers; public ulong Seed; }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Diagnostic { public uint Size; public int IsError, Line, Column; public IntPtr Code, File, Message, Text; }

        [UnmanagedFunctionPointer(C)]
        internal delegate int IncludeReader(IntPtr user, IntPtr path, ref IntPtr bytes, ref UIntPtr size);

        internal static bool Check(Result result)
        {
            if (result < Result.Ok && result != Result.Refused)
                throw new SpawnwellException(result, Text(spawnwell_result_text(result)));
            return result == Result.Ok;
        }

        internal static string Text(IntPtr utf8)
        {
            var bytes = new List<byte>();
            for (byte next; (next = Marshal.ReadByte(utf8, bytes.Count)) != 0;)
                bytes.Add(next);
            return Encoding.UTF8.GetString(bytes.ToArray());
        }

        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr spawnwell_result_text(Result result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_load_chapter(byte[] path, out ulong chapter);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_parse_chapter(byte[] bytes, UIntPtr size, byte[] path, IncludeReader reader, IntPtr user, out ulong chapter);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_get_diagnostic(ulong chapter, int index, ref Diagnostic diagnostic);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_destroy_chapter(ulong chapter);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_create_director(ulong chapter, ref Options options, out ulong director);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_destroy_director(ulong director);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_change_chapter(ulong director, ulong chapter);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_reload(ulong director, ulong chapter);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_restart(ulong director);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_advance(ulong director, double elapsed);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_next_event(ulong director, ref SpawnEvent next);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_spawn_stat(ulong director, int stat, ref double value);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_offer_spot(ulong director, int member, out int prefab, [Out] double[] position);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_refuse(ulong director);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_report_death(ulong director, ulong monster, double x, double y, double z);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_report_escape(ulong director, ulong monster);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_raise(ulong director, byte[] signal);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_set_variable(ulong director, byte[] name, long number);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_set_keep_monster_count(ulong director, byte[] spawner, long count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_move_point(ulong director, byte[] point, double x, double y, double z);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_call_next_wave(ulong director);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_get_state(ulong director, ref State state);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_find_stat(ulong director, byte[] name, out int stat);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_prefab_name(ulong director, int prefab, out IntPtr name);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_monster_in_slot(ulong director, int slot, out ulong monster);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_save(ulong director, [Out] byte[] buffer, UIntPtr capacity, out UIntPtr size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_restore(ulong director, byte[] bytes, UIntPtr size);
    }
}
