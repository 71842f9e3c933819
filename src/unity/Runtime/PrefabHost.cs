using System.Collections.Generic;
using UnityEngine;

namespace Spawnwell
{
    // Gives an ObjectKeeper its GameObjects, each under "@Pool_Root" and its prefab's "Name_Pool".
    sealed class PrefabHost : IObjectHost<Poolable>
    {
        readonly PoolManager manager;
        readonly Transform root = new GameObject("@Pool_Root").transform;
        readonly Dictionary<int, GameObject> originals = new Dictionary<int, GameObject>();
        readonly Dictionary<int, Transform> pools = new Dictionary<int, Transform>();

        internal PrefabHost(PoolManager manager)
        {
            this.manager = manager;
            root.SetParent(manager.transform, true);
        }

        internal void SetOriginal(int prefab, GameObject original) => originals[prefab] = original;

        public Poolable Make(Slot<Poolable> slot)
        {
            string name = slot.PrefabName;
            if (!pools.TryGetValue(slot.Prefab, out Transform pool))
            {
                pools[slot.Prefab] = pool = new GameObject(name + "_Pool").transform;
                pool.SetParent(root, false);
            }
            if (!originals.TryGetValue(slot.Prefab, out GameObject original))
            {
                Debug.LogError($"The chapter has the prefab \"{name}\", but none of that name is among the Prefabs. Empty objects stand in.", manager);
                originals[slot.Prefab] = original = new GameObject(name);
                original.transform.SetParent(root, false);
            }
            GameObject made = Object.Instantiate(original, pool);
            made.name = name;
            if (!made.TryGetComponent(out Poolable poolable))
                poolable = made.AddComponent<Poolable>();
            // The copy of an inactive prefab must wake too: before its first reset, and so that it hears of its destruction.
            made.SetActive(true);
            made.SetActive(false);
            poolable.Pools = manager;
            poolable.Home = slot;
            return poolable;
        }

        public void Reset(Poolable made)
        {
            Transform original = originals[made.Home.Prefab].transform;
            made.transform.SetParent(pools[made.Home.Prefab], false);
            made.transform.localRotation = original.localRotation;
            made.transform.localScale = original.localScale;
            made.ResetForUse();
        }

        public void Place(Poolable made, Position position) => made.transform.position = PoolManager.ToVector(position);
        public void Show(Poolable made) => made.gameObject.SetActive(true);

        // As a scene unloads, an object may be gone before its manager.
        public void Hide(Poolable made)
        {
            if (made != null)
                made.gameObject.SetActive(false);
        }

        public void Destroy(Poolable made)
        {
            if (made == null)
                return;
            made.Home = null;
            Object.Destroy(made.gameObject);
        }
    }
}
