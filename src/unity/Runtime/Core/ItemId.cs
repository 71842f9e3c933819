namespace Spawnwell
{
    using System;

    /// <summary>
    /// An id that knows its kind: a call that needs another kind throws. It converts to and from an int, which passes for any kind.
    /// </summary>
    public struct ItemId : IEquatable<ItemId>
    {
        readonly int index;
        // Null if it was made from an int.
        readonly ItemKind? kind;

        internal ItemId(ItemKind? kind, int index) { this.kind = kind; this.index = index; }

        public static implicit operator int(ItemId id) => id.index;
        public static implicit operator ItemId(int index) => new ItemId(null, index);

        public static bool operator ==(ItemId a, ItemId b) => a.Equals(b);
        public static bool operator !=(ItemId a, ItemId b) => !a.Equals(b);
        public bool Equals(ItemId other) => index == other.index && (!other.kind.HasValue || Fits(other.kind.Value));
        public override bool Equals(object other) => other is ItemId ? Equals((ItemId)other) : index.Equals(other);
        public override int GetHashCode() => index;
        public override string ToString() => index.ToString();

        bool Fits(ItemKind wanted) => !kind.HasValue || kind.Value == wanted;

        internal int As(ItemKind wanted) =>
            Fits(wanted) ? index : throw new ArgumentException($"this needs the id of a {wanted}, and was given that of a {kind}");
    }

    /// <summary>An array of prefabs' ids, which may be ItemIds or ints.</summary>
    public struct PrefabIds
    {
        int[] indices;

        public static implicit operator PrefabIds(int[] ids) => new PrefabIds { indices = ids };
        public static implicit operator PrefabIds(ItemId[] ids) => Array.ConvertAll(ids, id => id.As(ItemKind.Prefab));
        public static implicit operator int[](PrefabIds ids) => ids.indices ?? Array.Empty<int>();
    }
}
