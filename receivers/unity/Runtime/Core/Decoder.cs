using System;
using System.Collections.Generic;
using OscJack;

namespace Facebridge
{
    /// <summary>Turns datagrams into faces. A face shows only once its last message has come.</summary>
    sealed class Decoder
    {
        const string ShapePrefix = "/facebridge/shape/", MoodPrefix = "/facebridge/mood/", TrustPrefix = "/facebridge/trust/";
        const int MaxLevels = 256, MaxLines = 16;
        const int BundleHeader = 16;

        public readonly Face Face = new Face();
        public readonly OscJackCodec Codec;
        public readonly Queue<string> Lines = new Queue<string>(); // not part of Face, because a tick may be skipped and a spoken line must not be
        public readonly AnimationTracker Animations = new AnimationTracker();

        [Flags] enum PlayingParts { None = 0, Names = 1, Count = 2, Line = 4, Text = 8, All = 15 }

        readonly Face next = new Face();
        readonly Dictionary<string, Action<OscDataHandle>> handlers = new Dictionary<string, Action<OscDataHandle>>();
        readonly List<string> addresses = new List<string>(); // of the shapes in this tick
        readonly float[] arriving = new float[Face.MaxShapes];
        readonly Dictionary<string, int> shapeIndexes = new Dictionary<string, int>(); // by address
        readonly byte[] message = new byte[Link.MaxDatagram + 4];
        readonly Dictionary<string, string> levelNames = new Dictionary<string, string>(); // of moods and agents, by address
        PlayingParts playingParts; // those that this tick has had
        string playingNames = ""; // as last sent
        string awaitsItsLine = ""; // what was said last, until a line starts
        bool completed;

        public Decoder()
        {
            Codec = new OscJackCodec(OnMessage);
            for (var e = 0; e < Face.Emotions; e++)
            {
                var i = e;
                var label = ((Emotion)i).ToString().ToLowerInvariant();
                handlers["/facebridge/emotion/" + label] = data => ReadInRange(data, 0, 0, 1, ref next.character[i]);
                handlers["/facebridge/player/" + label] = data => ReadInRange(data, 0, 0, 1, ref next.player[i]);
            }
            handlers["/facebridge/player/present"] = data => next.PlayerPresent = data.GetElementAsInt(0) != 0;
            HandleSignals(next.Signals);
            handlers["/facebridge/source"] = data => next.Source = data.GetElementAsString(0);
            handlers["/facebridge/scene/node"] = data => next.Node = data.GetElementAsString(0);
            handlers["/facebridge/goal"] = data => next.Goal = data.GetElementAsString(0);
            handlers["/facebridge/action"] = data => next.Action = data.GetElementAsString(0);
            handlers["/facebridge/focus"] = data => next.Focus = data.GetElementAsString(0);
            handlers["/facebridge/say"] = data =>
            {
                awaitsItsLine = data.GetElementAsString(0);
                Say(awaitsItsLine);
            };
            HandlePlaying(next.Playing);
            handlers["/facebridge/head"] = data =>
            {
                for (var axis = 0; axis < 3; axis++) ReadInRange(data, axis, -180, 180, ref next.head[axis]);
            };
            handlers["/facebridge/frame"] = data => Complete(data.GetElementAsInt(0));
        }

        void HandleSignals(PlayerSignals signals)
        {
            const string prefix = "/facebridge/player/";
            handlers[prefix + "talking"] = data => signals.Talking = data.GetElementAsInt(0) != 0;
            handlers[prefix + "looking"] = data => signals.Looking = data.GetElementAsInt(0) != 0;
            handlers[prefix + "count"] = data => signals.Count = Math.Max(data.GetElementAsInt(0), 0);
            handlers[prefix + "distance"] = data => ReadInRange(data, 0, 0, 100, ref signals.distance);
            handlers[prefix + "head"] = data =>
            {
                for (var axis = 0; axis < 3; axis++) ReadInRange(data, axis, -180, 180, ref signals.head[axis]);
            };
            handlers[prefix + "place"] = data =>
            {
                for (var part = 0; part < 3; part++) ReadInRange(data, part, 0, 1, ref signals.place[part]);
            };
            foreach (Gesture gesture in Enum.GetValues(typeof(Gesture)))
            {
                handlers[prefix + "gesture/" + gesture.ToString().ToLowerInvariant()] = data => signals.gestures[(int)gesture] = data.GetElementAsInt(0) != 0;
            }
        }

