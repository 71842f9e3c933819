// The C# binding plays a chapter as `spawnwell run` does, and must get its hash. Run it from the top of the checkout.

using System;
using System.IO;
using System.Text;
using Spawnwell;

static class BindingTest
{
    struct Life { public ulong Monster, Id; public long End; public double X, Y, Z; }

    static int failures;

    static void Check(bool holds, string what)
    {
        Console.WriteLine((holds ? "ok: " : "FAILED: ") + what);
        failures += holds ? 0 : 1;
    }

    static Result ResultOf(Action call)
    {
        try { call(); } catch (SpawnwellException error) { return error.Result; }
        return Result.Ok;
    }

    static void Advance(Director director, long elapsed, Life[] lives)
    {
        director.AdvanceMicroseconds(elapsed);
        while (director.NextEvent(out SpawnEvent next))
        {
            if (next.Kind == EventKind.Spawn)
                lives[next.Slot] = new Life { Monster = next.Monster, Id = next.Id, End = next.Time + next.Lifetime, X = next.X, Y = next.Y, Z = next.Z };
            else if (next.Kind == EventKind.Leave)
                lives[next.Slot].Monster = 0;
        }
    }

    // Monsters die at the ends of their lifetimes, the oldest first. Each step goes through a snapshot too.
    static void Play(Director director, long end, Life[] lives, ref byte[] snapshot)
    {
        while (!director.State.Finished && director.State.Now < end)
        {
            int first = -1;
            for (int i = 0; i < lives.Length; ++i)
            {
                bool isEarlier = first < 0 || lives[i].End < lives[first].End || (lives[i].End == lives[first].End && lives[i].Id < lives[first].Id);
                if (lives[i].Monster != 0 && isEarlier)
                    first = i;
            }
            State state = director.State;
            long death = first < 0 ? end : lives[first].End;
            if (death == state.Now)
            {
                director.ReportDeath(lives[first].Monster, lives[first].X, lives[first].Y, lives[first].Z);
                lives[first].Monster = 0;
                continue;
            }
            Advance(director, Math.Min(Math.Min(death, end), state.NextDue < 0 ? end : state.NextDue + 1) - state.Now, lives);
            int length = director.Save(ref snapshot);
            director.Restore(snapshot, length);
            Advance(director, 0, lives);
        }
    }

    static int Main()
    {
        string golden = File.ReadAllText("tests/sim/golden.json");
        var lives = new Life[200];
        var snapshot = new byte[100000];
        foreach (string name in new[] { "examples/points-budget.json", "examples/endless-rounds.json", "examples/small-pool.json" })
        {
            using (Chapter chapter = Chapter.Load("data/" + name))
            using (var director = new Director(chapter))
            {
                Array.Clear(lives, 0, lives.Length);
                Play(director, 20000000, lives, ref snapshot);
                long before = GC.GetAllocatedBytesForCurrentThread();
                Play(director, 120000001, lives, ref snapshot);
                long allocated = GC.GetAllocatedBytesForCurrentThread() - before;
                Check(allocated == 0, name + " allocates nothing in a frame");
                Check(golden.Contains($"\"{name}\": \"{director.State.Hash:x16}\""), name + " has its golden hash");
                Check(GC.GetAllocatedBytesForCurrentThread() > before, "the counter sees allocations");
            }
        }

        Func<string, byte[]> json = text => Encoding.UTF8.GetBytes(text.Replace('\'', '"'));
        Chapter packed = Chapter.Parse(json("{'include': 'b.json', 'spawners': [{'prefab': '슬라임', 'count': 1, 'afterSignal': '문'}]}"),
                                       "a.json", path => json("{'prefabs': {'슬라임': {'stats': {'hp': 7}}}}"));
        var game = new Director(packed);
        Check(game.PrefabName(0) == "슬라임" && game.Raise(new Name("문")) && !game.Raise(new Name("x")), "names are UTF-8");
        game.Advance(0.016);
        SpawnEvent spawn;
        while (game.NextEvent(out spawn) && spawn.Kind != EventKind.Spawn) { }
        Check(game.Stat(game.FindStat("hp")) == 7 && game.Stat(game.FindStat("mp"), 3) == 3, "a spawn has its stats");
        Check(game.ReportDeath(spawn.Monster) && !game.ReportDeath(spawn.Monster), "a death counts once");
        Check(ResultOf(() => game.Restore(snapshot, 10)) == Result.SnapshotDamaged, "a damaged snapshot throws");
        Check(ResultOf(() => Chapter.Load("absent.json")) == Result.ChapterHasErrors, "a chapter with errors throws");
        game.Dispose();
        Check(ResultOf(() => game.ReportDeath(spawn.Monster)) == Result.Stale, "a disposed director throws");
        return failures;
    }
}
