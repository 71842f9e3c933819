namespace Spawnwell
{
    using System;
    using System.Collections.Generic;

    /// <summary>
    /// Keeps a game's objects by slot, for any engine. It runs a director and any number of MonsterSpawns on its pools.
    /// Its own positions and those of its slots are the game's; the director's are the chapter's.
    /// </summary>
    public sealed partial class ObjectKeeper<T> : IDisposable, IKeeper where T : class
    {
        static readonly Name SpawnPoint = new Name("spawn");

        readonly IObjectHost<T> host;
        readonly SpawnPlane plane;
        // The chapter's comes first.
        readonly List<Director> directors = new List<Director>();
        readonly Dictionary<string, int>[] ids = { new Dictionary<string, int>(), new Dictionary<string, int>(), new Dictionary<string, int>() };
        readonly HashSet<string> warnings = new HashSet<string>();
        int statCount, traitCount;
        bool isUpdating;
        SpawnEvent current;

        /// <summary>The chapter may be null. The first Update or Pop makes the objects.</summary>
        public ObjectKeeper(IObjectHost<T> host, Chapter chapter = null, SpawnPlane plane = SpawnPlane.XY, DirectorOptions options = null)
        {
            if (options?.PoolsOf != null)
                throw new ArgumentException("a keeper must have pools of its own");
            this.host = host;
            this.plane = plane;
            using (Chapter empty = chapter == null ? Chapter.Parse(new[] { (byte)'{', (byte)'}' }) : null)
                directors.Add(Director = new Director(chapter ?? empty, options ?? new DirectorOptions(), this));
            FollowChapter();
        }

        /// <summary>For control and questions. Its events, pops and restores are the keeper's, and throw there.</summary>
        public Director Director { get; }

        /// <summary>After a monster is shown.</summary>
        public event Action<Slot<T>> Spawned;
        /// <summary>A monster is gone. Its object is still shown, unless the game itself has pushed it.</summary>
        public event Action<Slot<T>, Reason> Left;
        /// <summary>The chapter's turn starts and ends, its spawners' deaths and its end.</summary>
        public event Action<SpawnEvent> Happened;
        /// <summary>At the end of an Update, each diagnostic that is new, such as of a stat that the chapter does not have.</summary>
        public event Action<string> Warned;
        /// <summary>Whether a prefab may appear there. If not, it is tried again in 0.1 s.</summary>
        public Func<int, Position, bool> Accepts;

        /// <summary>From the game's position to the chapter's, or back.</summary>
        public Position Convert(Position position) => plane == SpawnPlane.XY ? position : new Position(position.X, position.Z, position.Y);

        /// <summary>An id, or -1. It allocates nothing. For a stat that the chapter does not have, the keeper warns.</summary>
        public ItemId IdOf(ItemKind kind, string name)
        {
            if (kind < ItemKind.Prefab || kind > ItemKind.Trait)
                return Director.Find(kind, name);
            int id = Known(kind, name);
            if (id < 0 || kind == ItemKind.Stat)
                NoteMiss(kind, name, false);
            return new ItemId(kind, id);
        }

        internal int Known(ItemKind kind, string name) => ids[kind - ItemKind.Prefab].TryGetValue(name, out int id) ? id : -1;

        // The library judges whether the name is a mistake.
        internal void NoteMiss(ItemKind kind, string name, bool isOptional)
        {
            if (Director.IsDisposed)
                return;
            if (kind == ItemKind.Stat && !isOptional)
                Director.FindStat(name);
            else
                Director.Find(kind, name);
        }

        public void ChangeChapter(Chapter chapter) => Director.ChangeChapter(chapter);
        public void ChangeChapter(Chapter chapter, ulong seed) => Director.ChangeChapter(chapter, seed);
        public void Reload(Chapter chapter) => Director.Reload(chapter);

        void IKeeper.FollowNames() => FollowChapter();

        void FollowChapter()
        {
            for (ItemKind kind = ItemKind.Prefab; kind <= ItemKind.Trait; ++kind)
            {
                Dictionary<string, int> known = ids[kind - ItemKind.Prefab];
                for (string name; (name = Director.NameOf(kind, known.Count)) != null;)
                    known.Add(name, known.Count);
            }
            statCount = ids[ItemKind.Stat - ItemKind.Prefab].Count;
            traitCount = ids[ItemKind.Trait - ItemKind.Prefab].Count;
            foreach (Pooled<T> slot in slots)
            {
                if (slot != null)
                    FitToChapter(slot);
            }
        }

        /// <summary>Gives a prefab's id, and a pool of this size unless it has a pool or the chapter has the prefab.</summary>
        public ItemId AddPrefab(string name, int size)
        {
            PoolInfo pool = Director.Pool(Known(ItemKind.Prefab, name));
            if (!pool.Exists && pool.Cost == 0)
                Director.CreatePool(name, size);
            return IdOf(ItemKind.Prefab, name);
        }

        public bool MovePoint(Name point, Position position) => MovePoint(Director, point, position);

        bool MovePoint(Director director, Name point, Position position)
        {
            position = Convert(position);
            return director.MovePoint(point, position.X, position.Y, position.Z);
        }

        /// <summary>Keeps monsters alive beside the chapter's. SetKeepMonsterCount(0, n) on the result changes its target.</summary>
        public Director AddMonsterSpawn(MonsterSpawnOptions options)
        {
            var spawn = new Director(Director, options, this);
            directors.Add(spawn);
            MoveMonsterSpawn(spawn, options.Position);
            return spawn;
        }

        public bool MoveMonsterSpawn(Director spawn, Position position) => MovePoint(spawn, SpawnPoint, position);

        /// <summary>Its monsters return to their pools.</summary>
        public void RemoveMonsterSpawn(Director spawn)
        {
            if (spawn != Director && directors.Contains(spawn))
                spawn.Dispose();
        }

        void IKeeper.Remove(Director director)
        {
            if (!directors.Remove(director))
                return;
            if (director == Director)
                Dispose();
            for (int i = 0; i < slots.Length; ++i)
            {
                if (slots[i]?.Owner == director)
                    Push(slots[i].Handle);
            }
        }

        /// <summary>Plays a frame. If a callback throws, the next Update goes on with the next event.</summary>
        public void Update(ChapterTime elapsed) => Update(elapsed.Seconds);

        /// <summary>The same, in seconds.</summary>
        public void Update(double seconds)
        {
            if (isUpdating)
                throw new InvalidOperationException("Update was called from one of its own callbacks");
            isUpdating = true;
            try
            {
                for (int i = 0; i < directors.Count; ++i)
                {
                    Director director = directors[i];
                    director.Advance(seconds);
                    while (!director.IsDisposed && director.ReadEvent(ref current))
                        Take(director, ref current);
                }
                for (int i = 0; Warned != null && i < directors.Count; ++i)
                    TellWarnings(directors[i]);
            }
            finally { isUpdating = false; }
        }

        void TellWarnings(Director director)
        {
            for (string text; (text = director.NextDiagnostic()) != null;)
            {
                if (warnings.Add(text))
                    Warned?.Invoke(text);
            }
        }

        void Take(Director director, ref SpawnEvent next)
        {
            if (next.Kind >= EventKind.Make)
                Apply(ref next);
            else if (next.Kind == EventKind.Spawn)
                Appear(director, ref next);
            else if (next.Kind == EventKind.Leave)
                Leave(ref next);
            else if (next.Kind == EventKind.Offer)
                JudgeOffer(director);
            else if (next.Kind != EventKind.BodyEnd && director == Director)
                Happened?.Invoke(next);
        }

        void Appear(Director director, ref SpawnEvent spawn)
        {
            // A callback since its object was taken may have pushed it.
            Pooled<T> slot = slots[spawn.Slot];
            if (slot == null || slot.Now != Pooled<T>.Phase.Taken)
                return;
            slot.Owner = director;
            slot.Use = spawn.Monster;
            slot.Id = spawn.Id;
            director.GetStats(slot.Stats);
            slot.TraitCount = spawn.Count > 0 ? director.GetTraits(slot.Traits) : 0;
            if (ResetObject(slot) && Show(slot, Convert(spawn.Position)))
                Spawned?.Invoke(UseOf(slot));
        }

        void Leave(ref SpawnEvent leave)
        {
            Pooled<T> slot = leave.Slot < slots.Length ? slots[leave.Slot] : null;
            // One that the game has pushed may be in use again by now.
            if (slot != null && (slot.Use == leave.Monster || slot.Now == Pooled<T>.Phase.Free))
                Left?.Invoke(UseOf(slot), leave.Reason);
        }

        void JudgeOffer(Director director)
        {
            for (int member = 0; Accepts != null && director.OfferMember(member, out int prefab, out Position position); ++member)
            {
                if (!Accepts(prefab, Convert(position)) && director.Refuse())
                    return;
            }
        }

        /// <summary>Saves the chapter and every MonsterSpawn, and gives the snapshot's length. It restores into an edited chapter too.</summary>
        public int Save(ref byte[] buffer) => Director.SaveWithChapter(ref buffer);

        /// <summary>
        /// Rebuilds the objects that were in use, with the Handles that they had. Each is reset and then given to
        /// <paramref name="refill"/>, which puts the game's own state back and says where it stands.
        /// </summary>
        public void Restore(byte[] snapshot, int length, Func<Slot<T>, Position> refill) => Restore(snapshot, length, refill, false);
        /// <summary>The same, whatever name the saved chapter had.</summary>
        public void RestoreRenamed(byte[] snapshot, int length, Func<Slot<T>, Position> refill) => Restore(snapshot, length, refill, true);

        void Restore(byte[] snapshot, int length, Func<Slot<T>, Position> refill, bool isRenamed)
        {
            Director.Restore(snapshot, length, isRenamed);
            FollowChapter();
            ApplyChanges();
            for (int i = 0; i < slots.Length; ++i)
            {
                if (slots[i]?.Now == Pooled<T>.Phase.Taken)
                    TakeAsPopped(slots[i], Director.MonsterInSlot(i));
            }
            foreach (Director director in directors)
            {
                foreach (MonsterInfo monster in director.Monsters())
                {
                    Pooled<T> slot = slots[monster.Slot];
                    slot.Owner = director;
                    slot.Id = monster.Id;
                    director.GetStats(slot.Stats, monster.Monster);
                    slot.TraitCount = director.GetTraits(slot.Traits, monster.Monster);
                }
            }
            for (int i = 0; i < slots.Length; ++i)
            {
                Pooled<T> slot = slots[i];
                if (slot?.Now == Pooled<T>.Phase.Taken && ResetObject(slot))
                    Show(slot, refill(UseOf(slot)));
            }
        }

        /// <summary>Destroys every object.</summary>
        public void Dispose()
        {
            Director[] all = directors.ToArray();
            directors.Clear();
            foreach (Director director in all)
                director.Dispose();
            for (int i = 0; i < slots.Length; ++i)
                Destroy(i);
        }
    }
}
