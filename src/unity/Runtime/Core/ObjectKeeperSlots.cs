namespace Spawnwell
{
    using System;

    // Making, showing, hiding and destroying the objects. The host's calls may pop, push and dispose.
    public sealed partial class ObjectKeeper<T>
    {
        Slot<T>[] slots = new Slot<T>[64];

        /// <summary>Slots have the indices below this.</summary>
        public int SlotCount => slots.Length;
        /// <summary>Null unless that slot's object is shown.</summary>
        public Slot<T> this[int index] => slots[index]?.Now == Slot<T>.Phase.Shown ? slots[index] : null;

        /// <summary>Null once that use of the object is over.</summary>
        public Slot<T> Find(ulong handle)
        {
            var index = (uint)(handle & uint.MaxValue);
            return handle != 0 && index < slots.Length && slots[index]?.Handle == handle ? slots[index] : null;
        }

        /// <summary>Resets, places and shows an object. Null if its pool is fixed and empty.</summary>
        public Slot<T> Pop(int prefab, Position position)
        {
            ulong handle = Director.Pop(prefab, out int index);
            ApplyChanges();
            Slot<T> slot = handle != 0 ? slots[index] : null;
            if (slot == null || slot.Now != Slot<T>.Phase.Taken)
                return null;
            if (slot.IsBusy)
            {
                Slot<T> other = Pop(prefab, position);
                Push(handle);
                return other;
            }
            TakeAsPopped(slot, handle);
            return ResetObject(slot) && Show(slot, position) ? slot : null;
        }

        /// <summary>Hides the object at once. A living monster leaves as escaped.</summary>
        public bool Push(ulong handle)
        {
            bool wasInUse = Director.Push(handle);
            ApplyChanges();
            return wasInUse;
        }

        /// <summary>Makes the objects that the pools have gained, and plays nothing.</summary>
        public void ApplyChanges()
        {
            while (!Director.IsDisposed && Director.NextObjectChange(out SpawnEvent next))
                Apply(ref next);
        }

        void Apply(ref SpawnEvent change)
        {
            if (change.Kind == EventKind.Make)
                Make(change.Slot, change.Prefab);
            else if (change.Kind == EventKind.Destroy)
                Destroy(change.Slot);
            else if (change.Kind == EventKind.Show)
                slots[change.Slot].Now = Slot<T>.Phase.Taken;
            else
                Hide(slots[change.Slot]);
        }

        void Make(int index, int prefab)
        {
            if (index >= slots.Length)
                Array.Resize(ref slots, Math.Max(index + 1, slots.Length * 2));
            Slot<T> slot = slots[index] = new Slot<T>(this, index, prefab);
            FitToChapter(slot);
            MakeObject(slot);
        }

        void MakeObject(Slot<T> slot)
        {
            slot.IsBusy = true;
            try { slot.Object = host.Make(slot); }
            finally { slot.IsBusy = false; }
        }

        void FitToChapter(Slot<T> slot)
        {
            int known = slot.Stats.Length;
            Array.Resize(ref slot.Stats, statCount);
            for (; known < statCount; ++known)
                slot.Stats[known] = double.NaN;
            Array.Resize(ref slot.Traits, Math.Min(traitCount, 64));
        }

        void TakeAsPopped(Slot<T> slot, ulong handle)
        {
            slot.Handle = handle;
            slot.Id = 0;
            slot.TraitCount = 0;
            Director.GetPrefabStats(slot.Prefab, slot.Stats);
        }

        // Both are false if the host has returned the object meanwhile.
        bool ResetObject(Slot<T> slot)
        {
            ulong handle = slot.Handle;
            // Making it has thrown before, or the engine has destroyed it.
            if (slot.Object == null)
                MakeObject(slot);
            host.Reset(slot.Object);
            return slot.Handle == handle;
        }

        bool Show(Slot<T> slot, Position position)
        {
            ulong handle = slot.Handle;
            host.Place(slot.Object, position);
            if (slot.Now != Slot<T>.Phase.Taken)
                return false;
            slot.Now = Slot<T>.Phase.Shown;
            host.Show(slot.Object);
            return slot.Handle == handle;
        }

        void Hide(Slot<T> slot)
        {
            bool wasShown = slot.Now == Slot<T>.Phase.Shown && slot.Object != null;
            slot.Now = Slot<T>.Phase.Free;
            slot.Owner = null;
            slot.Handle = 0;
            if (!wasShown)
                return;
            slot.IsBusy = true;
            try { host.Hide(slot.Object); }
            finally { slot.IsBusy = false; }
        }

        void Destroy(int index)
        {
            Slot<T> slot = slots[index];
            slots[index] = null;
            if (slot == null)
                return;
            Hide(slot);
            if (slot.Object != null)
                host.Destroy(slot.Object);
        }
    }
}
