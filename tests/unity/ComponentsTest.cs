// The Unity components and the sample, played against the stand-in.

using System.Linq;
using Spawnwell;
using Spawnwell.Samples;
using UnityEditor;
using UnityEngine;
using static Tests;

static class ComponentsTest
{
    static PoolManager Inactive(string chapter, params string[] prefabs)
    {
        var holder = new GameObject("Pools");
        holder.SetActive(false);
        PoolManager pools = holder.AddComponent<PoolManager>();
        pools.chapter = chapter != null ? AssetDatabase.LoadAssetAtPath<TextAsset>(chapter) : null;
        pools.prefabs.AddRange(prefabs.Select(name => new GameObject(name)));
        pools.Send("OnValidate");
        UnityEditor.EditorApplication.RunDelayedCalls();
        return pools;
    }

    static Poolable[] Shown(string prefab) => Scene.Objects
        .Where(one => one.activeInHierarchy && one.transform.parent?.name == prefab + "_Pool" && one.transform.parent.parent.name == "@Pool_Root")
        .Select(one => (Poolable)one.Scripts[0]).ToArray();

    internal static void Run()
    {
        ChapterWithIncludes();
        NoChapter();
        new GameObject("Sample").AddComponent<WavesSample>().chapter = AssetDatabase.LoadAssetAtPath<TextAsset>("src/unity/Samples~/Waves/Marsh.json");
        Scene.Play(60);
        Check(Debug.Lines.Count == 4 && Debug.Lines[2] == "Wave 3" && Debug.Lines[3].StartsWith("Over"), "the sample plays to its end");
        Scene.Unload(false);
    }

    static void ChapterWithIncludes()
    {
        PoolManager pools = Inactive("data/chapters/chapter1.json", "MonsterA", "MonsterB", "Melee", "Caster");
        Check(pools.includes.Count == 2 && Debug.Lines.Count == 0, "the editor finds a chapter's includes");
        var gate = new GameObject("blueTop");
        gate.transform.position = new Vector3(-900, 3, -700);
        pools.points.Add(gate.transform);
        int wave = 0, deaths = 0;
        pools.onWaveStart.AddListener(number => wave = number);
        pools.onDeath.AddListener(dead => deaths += dead.Stat("hp") > 0 ? 1 : 0);
        MonsterSpawn camps = pools.gameObject.AddComponent<MonsterSpawn>();
        camps.spawner = "camps";
        camps.keepMonsterCount = 3;
        pools.gameObject.SetActive(true);
        Check(Debug.Lines.Count == 1 && Debug.Lines[0].Contains("\"Siege\""), "a missing prefab is named, once");

        Scene.Play(6);
        Check(wave == 1 && Shown("MonsterA").Length + Shown("MonsterB").Length == 3, "waves start, and a MonsterSpawn sets the chapter's keep");
        Check(Shown("Melee").Any(one => one.transform.position.y == 3 && one.transform.position.z < -600), "a point follows its Transform");
        int alive = Shown("Melee").Length;
        Shown("Melee")[0].Die();
        Object.Destroy(Shown("Melee")[1].gameObject);
        Scene.Play(0.04);
        Check(deaths == 1 && Shown("Melee").Length == alive - 2 && pools.Director.State.Escaped == 1, "monsters die, or are destroyed");
        Debug.Lines.Clear();
        Shown("Melee")[0].Stat("HP");
        Scene.Play(0.1);
        Check(Debug.Lines.Count == 1 && Debug.Lines[0].Contains("unknown-stat"), "a misspelt stat is in the Console, once");
        Poolable late = Shown("Melee")[0];
        Scene.Unload(false);
        late.Die();
    }

    static void NoChapter()
    {
        PoolManager pools = Inactive(null);
        pools.plane = SpawnPlane.XY;
        pools.gameObject.SetActive(true);
        MonsterSpawn spawn = new GameObject("Camp").AddComponent<MonsterSpawn>();
        spawn.pools = pools;
        spawn.prefabs.Add(new GameObject("Bat"));
        spawn.transform.position = new Vector3(50, 0, 2);
        Scene.Play(6);
        Check(Shown("Bat").Length == 10 && Shown("Bat").All(bat => bat.transform.position.x >= 45 && bat.transform.position.z == 2),
              "a MonsterSpawn needs no chapter");
        Poolable first = Shown("Bat")[0];
        int resets = 0;
        first.onReset.AddListener(() => resets += first.gameObject.activeSelf ? 0 : 1);
        first.transform.localScale *= 3;
        Slot<Poolable> kept = first.Slot;
        first.Die();
        Scene.Play(6);
        Check(Shown("Bat").Length == 10 && resets == 1 && first.transform.localScale.x == 1, "an object is reset before its reuse");
        Check(first.IsAlive && kept == null && !kept.Die(), "and its old slot is not the new monster");
        Scene.Unload(true);
    }
}
