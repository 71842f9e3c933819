namespace Spawnwell
{
    public enum Result
    {
        Ok = 0, End = 1, BadArgument = -1, Stale = -2, Refused = -3, ChapterHasErrors = -4, BufferTooSmall = -5,
        SnapshotDamaged = -6, SnapshotNewer = -7, SnapshotOfOtherChapter = -8, OutOfMemory = -9, Failed = -10
    }

    public enum EventKind { Offer, Spawn, Leave, BodyEnd, TurnStart, TurnEnd, SpawnerDead, ChapterEnd, Make, Show, Hide, Destroy }
    public enum Reason { Died, Escaped, Recycled, Cleared, TakenBack, None = -1 }
    public enum Outcome { Running, Finished, OverLimit, Invalid }
    public enum EndedBy { NotEnded, Goal, Duration, Timeout, Chapter, Skip }
    public enum WhenEmpty { Grow, Wait, Skip, Recycle }

    public enum Wait
    {
        Nothing, Turn, Signal, OtherSpawned, OtherDead, Delay, Due, OwnCap, ChapterCap, Pool, Deaths, Point, Rest, PrefabCap,
        Acceptance
    }

    /// <summary>
    /// What has names. The ids of prefabs, stats and traits never change; the others are good until a reload or a change of chapter.
    /// </summary>
    public enum ItemKind { Chapter, Prefab, Stat, Trait, Spawner, Wave, Point, Variable, Signal }

    /// <summary>Where a chapter's x and y lie in the game. With XZ, its y is the game's z and its z is the height.</summary>
    public enum SpawnPlane { XY, XZ }
}
