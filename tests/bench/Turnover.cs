// What scheduler.cpp's Turnover does, through the ObjectKeeper. It prints Google Benchmark's JSON.
// usage: Turnover.exe SUBJECT REPETITIONS

using System;
using System.Diagnostics;
using System.Text;
using Spawnwell;

sealed class Turnover : IObjectHost<float[]>
{
    const int Alive = 1000, DeathsInARun = 300000;

    public float[] Make(Slot<float[]> slot) => new float[12];
    public void Reset(float[] fields) => Array.Clear(fields, 0, fields.Length);
    public void Place(float[] fields, Position position) { }
    public void Show(float[] fields) { }
    public void Hide(float[] fields) { }
    public void Destroy(float[] fields) { }

    static void Main(string[] arguments)
    {
        string json = "{'prefabs': {'A': {'stats': {'hp': 100}}}, 'poolSize': " + Alive + ", 'spawners': [{'prefab': 'A', 'keep': " + Alive + "}]}";
        var keeper = new ObjectKeeper<float[]>(new Turnover(), Chapter.Parse(Encoding.UTF8.GetBytes(json.Replace('\'', '"'))));
        int hp = keeper.IdOf(ItemKind.Stat, "hp"), spawns = 0;
        keeper.Spawned += slot =>
        {
            slot.Object[0] = (float)slot.Stat(hp);
            ++spawns;
        };
        keeper.Update(1);
        var random = new Random(1);
        var order = new int[DeathsInARun];
        for (int i = 0; i < order.Length; ++i)
            order[i] = random.Next(Alive);

        long least = long.MaxValue;
        // The first two warm the compiler up.
        for (int run = -2; run < int.Parse(arguments[1]); ++run)
        {
            spawns = 0;
            Stopwatch watch = Stopwatch.StartNew();
            foreach (int slot in order)
            {
                keeper[slot].Die(default(Position));
                keeper.Update(10e-6);
            }
            least = Math.Min(least, watch.Elapsed.Ticks * 100);
            if (spawns != DeathsInARun)
                throw new InvalidOperationException("a death did not bring one spawn");
        }
        Console.WriteLine($"{{'benchmarks': [{{'run_name': 'spawn/{Alive}/{arguments[0]}', 'run_type': 'iteration', 'cpu_time': {least}, 'items': {DeathsInARun}}}]}}"
            .Replace('\'', '"'));
    }
}
