namespace Spawnwell
{
    using System;
    using System.Runtime.InteropServices;

    // spawnwell.h as C# sees it. Every argument is blittable, so no call allocates.
    static class Native
    {
#if (UNITY_WEBGL || UNITY_IOS) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "spawnwell_c";
#endif
        const CallingConvention C = CallingConvention.Cdecl;

        internal static class SizeOf<T> where T : struct
        {
            internal static readonly uint Bytes = (uint)Marshal.SizeOf(typeof(T));
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Options
        {
            public uint Size;
            public int Offers;
            public ulong Seed, PoolsOf;
            public int WarmsLater, KeepsPools, RemembersStats;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct MonsterSpawn
        {
            public uint Size;
            public int PrefabCount;
            public IntPtr Prefabs, Weights;
            public long Keep, LeastDelay, MostDelay;
            public Position Position;
            public double Radius;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct PoolOptions { public uint Size; public int Objects, Max; public WhenEmpty WhenEmpty; public int NotPoolable, WarmsLater; }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Request { public uint Size; public int Prefab; public long Count; public Position Position; public IntPtr Point; public int IsAwaited; }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Diagnostic { public uint Size; public int IsError, Line, Column; public IntPtr Code, File, Message, Text; }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Item { public uint Size; public int Id; public IntPtr Name, Data; }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Preview
        {
            public uint Size;
            public int Spawner, IsSquad, IsEndless;
            public long Least, Most;
            public IntPtr Prefabs;
            public int PrefabCount;
        }

        [UnmanagedFunctionPointer(C)]
        internal delegate int IncludeReader(IntPtr user, IntPtr path, ref IntPtr bytes, ref UIntPtr size);

        // False for an end or a refusal. Any other failure throws.
        internal static bool Check(Result result) => result == Result.Ok || Fails(result);

        static bool Fails(Result result)
        {
            if (result != Result.End && result != Result.Refused)
                throw new SpawnwellException(result, Texts.Copy(spawnwell_result_text(result)));
            return false;
        }

        // For a call about one object, which may be gone, as may its director.
        internal static bool Reported(Result result) => result != Result.Stale && result != Result.BadArgument && Check(result);

        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr spawnwell_version();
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
        internal static extern Result spawnwell_create_monster_spawn(ref MonsterSpawn spawn, ref Options options, out ulong director);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_destroy_director(ulong director);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_change_chapter(ulong director, ulong chapter);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_change_chapter_with_seed(ulong director, ulong chapter, ulong seed);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_reload(ulong director, ulong chapter);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_restart(ulong director);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_restart_with_seed(ulong director, ulong seed);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_advance(ulong director, double elapsed);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_next_event(ulong director, ref SpawnEvent next);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_next_object_change(ulong director, ref SpawnEvent next);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_spawn_stat(ulong director, int stat, ref double value);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_offer_spot(ulong director, int member, out int prefab, out Position position);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_refuse(ulong director);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_get_stats(ulong director, ulong monster, [In, Out] double[] values, int count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_get_traits(ulong director, ulong monster, [In, Out] int[] traits, int capacity, out int count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_report_death(ulong director, ulong monster, double x, double y, double z);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_report_death_at(ulong director, ulong monster, double[] position, int keepsBody);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_report_escape(ulong director, ulong monster);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_raise(ulong director, byte[] signal);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_assume_raised(ulong director, byte[] signal, int assumed);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_set_variable(ulong director, byte[] name, long number);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_set_keep_monster_count(ulong director, byte[] spawner, long count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_set_keep(ulong director, int spawner, long count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_set_resting(ulong director, int spawner, int resting);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_restart_spawner(ulong director, int spawner);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_move_point(ulong director, byte[] point, double x, double y, double z);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_switch_point(ulong director, byte[] point, int on);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_draw_spot(ulong director, byte[] point, out Position position);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_summon(ulong director, ulong parent, int prefab, double x, double y, double z, long count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_spawn(ulong director, ref Request request);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_send_again(ulong director, ulong monster, double[] position);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_skip_to_wave(ulong director, int wave);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_call_next_wave(ulong director);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_set_paused(ulong director, int paused);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_create_pool(ulong director, byte[] name, ref PoolOptions options, out int prefab);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_pop(ulong director, int prefab, out ulong popped, out int slot);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_push(ulong director, ulong popped);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_push_after(ulong director, ulong popped, double delay);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_push_all_popped(ulong director, out int count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_warm(ulong director, int objects);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_seed_handles(ulong director, uint seed);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_trim(ulong director, int prefab, int keep);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_get_pool(ulong director, int prefab, ref PoolInfo pool);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_monster_in_slot(ulong director, int slot, out ulong monster);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_get_item(ulong director, ItemKind kind, int id, ref Item item);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_find_item(ulong director, ItemKind kind, byte[] name, int rank, out int id);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_find_stat(ulong director, byte[] name, out int stat);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_prefab_stats(ulong director, int prefab, [In, Out] double[] values, int count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_get_state(ulong director, ref State state);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_get_spawner_status(ulong director, int spawner, ref SpawnerStatus status);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_get_variable(ulong director, byte[] name, out long number);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_point_position(ulong director, byte[] point, out Position position);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_is_alive(ulong director, ulong monster);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_next_wave_signal(ulong director, out IntPtr signal);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_running_turns(ulong director, [In, Out] TurnInfo[] turns, int capacity, out int count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_preview_next_wave(ulong director, [In, Out] Preview[] previews, int capacity, out int count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_list_monsters(ulong director, [In, Out] MonsterInfo[] monsters, int capacity, out int count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_explain_waits(ulong director, out IntPtr text);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_peaks_line(ulong director, out IntPtr text);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_get_director_diagnostic(ulong director, int index, ref Diagnostic diagnostic);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_save(ulong director, [In, Out] byte[] buffer, UIntPtr capacity, out UIntPtr size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_save_with_chapter(ulong director, [In, Out] byte[] buffer, UIntPtr capacity, out UIntPtr size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_restore(ulong director, byte[] bytes, UIntPtr size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result spawnwell_restore_renamed(ulong director, byte[] bytes, UIntPtr size);
    }
}
