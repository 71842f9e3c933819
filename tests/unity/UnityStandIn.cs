// As much of Unity as the components and the sample call, with the signatures and the order of messages of its documentation.
// A Transform here has no hierarchy of positions.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }
    public sealed class DisallowMultipleComponent : Attribute { }
    public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    public sealed class MinAttribute : Attribute { public MinAttribute(float min) { } }
    public enum PrimitiveType { Sphere, Capsule, Cube }
    public struct Quaternion { }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 zero => new Vector3(0, 0, 0);
        public static Vector3 up => new Vector3(0, 1, 0);
        public float magnitude => (float)Math.Sqrt(x * x + y * y + z * z);
        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator *(Vector3 a, float by) => new Vector3(a.x * by, a.y * by, a.z * by);

        public static Vector3 MoveTowards(Vector3 current, Vector3 target, float maxDistanceDelta)
        {
            Vector3 way = target + current * -1;
            return way.magnitude <= maxDistanceDelta ? target : current + way * (maxDistanceDelta / way.magnitude);
        }
    }

    public static class Time { public static float deltaTime => 0.02f; }

    public static class Debug
    {
        internal static readonly List<string> Lines = new List<string>();

        public static void Log(object message) => Lines.Add(message.ToString());
        public static void LogWarning(object message, Object context) => Log(message);
        public static void LogError(object message, Object context) => Log(message);
    }

    public class Object
    {
        internal bool IsDestroyed;

        public virtual string name { get; set; }
        // A destroyed object equals null.
        public static bool operator ==(Object a, Object b) => ReferenceEquals(a?.IsDestroyed == false ? a : null, b?.IsDestroyed == false ? b : null);
        public static bool operator !=(Object a, Object b) => !(a == b);
        public override bool Equals(object other) => ReferenceEquals(this, other);
        public override int GetHashCode() => base.GetHashCode();

        public static T Instantiate<T>(T original, Transform parent) where T : Object => (original as GameObject).CloneUnder(parent) as T;
        public static void Destroy(Object obj) => Scene.Doomed.Add((GameObject)obj);
    }

    public sealed class TextAsset : Object
    {
        internal string Path;
        public byte[] bytes => File.ReadAllBytes(Path);
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;
        public override string name { get => gameObject.name; set => gameObject.name = value; }

        public T GetComponentInParent<T>()
        {
            for (Transform at = transform; at != null; at = at.parent)
            {
                if (at.gameObject.TryGetComponent(out T found))
                    return found;
            }
            return default(T);
        }
    }

    public sealed class Transform : Component
    {
        public Vector3 position { get; set; }
        public Vector3 localScale { get; set; } = new Vector3(1, 1, 1);
        public Quaternion localRotation { get; set; }
        public Transform parent { get; private set; }
        public void SetParent(Transform parent, bool worldPositionStays) => this.parent = parent;
    }

    public class MonoBehaviour : Component
    {
        internal bool IsAwake, HasStarted;

        public bool enabled { get; set; } = true;

        internal void Send(string message)
        {
            for (Type type = GetType(); type != null; type = type.BaseType)
            {
                MethodInfo method = type.GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic | BindingFlags.DeclaredOnly);
                if (method == null)
                    continue;
                method.Invoke(this, null);
                return;
            }
        }
    }

    public sealed class GameObject : Object
    {
        internal readonly List<MonoBehaviour> Scripts = new List<MonoBehaviour>();

        public GameObject(string name)
        {
            this.name = name;
            transform = new Transform { gameObject = this };
            Scene.Objects.Add(this);
        }

        public static GameObject CreatePrimitive(PrimitiveType type) => new GameObject(type.ToString());
        public Transform transform { get; }
        public bool activeSelf { get; private set; } = true;
        public bool activeInHierarchy => activeSelf && (transform.parent == null || transform.parent.gameObject.activeInHierarchy);
        public bool TryGetComponent<T>(out T component) => (component = Scripts.OfType<T>().FirstOrDefault()) != null;
        public T AddComponent<T>() where T : Component => (T)(Component)Add(typeof(T));

        public void SetActive(bool value)
        {
            if (IsDestroyed)
                throw new InvalidOperationException("the object has been destroyed");
            bool changes = activeSelf != value;
            activeSelf = value;
            foreach (MonoBehaviour script in changes ? Scripts.ToArray() : new MonoBehaviour[0])
                Switch(script);
        }

        void Switch(MonoBehaviour script)
        {
            if (activeSelf && !script.IsAwake)
            {
                script.IsAwake = true;
                script.Send("Awake");
            }
            if (script.IsAwake)
                script.Send(activeSelf ? "OnEnable" : "OnDisable");
        }

        MonoBehaviour Add(Type type)
        {
            var script = (MonoBehaviour)Activator.CreateInstance(type);
            script.gameObject = this;
            Scripts.Add(script);
            Switch(script);
            return script;
        }

        internal GameObject CloneUnder(Transform parent)
        {
            var clone = new GameObject(name + "(Clone)") { activeSelf = activeSelf };
            clone.transform.SetParent(parent, false);
            Scripts.ForEach(script => clone.Add(script.GetType()));
            return clone;
        }
    }

    // The tests' hold on the stand-in.
    static class Scene
    {
        internal static readonly List<GameObject> Objects = new List<GameObject>(), Doomed = new List<GameObject>();

        internal static void Play(double seconds)
        {
            for (int frame = 0; frame < seconds / Time.deltaTime; ++frame)
            {
                foreach (string message in new[] { "Start", "Update", "LateUpdate" })
                {
                    foreach (MonoBehaviour script in Objects.Where(one => one.activeInHierarchy).SelectMany(one => one.Scripts).ToArray())
                    {
                        if (script.gameObject.activeInHierarchy && script.HasStarted != (message == "Start"))
                            script.Send(message);
                        script.HasStarted |= message == "Start";
                    }
                }
                Doomed.ToList().ForEach(DestroyNow);
                Doomed.Clear();
            }
        }

        // Unity promises no order here.
        internal static void Unload(bool backward)
        {
            (backward ? Enumerable.Reverse(Objects) : Objects).ToList().ForEach(DestroyNow);
            Doomed.Clear();
            Debug.Lines.Clear();
        }

        static void DestroyNow(GameObject doomed)
        {
            if (!Objects.Remove(doomed))
                return;
            doomed.SetActive(false);
            doomed.Scripts.FindAll(script => script.IsAwake).ForEach(script => script.Send("OnDestroy"));
            doomed.Scripts.ForEach(script => script.IsDestroyed = true);
            doomed.IsDestroyed = doomed.transform.IsDestroyed = true;
        }
    }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction();
    public delegate void UnityAction<T>(T argument);

    public class UnityEvent
    {
        UnityAction listeners;
        public void AddListener(UnityAction call) => listeners += call;
        public void Invoke() => listeners?.Invoke();
    }

    public class UnityEvent<T>
    {
        UnityAction<T> listeners;
        public void AddListener(UnityAction<T> call) => listeners += call;
        public void Invoke(T argument) => listeners?.Invoke(argument);
    }
}

namespace UnityEditor
{
    using UnityEngine;

    public static class EditorApplication
    {
        public delegate void CallbackFunction();
        public static CallbackFunction delayCall;

        internal static void RunDelayedCalls()
        {
            delayCall?.Invoke();
            delayCall = null;
        }
    }

    public static class EditorUtility { public static void SetDirty(Object target) { } }
    public static class PrefabUtility { public static void RecordPrefabInstancePropertyModifications(Object targetObject) { } }

    public static class AssetDatabase
    {
        static readonly Dictionary<string, TextAsset> Assets = new Dictionary<string, TextAsset>();

        public static string GetAssetPath(Object assetObject) => ((TextAsset)assetObject).Path;

        public static T LoadAssetAtPath<T>(string assetPath) where T : Object
        {
            if (!Assets.TryGetValue(assetPath, out TextAsset asset) && File.Exists(assetPath))
                Assets[assetPath] = asset = new TextAsset { Path = assetPath, name = Path.GetFileNameWithoutExtension(assetPath) };
            return asset as T;
        }
    }
}