        void HandlePlaying(Playing playing)
        {
            handlers["/facebridge/animation/playing"] = data =>
            {
                var names = data.GetElementAsString(0);
                if (names != playingNames) playing.names = names.Split(new[] { ' ' }, StringSplitOptions.RemoveEmptyEntries);
                playingNames = names;
                playingParts |= PlayingParts.Names;
            };
            handlers["/facebridge/animation/count"] = data =>
            {
                playing.started = Math.Max(data.GetElementAsInt(0), 0);
                playingParts |= PlayingParts.Count;
            };
            handlers["/facebridge/line"] = data =>
            {
                var position = 0f;
                ReadInRange(data, 1, 0, float.MaxValue, ref position);
                playing.Line = data.GetElementAsString(0);
                playing.Position = position;
                playingParts |= PlayingParts.Line;
            };
            handlers["/facebridge/line/sound"] = data =>
            {
                var position = 0f;
                ReadInRange(data, 1, -60, float.MaxValue, ref position);
                playing.Sound = data.GetElementAsString(0);
                playing.SoundPosition = position;
            };
            handlers["/facebridge/line/text"] = data =>
            {
                playing.Text = data.GetElementAsString(0);
                playingParts |= PlayingParts.Text;
            };
        }

        void Say(string text)
        {
            if (Lines.Count < MaxLines) Lines.Enqueue(text);
        }

        void CompletePlaying(int number)
        {
            // Halves of two ticks would tell of plays that never were.
            if (playingParts == PlayingParts.All && Animations.Update(next.Playing, number))
            {
                var text = next.Playing.Text;
                // A mind's say goes out at once, and its line, which is named say, may start much later.
                if (text != "" && text != awaitsItsLine && next.Playing.Line != "say") Say(text); // its say was lost
                awaitsItsLine = "";
            }
            playingParts = PlayingParts.None;
            next.Playing.Sound = ""; // It is sent only while there is one.
            Animations.Playing.CopyTo(Face.Playing);
        }

        /// <summary>Returns whether a face was completed. Whatever is not a valid bundle is ignored.</summary>
        public bool Feed(byte[] datagram, int length)
        {
            completed = false;
            // The bundle is walked here, because OscJack trusts the sizes in it and can loop for ever.
            for (var at = BundleHeader; datagram[0] == '#' && at + 4 < length;)
            {
                var size = datagram[at] << 24 | datagram[at + 1] << 16 | datagram[at + 2] << 8 | datagram[at + 3];
                at += 4;
                if (size <= 0 || size > length - at || datagram[at] != '/') break;
                Array.Copy(datagram, at, message, 0, size);
                Array.Clear(message, size, 4);
                at += size;
                try { Codec.Parse(message, size); }
                catch (IndexOutOfRangeException) { break; }
            }
            return completed;
        }

        static void ReadInRange(OscDataHandle data, int argument, float least, float most, ref float field)
        {
            var value = data.GetElementAsFloat(argument);
            if (argument < data.GetElementCount() && value >= least && value <= most) field = value;
        }

        void ReadLevel(string address, string prefix, OscDataHandle data, Dictionary<string, float> levels)
        {
            if (!address.StartsWith(prefix, StringComparison.Ordinal)) return;
            var level = -1f;
            ReadInRange(data, 0, 0, 1, ref level);
            if (level < 0) return;
            string name;
            if (!levelNames.TryGetValue(address, out name))
            {
                if (levelNames.Count == MaxLevels) ForgetMind(); // agents come and go over weeks
                name = address.Substring(prefix.Length);
                levelNames[address] = name;
            }
            levels[name] = level;
        }

        void ForgetMind()
        {
            levelNames.Clear();
            foreach (var levels in new[] { next.moods, next.trust, Face.moods, Face.trust }) levels.Clear();
        }

        void OnMessage(string address, OscDataHandle data)
        {
            Action<OscDataHandle> handler;
            if (handlers.TryGetValue(address, out handler)) handler(data);
            ReadLevel(address, MoodPrefix, data, next.moods);
            ReadLevel(address, TrustPrefix, data, next.trust);
            if (!address.StartsWith(ShapePrefix, StringComparison.Ordinal)) return;
            var weight = -1f;
            ReadInRange(data, 0, 0, 1, ref weight);
            if (weight < 0) return;
            if (addresses.Count == Face.MaxShapes) addresses.Clear();
            arriving[addresses.Count] = weight;
            addresses.Add(address);
        }

        void Complete(int number)
        {
            // A sender that has started again may have another rig. Within one run, a lost datagram leaves its shapes as they were.
            if (number <= next.Number || shapeIndexes.Count == Face.MaxShapes && addresses.Count > 0 && !shapeIndexes.ContainsKey(addresses[0]))
            {
                shapeIndexes.Clear();
                next.names = new string[0];
            }
            for (var i = 0; i < addresses.Count; i++)
            {
                int shape;
                if (!shapeIndexes.TryGetValue(addresses[i], out shape))
                {
                    if (shapeIndexes.Count == Face.MaxShapes) continue;
                    shape = next.names.Length;
                    shapeIndexes[addresses[i]] = shape;
                    Array.Resize(ref next.names, shape + 1);
                    next.names[shape] = addresses[i].Substring(ShapePrefix.Length);
                }
                next.weights[shape] = arriving[i];
            }
            addresses.Clear();
            next.Number = number;
            next.CopyTo(Face);
            CompletePlaying(number);
            completed = true;
        }
    }
}
