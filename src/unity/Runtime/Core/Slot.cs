namespace Spawnwell
{
    using System;

    /// <summary>All that an ObjectKeeper asks of an engine.</summary>
    public interface IObjectHost<T> where T : class
    {
        /// <summary>Makes a hidden object. It belongs to this slot until it is destroyed.</summary>
        T Make(Slot<T> slot);
        /// <summary>Before each use, and before Place. The slot has its stats by then.</summary>
        void Reset(T made);
        /// <summary>Before Show.</summary>
        void Place(T made, Position position);
        void Show(T made);
        void Hide(T made);
        void Destroy(T made);
    }

    /// <summary>
    /// One pooled object, and what it is being used as. It is used again, so to refer to one use, keep its Handle.
    /// Positions are the game's. A call that comes too late, even after the keeper's Dispose, gives false.
    /// </summary>
    public sealed class Slot<T> where T : class
    {
        // Taken: the library has handed it out, and the game has not placed it yet.
        internal enum Phase { Free, Taken, Shown }

        readonly ObjectKeeper<T> keeper;
        internal Phase Now;
        // The host is making or hiding it.
        internal bool IsBusy;
        // Null unless it is a monster, or the body of one.
        internal Director Owner;
        internal double[] Stats = { };
        internal int[] Traits = { };
        internal int TraitCount;

        internal Slot(ObjectKeeper<T> keeper, int index, int prefab) { this.keeper = keeper; Index = index; Prefab = prefab; }

        public int Index { get; }
        public int Prefab { get; }
        public string PrefabName => keeper.Director.PrefabName(Prefab);
        public T Object { get; internal set; }
        /// <summary>0 while it is in its pool.</summary>
        public ulong Handle { get; internal set; }
        /// <summary>A monster's number among its director's, from 1. It is 0 for what the game has popped.</summary>
        public ulong Id { get; internal set; }
        public bool IsAlive => Owner != null && Owner.IsAlive(Handle);

        /// <summary>What it was spawned with, or else what its prefab has. The id is from the keeper's director.</summary>
        public double Stat(int stat, double fallback = 0) => (uint)stat < (uint)Stats.Length && !double.IsNaN(Stats[stat]) ? Stats[stat] : fallback;
        public double Stat(string stat, double fallback = 0) => Stat(keeper.IdOf(ItemKind.Stat, stat), fallback);
        public bool HasTrait(int trait) => Array.IndexOf(Traits, trait, 0, TraitCount) >= 0;
        public bool HasTrait(string trait) => HasTrait(keeper.IdOf(ItemKind.Trait, trait));

        /// <summary>Its children appear there. It is hidden in the next Update, or after its prefab's linger.</summary>
        public bool Die(Position position)
        {
            position = keeper.Convert(position);
            return Owner != null && Owner.ReportDeath(Handle, position.X, position.Y, position.Z);
        }

        /// <summary>The same, but it stays for so many seconds, as for an animation.</summary>
        public bool Die(Position position, double seconds) =>
            Owner != null && Owner.ReportDeathKeepingBody(Handle, keeper.Convert(position)) && ReturnAfter(seconds);

        public bool Summon(int prefab, Position position, long count = 1) => Owner != null && Owner.Summon(Handle, prefab, keeper.Convert(position), count);

        /// <summary>A living monster escapes, and is hidden in the next Update. Anything else is hidden at once.</summary>
        public bool Return() => (Owner != null && Owner.ReportEscape(Handle)) || keeper.Push(Handle);
        /// <summary>By the chapter's clock. It is not for a living monster.</summary>
        public bool ReturnAfter(double seconds) => keeper.Director.PushAfter(Handle, seconds);

        /// <summary>The engine has destroyed the object. The slot returns, and gets a new one when it is next used.</summary>
        public void Forget()
        {
            Object = null;
            Return();
        }
    }
}
