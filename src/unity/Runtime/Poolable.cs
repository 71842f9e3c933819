using UnityEngine;
using UnityEngine.Events;

namespace Spawnwell
{
    /// <summary>On the root of each pooled object. A PoolManager adds one to a prefab that has none.</summary>
    [AddComponentMenu("Spawnwell/Poolable")]
    [DisallowMultipleComponent]
    public class Poolable : MonoBehaviour
    {
        [Tooltip("Before each use, while the object is still inactive. Its stats can be read by then.")]
        public UnityEvent onReset = new UnityEvent();

        // It follows this object through all its uses.
        internal Slot<Poolable> Home;

        /// <summary>Null until it is in a pool, which is after its first Awake and OnEnable.</summary>
        public PoolManager Pools { get; internal set; }
        /// <summary>Its latest use, which equals null while it is in its pool. Keep this to refer to one monster, since the object is used again.</summary>
        public Slot<Poolable> Slot => Home.Current;

        public bool IsAlive => Home.IsAlive;
        /// <summary>0 if it has none. If nothing in the chapter has it, the Console says so.</summary>
        public float Stat(string stat) => (float)Home.Stat(stat);
        public float Stat(string stat, float fallback) => (float)Home.Stat(stat, fallback);
        public bool HasTrait(string trait) => Home.HasTrait(trait);

        /// <summary>Its children appear where it stands. It is hidden before this frame is drawn, or after its "linger".</summary>
        public void Die() => Home.Die(PoolManager.ToPosition(transform.position));
        /// <summary>The same, but it stays for so many seconds, as for an animation.</summary>
        public void DieAfter(float seconds) => Home.Die(PoolManager.ToPosition(transform.position), seconds);
        /// <summary>Back to its pool. A living monster counts as escaped.</summary>
        public void Return() => Home.Return();
        /// <summary>For what the game has popped.</summary>
        public void ReturnAfter(float seconds) => Home.ReturnAfter(seconds);

        /// <summary>Puts back what a use has changed. Its parent, rotation and scale are the prefab's again already.</summary>
        protected virtual void OnReset() { }

        /// <summary>An override must call this. It lets the pool replace an object that the game has destroyed.</summary>
        protected virtual void OnDestroy() => Home.Forget();

        internal void ResetForUse()
        {
            OnReset();
            onReset.Invoke();
        }
    }
}
