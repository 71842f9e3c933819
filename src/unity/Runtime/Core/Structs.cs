// A time, an id or a slot that is not there is -1.

namespace Spawnwell
{
    using System;
    using System.Runtime.InteropServices;

    [StructLayout(LayoutKind.Sequential)]
    public struct Position
    {
        public double X, Y, Z;

        public Position(double x, double y, double z = 0) { X = x; Y = y; Z = z; }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct SpawnEvent
    {
        internal uint Size;
        public EventKind Kind;
        public ChapterTime Time;
        public ulong Monster, Id, Parent;
        public int Slot, Prefab, Spawner, Wave;
        public double X, Y, Z;
        public ChapterTime Lifetime;
        internal int reason, bodyStays;
        public int Point, WaveIndex;
        public EndedBy EndedBy;
        /// <summary>How many traits a spawn has, or members an offer.</summary>
        public int Count;
        public long Escaped;

        /// <summary>None unless a monster leaves or a body ends.</summary>
        public Reason Reason => Kind == EventKind.Leave || Kind == EventKind.BodyEnd ? (Reason)reason : Reason.None;
        /// <summary>Running unless the chapter ends.</summary>
        public Outcome Outcome => Kind == EventKind.ChapterEnd ? (Outcome)reason : Outcome.Running;
        public bool BodyStays => bodyStays != 0;
        public Position Position => new Position(X, Y, Z);
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct State
    {
        internal uint Size;
        public Outcome Outcome;
        internal int finished;
        public int Wave;
        public ChapterTime Now, NextDue, TimeToNextWave;
        public long WaveCount, Alive, MonstersLeft;
        public ulong Hash;
        public long Spawned, PeakAlive, WaitingChildren, Reserved, Escaped;
        public EndedBy EndedBy;
        internal int paused;

        public bool Finished => finished != 0;
        public bool Paused => paused != 0;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct PoolInfo
    {
        internal uint Size;
        internal int exists;
        public long ObjectsAhead, All, Active, Inactive, Peak, Grown, Room, Spawned, Skipped, Recycled;
        /// <summary>0 if the chapter does not have the prefab.</summary>
        public double Cost;

        public bool Exists => exists != 0;
    }

    /// <summary>A spawner in its newest running turn.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct SpawnerStatus
    {
        internal uint Size;
        public Wait WaitsFor;
        /// <summary>The spawner or the prefab that the wait is about.</summary>
        public int Other, Prefab;
        public ChapterTime Until;
        public long Alive, Reserved, Keep, Released, PicksLeft;
        internal int hasSpawned, isDead;

        public bool HasSpawned => hasSpawned != 0;
        public bool IsDead => isDead != 0;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct TurnInfo
    {
        internal uint Size;
        public int Wave, WaveIndex;
        public ChapterTime Started, TimeLeft;
        public long Escaped;
    }

    /// <summary>What one spawner will bring in the next turn.</summary>
    public struct Preview
    {
        public int Spawner;
        public bool IsSquad, IsEndless;
        public long Least, Most;
        /// <summary>The squad, or the prefabs that a pick can bring.</summary>
        public Listing<int> Prefabs;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct MonsterInfo
    {
        internal uint Size;
        public int Slot;
        public ulong Monster, Id;
        public int Prefab;
        internal int isBody;

        public bool IsBody => isBody != 0;
    }

    /// <summary>A list that a director has filled. It is good until the same question is asked again.</summary>
    public struct Listing<T>
    {
        readonly T[] items;
        readonly int first;

        internal Listing(T[] items, int first, int count) { this.items = items; this.first = first; Count = count; }

        public int Count { get; }
        public T this[int index] => (uint)index < (uint)Count ? items[first + index] : throw new IndexOutOfRangeException();
        public Enumerator GetEnumerator() => new Enumerator { List = this, Index = -1 };

        public struct Enumerator
        {
            internal Listing<T> List;
            internal int Index;

            public T Current => List[Index];
            public bool MoveNext() => ++Index < List.Count;
        }
    }
}
