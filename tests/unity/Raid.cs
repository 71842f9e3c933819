// A headless game with waves, a boss that summons, effects, a HUD and a saved game. It must print what raid.cpp does.

using System;
using System.Diagnostics;
using Spawnwell;
using static Tests;

sealed class Raid : IObjectHost<Raid.Unit>
{
    internal sealed class Unit
    {
        internal Position Position;
        internal double Hp, Gold;
        internal bool IsLiving;
    }

    static readonly Name Horn = new Name("horn");
    readonly ObjectKeeper<Unit> units;
    readonly int boss, imp, blast;
    ulong hud;
    double gold;

    // It is played on the XZ plane, which must make no difference.
    Raid()
    {
        using (Chapter chapter = Chapter.Load("tests/unity/raid.json"))
            units = new ObjectKeeper<Unit>(this, chapter, SpawnPlane.XZ, new DirectorOptions { Seed = 7, Offers = true });
        boss = units.IdOf(ItemKind.Prefab, "Boss");
        imp = units.IdOf(ItemKind.Prefab, "Imp");
        blast = units.IdOf(ItemKind.Prefab, "Blast");
        units.Accepts = (prefab, spot) => spot.X >= 37;
        units.Spawned += slot =>
        {
            slot.Object.Hp = slot.Stat("hp");
            slot.Object.Gold = slot.Stat("gold") * (slot.HasTrait("tough") ? 2 : 1);
            slot.Object.IsLiving = true;
        };
        units.Left += (slot, reason) =>
        {
            slot.Object.IsLiving = false;
            if (reason != Reason.Died)
                return;
            gold += slot.Object.Gold;
            units.Pop(blast, slot.Object.Position).ReturnAfter(0.3);
        };
        units.Happened += happened =>
        {
            if (happened.Kind == EventKind.TurnEnd)
                Show(happened.Escaped);
        };
    }

    public Unit Make(Slot<Unit> slot) => new Unit();
    public void Reset(Unit unit) => unit.IsLiving = false;
    public void Place(Unit unit, Position position) => unit.Position = position;
    public void Show(Unit unit) { }
    public void Hide(Unit unit) { }
    public void Destroy(Unit unit) { }

    void Show(long number) => hud = unchecked(hud * 31 + (ulong)number);

    void Play(int frame)
    {
        units.Update(0.05);
        Slot<Unit> oldest = null;
        for (int i = 0; i < units.SlotCount; ++i)
        {
            Slot<Unit> slot = units[i];
            if (slot == null || !slot.Object.IsLiving)
                continue;
            slot.Object.Position.X -= slot.Prefab == boss ? 0 : 0.5;
            if (slot.Prefab == boss && frame % 40 == 0)
                slot.Summon(imp, slot.Object.Position, 2);
            if (oldest == null || slot.Id < oldest.Id)
                oldest = slot;
        }
        if (oldest != null && --oldest.Object.Hp <= 0)
            oldest.Die(oldest.Object.Position);
        else if (oldest != null && oldest.Object.Position.X < 0)
            oldest.Return();
        Director director = units.Director;
        if (director.NextWaveSignal != null)
            director.Raise(Horn);

        State state = director.State;
        Show(state.Wave);
        Show(state.MonstersLeft);
        Show(state.TimeToNextWave);
        Show(director.Pool(blast).Active);
        foreach (TurnInfo turn in director.RunningTurns())
            Show(turn.TimeLeft + director.NameOf(ItemKind.Wave, turn.WaveIndex).Length);
        foreach (Preview preview in director.PreviewNextWave())
            Show(preview.Most * preview.Prefabs.Count);
    }

    string Result => $"{units.Director.State.Hash:x16} {hud:x16} {gold} {units.Director.State.Spawned} {units.Director.State.Wave}\n";

    internal static void Run(string twin)
    {
        // .NET takes a few bytes when it links a native call, once in a process.
        var rehearsal = new Raid();
        for (int i = 0; !rehearsal.units.Director.State.Finished && i < 5000; ++i)
            rehearsal.Play(i);

        var first = new Raid();
        first.units.Director.SetVariable(new Name("players"), 2);
        int frame = 0;
        for (; frame < 300; ++frame)
            first.Play(frame);
        byte[] snapshot = null;
        int length = first.units.Save(ref snapshot);

        var second = new Raid();
        second.units.Restore(snapshot, length, slot =>
        {
            Unit saved = first.units.Find(slot.Handle).Object;
            slot.Object.Hp = saved.Hp;
            slot.Object.Gold = saved.Gold;
            slot.Object.IsLiving = saved.IsLiving;
            return saved.Position;
        });
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (; !second.units.Director.State.Finished && frame < 5000; ++frame)
            second.Play(frame);
        long allocated = GC.GetAllocatedBytesForCurrentThread() - before;

        using (Process process = Process.Start(new ProcessStartInfo(twin) { RedirectStandardOutput = true, UseShellExecute = false }))
            Check(process.StandardOutput.ReadToEnd() == first.Result + second.Result, "the raid equals its twin:\n" + first.Result + second.Result);
        Check(first.units.Director.State.Alive > 0 && second.units.Director.State.EndedBy == EndedBy.Goal && second.gold > 100,
              "it was saved in mid-fight, and the boss fell");
        Check(allocated == 0, $"its frames allocate nothing ({allocated} bytes)");
    }
}
