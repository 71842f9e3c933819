using UnityEngine;

namespace Spawnwell.Samples
{
    // Walks to the origin, and escapes if it gets there.
    public sealed class Walker : Poolable
    {
        float hp;

        public void Hit()
        {
            if (--hp <= 0)
                Die();
        }

        protected override void OnReset()
        {
            hp = Stat("hp");
            transform.localScale *= Stat("size", 1);
        }

        void Update()
        {
            transform.position = Vector3.MoveTowards(transform.position, Vector3.zero, Stat("speed") * Time.deltaTime);
            if (transform.position.magnitude < 0.5f)
                Return();
        }
    }
}
