// The part of Unity's scripting API that the package uses, with its signatures, so that Mono can
// compile and run the component. It is no substitute for the editor.
using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }
    public sealed class DisallowMultipleComponent : Attribute { }
    public class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) { } }
    public class HeaderAttribute : Attribute { public HeaderAttribute(string header) { } }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    public sealed class RangeAttribute : Attribute { public RangeAttribute(float min, float max) { } }

    public struct Color { public Color(float r, float g, float b) { } }

    public struct Vector2 { }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator *(Vector3 a, float d) => new Vector3(a.x * d, a.y * d, a.z * d);
    }

    public struct Quaternion
    {
        public float x, y, z, w;
        public Quaternion(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }
        public static Quaternion identity => new Quaternion(0, 0, 0, 1);
        public static Quaternion Inverse(Quaternion rotation) => new Quaternion(-rotation.x, -rotation.y, -rotation.z, rotation.w);

        public static Quaternion Euler(float x, float y, float z)
        {
            Func<float, float> sin = a => (float)Math.Sin(a * Math.PI / 360), cos = a => (float)Math.Cos(a * Math.PI / 360);
            return new Quaternion(0, sin(y), 0, cos(y)) * new Quaternion(sin(x), 0, 0, cos(x)) * new Quaternion(0, 0, sin(z), cos(z));
        }

        public static Quaternion operator *(Quaternion a, Quaternion b) => new Quaternion(
            a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
            a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z);
    }

    public class Object
    {
        public string name { get; set; } = "Puppet";
        public static void Destroy(Object obj) { }
    }

    public sealed class Shader : Object { public static Shader Find(string name) => new Shader(); }
    public class Material : Object { public Material(Shader shader) { } }
    public sealed class Camera : Component { public static Camera main => null; }
    public class Application { public static bool runInBackground { get; set; } }
    public class Time { public static float unscaledDeltaTime { get; set; } = 1 / 60f; }
    public class MonoBehaviour : Component { }

    public class Debug
    {
        public static readonly List<string> Lines = new List<string>();
        public static void Log(object message) => Lines.Add(message.ToString());
        public static void LogWarning(object message, Object context) => Log(message);
    }

    public sealed class GameObject : Object
    {
        public readonly List<Component> Components = new List<Component>();
        public Transform transform { get; } = new Transform();

        public T AddComponent<T>() where T : Component
        {
            var component = Activator.CreateInstance<T>();
            component.gameObject = this;
            Components.Add(component);
            return component;
        }
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;
        public T[] GetComponentsInChildren<T>(bool includeInactive) => gameObject.Components.OfType<T>().ToArray();
    }

    public class Transform : Component // always a root
    {
        public Vector3 position { get; set; }
        public Vector3 forward => new Vector3(0, 0, 1);
        public Quaternion localRotation { get; set; } = Quaternion.identity;
        public Quaternion rotation { get { return localRotation; } set { localRotation = value; } }
    }

    public sealed class AudioClip : Object { public float length { get; set; } }

    public enum AudioType { WAV = 20 }

    public sealed class AudioSource : Component
    {
        public AudioClip clip { get; set; }
        public float time { get; set; }
        public bool isPlaying { get; private set; }
        public void Play() { isPlaying = true; time = 0; }
        public void Stop() { isPlaying = false; time = 0; }
    }

    public sealed class Mesh : Object
    {
        readonly List<KeyValuePair<string, float>> shapes = new List<KeyValuePair<string, float>>();
        public Vector3[] vertices { get; set; }
        public Vector2[] uv { get; set; }
        public void RecalculateNormals() { }
        public void RecalculateTangents() { }
        public Color[] colors { get; set; }
        public int[] triangles { get; set; }
        public int blendShapeCount => shapes.Count;
        public string GetBlendShapeName(int shapeIndex) => shapes[shapeIndex].Key;
        public int GetBlendShapeFrameCount(int shapeIndex) => 1;
        public float GetBlendShapeFrameWeight(int shapeIndex, int frameIndex) => shapes[shapeIndex].Value;

        public void AddBlendShapeFrame(string shapeName, float frameWeight, Vector3[] deltaVertices, Vector3[] deltaNormals, Vector3[] deltaTangents) =>
            shapes.Add(new KeyValuePair<string, float>(shapeName, frameWeight));
    }

    public class SkinnedMeshRenderer : Component
    {
        readonly float[] weights = new float[300];
        public Mesh sharedMesh { get; set; }
        public Material sharedMaterial { get; set; }
        public bool updateWhenOffscreen { get; set; }
        public float GetBlendShapeWeight(int index) => weights[index];
        public void SetBlendShapeWeight(int index, float value) => weights[index] = value;
    }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction();
    public delegate void UnityAction<T0>(T0 arg0);

    public class UnityEvent
    {
        UnityAction calls;
        public void AddListener(UnityAction call) => calls += call;
        public void Invoke() => calls?.Invoke();
    }

    public delegate void UnityAction<T0, T1>(T0 arg0, T1 arg1);

    public class UnityEvent<T0, T1>
    {
        UnityAction<T0, T1> calls;
        public void AddListener(UnityAction<T0, T1> call) => calls += call;
        public void Invoke(T0 arg0, T1 arg1) => calls?.Invoke(arg0, arg1);
    }

    public class UnityEvent<T0>
    {
        UnityAction<T0> calls;
        public void AddListener(UnityAction<T0> call) => calls += call;
        public void Invoke(T0 arg0) => calls?.Invoke(arg0);
    }
}

namespace UnityEngine.Networking
{
    // It really fetches, and takes what it gets for a WAV file of one channel.
    public class UnityWebRequest : IDisposable
    {
        public enum Result { InProgress, Success, ConnectionError }

        internal string url;
        internal System.Threading.Tasks.Task<byte[]> body;
        readonly System.Net.WebClient client = new System.Net.WebClient { Proxy = null };

        public bool isDone => body.IsCompleted;
        public Result result => !isDone ? Result.InProgress : body.IsFaulted ? Result.ConnectionError : Result.Success;
        public string error => body.Exception?.Message;
        public void SetRequestHeader(string name, string value) => client.Headers[name] = value;
        public void SendWebRequest() => body = client.DownloadDataTaskAsync(url);
        public void Dispose() => client.Dispose();
    }

    public static class UnityWebRequestMultimedia
    {
        public static UnityWebRequest GetAudioClip(string uri, AudioType audioType) => new UnityWebRequest { url = uri };
    }

    public sealed class DownloadHandlerAudioClip
    {
        public static AudioClip GetContent(UnityWebRequest www) =>
            new AudioClip { length = (float)BitConverter.ToInt32(www.body.Result, 40) / BitConverter.ToInt32(www.body.Result, 28) };
    }
}
