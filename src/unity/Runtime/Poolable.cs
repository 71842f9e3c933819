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

        // Both are null until it is in a pool, which is after its first Awake and OnEnable.
        public PoolManager Pools { get; internal set; }
        public Slot<Poolable> Slot { get; internal set; }

        public bool IsAlive => Slot != null && Slot.IsAlive;
        public float Stat(string stat, float fallback = 0) => Slot != null ? (float)Slot.Stat(stat, fallback) : fallback;
        public bool HasTrait(string trait) => Slot != null && Slot.HasTrait(trait);

        /// <summary>Its children appear where it stands. It is hidden before this frame is drawn, or after its "linger".</summary>
        public void Die() => Slot?.Die(PoolManager.ToPosition(transform.position));
        /// <summary>The same, but it stays for so many seconds, as for an animation.</summary>
        public void DieAfter(float seconds) => Slot?.Die(PoolManager.ToPosition(transform.position), seconds);
        /// <summary>Back to its pool. A living monster counts as escaped.</summary>
        public void Return() => Slot?.Return();
        /// <summary>For what the game has popped.</summary>
        public void ReturnAfter(float seconds) => Slot?.ReturnAfter(seconds);

        /// <summary>Puts back what a use has changed. Its parent, rotation and scale are the prefab's again already.</summary>
        protected virtual void OnReset() { }

        /// <summary>An override must call this. It lets the pool replace an object that the game has destroyed.</summary>
        protected virtual void OnDestroy() => Slot?.Forget();

        internal void ResetForUse()
        {
            OnReset();
            onReset.Invoke();
        }
    }
}
