using UnityEngine;

namespace Spawnwell.Samples
{
    // Sets up from code what a game would drag together in the Inspector, and plays a turret at the origin.
    public sealed class WavesSample : MonoBehaviour
    {
        public TextAsset chapter;

        PoolManager pools;
        GameObject spark;
        float reload;

        GameObject Model(string prefab, PrimitiveType shape)
        {
            GameObject model = GameObject.CreatePrimitive(shape);
            model.name = prefab;
            model.SetActive(false);
            model.transform.SetParent(transform, false);
            pools.prefabs.Add(model);
            return model;
        }

        void Start()
        {
            // Inactive, so that its Awake waits until the fields are set.
            var holder = new GameObject("Pools");
            holder.SetActive(false);
            pools = holder.AddComponent<PoolManager>();
            pools.chapter = chapter;
            Model("Toad", PrimitiveType.Sphere).AddComponent<Walker>();
            Model("Troll", PrimitiveType.Capsule).AddComponent<Walker>();
            spark = Model("Spark", PrimitiveType.Cube);
            spark.transform.localScale *= 0.3f;
            pools.onWaveStart.AddListener(wave => Debug.Log($"Wave {wave}"));
            pools.onChapterEnd.AddListener(() => Debug.Log($"Over: {pools.Director.State.Escaped} escaped"));
            holder.SetActive(true);
        }

        void Update()
        {
            if ((reload -= Time.deltaTime) > 0)
                return;
            for (int i = 0; i < pools.Keeper.SlotCount; ++i)
            {
                if (pools.Keeper[i].Object is Walker walker && walker.IsAlive && walker.transform.position.magnitude < 7)
                {
                    pools.Pop(spark, walker.transform.position + Vector3.up).ReturnAfter(0.15f);
                    walker.Hit();
                    reload = 0.25f;
                    return;
                }
            }
        }
    }
}
