using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Spawnwell
{
    /// <summary>
    /// Plays a chapter from pools of the game's prefabs. It does so in LateUpdate, so a death in Update is seen in the same frame.
    /// The pools are its children, so it should not move.
    /// </summary>
    [AddComponentMenu("Spawnwell/Pool Manager")]
    [DisallowMultipleComponent]
    public sealed class PoolManager : MonoBehaviour
    {
        [Tooltip("A chapter's .json file. With none, there are only the pools.")]
        public TextAsset chapter;
        [Tooltip("The files that the chapter includes. The editor fills this in.")]
        public List<TextAsset> includes = new List<TextAsset>();
        [Tooltip("Each stands for the chapter's prefab of the same name. The others are for Pop.")]
        public List<GameObject> prefabs = new List<GameObject>();
        [Tooltip("Objects made ahead for each prefab that the chapter does not have.")]
        [Min(0)] public int poolSize = 20;
        [Tooltip("Where the chapter's x and y lie: XY for a 2D game, XZ for the ground of a 3D one.")]
        public SpawnPlane plane = SpawnPlane.XZ;
        [Tooltip("The chapter's point of the same name follows each. It is off while that is inactive.")]
        public List<Transform> points = new List<Transform>();
        [Tooltip("The same seed gives the same waves.")]
        public int seed = 1;

        public UnityEvent<int> onWaveStart = new UnityEvent<int>();
        public UnityEvent<int> onWaveEnd = new UnityEvent<int>();
        public UnityEvent onChapterEnd = new UnityEvent();
        public UnityEvent<Poolable> onSpawn = new UnityEvent<Poolable>();
        public UnityEvent<Poolable> onDeath = new UnityEvent<Poolable>();
        public UnityEvent<Poolable> onEscape = new UnityEvent<Poolable>();

        readonly Dictionary<GameObject, int> prefabIds = new Dictionary<GameObject, int>();
        readonly Dictionary<Transform, Name> pointNames = new Dictionary<Transform, Name>();
        readonly HashSet<string> warnings = new HashSet<string>();
        PrefabHost host;
        ObjectKeeper<Poolable> keeper;

        /// <summary>It is made at the first use, so the order in which components wake does not matter.</summary>
        public ObjectKeeper<Poolable> Keeper => keeper ?? Open();
        /// <summary>For control and questions.</summary>
        public Director Director => Keeper.Director;

        public static Position ToPosition(Vector3 vector) => new Position(vector.x, vector.y, vector.z);
        public static Vector3 ToVector(Position position) => new Vector3((float)position.X, (float)position.Y, (float)position.Z);

        /// <summary>Null if its pool is fixed and empty.</summary>
        public Poolable Pop(GameObject prefab, Vector3 position) => Keeper.Pop(IdOf(prefab), ToPosition(position)).Object;

        /// <summary>A prefab that is not among the Prefabs gets its pool here.</summary>
        public int IdOf(GameObject prefab)
        {
            ObjectKeeper<Poolable> opened = Keeper;
            if (!prefabIds.TryGetValue(prefab, out int id))
                host.SetOriginal(prefabIds[prefab] = id = opened.AddPrefab(prefab.name, poolSize), prefab);
            return id;
        }

        /// <summary>Every monster leaves, and the pools get the new chapter's sizes. Its includes are found among the Includes.</summary>
        public void ChangeChapter(TextAsset next)
        {
            using (Chapter parsed = Parse(next))
                Keeper.ChangeChapter(parsed);
            chapter = next;
        }

        // A UnityEvent of the Inspector can call these.
        public void Raise(string signal) => Director.Raise(new Name(signal));
        public void CallNextWave() => Director.CallNextWave();
        public void Restart()
        {
            Director.Restart();
            Director.PushAllPopped();
        }

        Chapter Parse(TextAsset asset)
        {
            var files = new List<KeyValuePair<string, byte[]>>();
            foreach (TextAsset include in includes)
            {
                if (include != null)
                    files.Add(new KeyValuePair<string, byte[]>(include.name, include.bytes));
            }
            Chapter parsed = Chapter.ParseWithIncludes(asset.bytes, asset.name, files);
            foreach (string warning in parsed.Warnings)
                Warn(warning, asset);
            return parsed;
        }

        // The director repeats some of the warnings that reading the chapter gave.
        void Warn(string warning, UnityEngine.Object context)
        {
            if (warnings.Add(warning))
                Debug.LogWarning(warning, context);
        }

        ObjectKeeper<Poolable> Open()
        {
            host = new PrefabHost(this);
            Chapter parsed = null;
            try { parsed = chapter != null ? Parse(chapter) : null; }
            catch (SpawnwellException error) { Debug.LogError(error.Message, chapter); }
            using (parsed)
                keeper = new ObjectKeeper<Poolable>(host, parsed, plane, new DirectorOptions { Seed = unchecked((ulong)seed) });
            keeper.Spawned += slot => onSpawn.Invoke(slot.Object);
            keeper.Left += TellLeave;
            keeper.Happened += TellTurn;
            keeper.Warned += warning => Warn(warning, this);
            foreach (GameObject prefab in prefabs)
            {
                if (prefab != null)
                    IdOf(prefab);
            }
            keeper.ApplyChanges();
            return keeper;
        }

        void TellLeave(Slot<Poolable> slot, Reason reason)
        {
            if (slot.Object != null && (reason == Reason.Died || reason == Reason.Escaped))
                (reason == Reason.Died ? onDeath : onEscape).Invoke(slot.Object);
        }

        void TellTurn(SpawnEvent happened)
        {
            if (happened.Kind == EventKind.TurnStart || happened.Kind == EventKind.TurnEnd)
                (happened.Kind == EventKind.TurnStart ? onWaveStart : onWaveEnd).Invoke(happened.Wave);
            else if (happened.Kind == EventKind.ChapterEnd)
                onChapterEnd.Invoke();
        }

        void Follow(Transform point)
        {
            bool isNew = !pointNames.TryGetValue(point, out Name known);
            if (isNew)
                pointNames[point] = known = new Name(point.name);
            if (keeper.MovePoint(known, ToPosition(point.position)))
                keeper.Director.SwitchPoint(known, point.gameObject.activeInHierarchy);
            else if (isNew)
                Debug.LogWarning($"The chapter has no point \"{point.name}\".", point);
        }

        void Awake() => Keeper.ApplyChanges();

        void LateUpdate()
        {
            if (keeper == null)
            {
                Debug.LogWarning("Scripts were reloaded during play, which the pools do not survive. Start play again.", this);
                enabled = false;
                return;
            }
            foreach (Transform point in points)
            {
                if (point != null)
                    Follow(point);
            }
            keeper.Update(Time.deltaTime);
        }

        void OnDestroy() => keeper?.Dispose();

#if UNITY_EDITOR
        // OnValidate may come on a thread that must not load assets.
        void OnValidate() => UnityEditor.EditorApplication.delayCall += FindIncludes;

        void FindIncludes()
        {
            if (this == null || chapter == null)
                return;
            Func<string, byte[]> read = path =>
            {
                var found = UnityEditor.AssetDatabase.LoadAssetAtPath<TextAsset>(path);
                if (found != null && !includes.Contains(found))
                {
                    includes.Add(found);
                    UnityEditor.EditorUtility.SetDirty(this);
                    UnityEditor.PrefabUtility.RecordPrefabInstancePropertyModifications(this);
                }
                return found != null ? found.bytes : null;
            };
            try { Chapter.Parse(chapter.bytes, UnityEditor.AssetDatabase.GetAssetPath(chapter), read).Dispose(); }
            catch (SpawnwellException error) { Debug.LogError(error.Message, chapter); }
        }
#endif
    }
}
