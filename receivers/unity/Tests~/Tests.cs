// tests.exe check NAMES.tsv runs the checks. tests.exe live PORT REPLYPORT SHAPES prints each tick that a daemon sends.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Text;
using System.Threading;
using Facebridge;
using UnityEngine;

static class Tests
{
    static void Main(string[] args)
    {
        Thread.CurrentThread.CurrentCulture = System.Globalization.CultureInfo.InvariantCulture;
        if (args[0] == "live")
        {
            Live(int.Parse(args[1]), int.Parse(args[2]), args[3].Split(','));
            return;
        }
        if (args[0] == "speaks")
        {
            Speaks(int.Parse(args[1]));
            return;
        }
        Names(args[1]);
        DrivesBothHalves();
        BlendsWithLipSync();
        EasesToRestAndRaisesEvents();
        TurnsTheHeadWithoutDrift();
        SurvivesGarbage();
        SendsEventsAndReleasesThePort();
        RaisesTheMindsEvents();
        RaisesThePlayersSignals();
        RaisesStartsAndEnds(Path.Combine(Path.GetDirectoryName(args[1]), "animations.txt"));
        PlaysALinesClipInStep();
        SampleBinds();
        Console.WriteLine("all checks passed");
    }

    static void Expect(bool holds, string what)
    {
        if (!holds) throw new Exception("expected " + what);
    }

    static void Near(float got, float want, string what) => Expect(Math.Abs(got - want) < 0.001, $"{what} {want}, got {got}");

    static void Live(int port, int replyPort, string[] shapes)
    {
        using (var scene = new Scene(shapes.Select(s => "blendShape1." + s.Replace("Left", "_L").Replace("Right", "_R")), 100, port, replyPort))
        {
            var character = scene.Character;
            character.onPlayerArrived.AddListener(() => character.SendEvent("greeting", 0.5f, "Zoë"));
            Console.WriteLine("ready");
            for (int last = -1, seen = 0; seen < 20 || character.Face.Source != "down"; Thread.Sleep(15))
            {
                scene.Frames(1);
                var face = character.Face;
                if (face.Number == last) continue;
                last = face.Number;
                if (face.Source == "down" || ++seen < 20) continue; // it fades in
                var values = shapes.Select((s, i) => $"\"shape/{s}\":{scene.Skin.GetBlendShapeWeight(i) / 100}").ToList();
                foreach (Emotion e in Enum.GetValues(typeof(Emotion)))
                {
                    values.Add($"\"emotion/{e.ToString().ToLower()}\":{face.Character(e)},\"player/{e.ToString().ToLower()}\":{face.Player(e)}");
                }
                var signals = face.Signals;
                values.Add($"\"player/looking\":{(signals.Looking ? 1 : 0)},\"player/count\":{signals.Count},\"player/distance\":{signals.Distance}");
                values.Add($"\"player/head\":{signals.Pitch},\"player/place\":{signals.X}");
                Console.WriteLine($"{{\"frame\":{last},\"player/present\":{(character.PlayerPresent ? 1 : 0)},\"head\":{face.head[0]},{string.Join(",", values)}}}");
            }
        }
    }

    static void Names(string path)
    {
        foreach (var line in File.ReadAllLines(path).Where(l => l[0] != '#'))
        {
            var lists = line.Split('\t').Select(list => list.Split(',')).ToArray();
            var got = ShapeNames.Bind(lists[1], lists[0]).Select(shapes => shapes.Length == 0 ? "-" : string.Join("+", shapes.Select(i => lists[0][i])));
            Expect(got.SequenceEqual(lists[2]), line + ", got " + string.Join(",", got));
        }
    }

    static void DrivesBothHalves()
    {
        using (var scene = new Scene(new[] { "browInnerUp_L", "browInnerUp_R" }))
        {
            scene.Hold(scene.Message("shape/browInnerUp", 0.5f));
            Near(scene.Skin.GetBlendShapeWeight(0), 50, "the left half");
            Near(scene.Skin.GetBlendShapeWeight(1), 50, "the right half");
        }
    }

    static void RaisesTheMindsEvents()
    {
        using (var scene = new Scene(new[] { "jawOpen" }))
        {
            var character = scene.Character;
            var raised = new List<string>();
            character.onMoodChanged.AddListener((name, level) => raised.Add($"{name} {level}"));
            character.onTrustChanged.AddListener((name, level) => raised.Add($"{name} {level}"));
            foreach (var e in new[] { character.onGoalChanged, character.onActionChanged, character.onFocusChanged, character.onNodeChanged, character.onSay }) e.AddListener(raised.Add);
            var steady = new[]
            {
                scene.Message("mood/fear", 0.5f), scene.Message("trust/zoë", 0.25f), scene.Message("goal", "survive"),
                scene.Message("action", "flee"), scene.Message("focus", "body"), scene.Message("scene/node", "3"),
            };
            scene.Hold(steady);
            scene.SendTick(scene.Message("say", "Où est le loup ?")); // in a tick that the next overtakes
            scene.SendTick(scene.Message("mood/fear", 0.75f), scene.Message("action", ""));
            scene.Await();
            var got = string.Join("|", raised.Take(6).Concat(raised.Skip(6).OrderBy(text => text, StringComparer.Ordinal)));
            Expect(got == "fear 0.5|zoë 0.25|survive|flee|body|3||Où est le loup ?|fear 0.75", got);
            character.SendFact("distance", 40);
            while (!Encoding.ASCII.GetString(scene.Reply()).StartsWith("/facebridge/fact")) { }
        }
    }

    static void RaisesThePlayersSignals()
    {
        using (var scene = new Scene(new string[0]))
        {
            var events = scene.Character.playerSignals;
            var raised = new List<string>();
            events.onTalkingChanged.AddListener(on => raised.Add("talking " + on));
            events.onLookingChanged.AddListener(on => raised.Add("looking " + on));
            events.onCountChanged.AddListener(count => raised.Add("count " + count));
            events.onGesture.AddListener(gesture => raised.Add(gesture.ToString()));
            scene.Hold(
                scene.Message("player/talking", 1f), scene.Message("player/looking", 1f), scene.Message("player/count", 2f), scene.Message("player/gesture/nod", 1f),
                scene.Message("player/head", -5f, 30f, 2f), scene.Message("player/place", 0.25f, 0.5f, 0.125f), scene.Message("player/distance", 1.5f));
            var s = scene.Character.Face.Signals;
            Expect(new[] { s.Pitch, s.Yaw, s.Roll, s.X, s.Y, s.Size, s.Distance }.SequenceEqual(new[] { -5, 30, 2, 0.25f, 0.5f, 0.125f, 1.5f }), "the head and place");
            scene.Hold(scene.Message("player/gesture/nod", 0f), scene.Message("player/gesture/brows", 1f));
            scene.Hold(scene.Message("player/gesture/nod", 1f));
            scene.Frames(60); // the daemon has gone
            var got = string.Join("|", raised);
            Expect(got == "talking True|looking True|count 2|Nod|Brows|Nod|talking False|looking False|count 0", got);
        }
    }

    static byte[][] Playing(Scene scene, string names, float count, string line, float position, string text = "") => new[]
    {
        scene.Message("animation/playing", names), scene.Message("animation/count", count), scene.Message("line", line, position), scene.Message("line/text", text),
    };

    // These are the ticks that the Blender add-on is tested with too.
    static void RaisesStartsAndEnds(string path)
    {
        var scene = new Scene(new string[0]);
        var heard = new List<string>();
        scene.Character.onAnimationStarted.AddListener(name => heard.Add("started " + name));
        scene.Character.onAnimationEnded.AddListener(name => heard.Add("ended " + name));
        scene.Character.onSay.AddListener(text => heard.Add("say " + text));
        foreach (var row in File.ReadAllLines(path).Where(l => l[0] != '#'))
        {
            var cells = row.Split('|').Select(cell => cell.Trim()).ToArray();
            string tick = cells[0], names = cells[1], say = cells[6];
            if (tick == "gone") scene.Frames(60);
            else
            {
                var messages = Playing(scene, names, float.Parse(cells[2]), cells[3], float.Parse("0" + cells[4]), cells[5]).Skip(names == "lost" ? 1 : 0).ToList();
                if (say != "") messages.Add(scene.Message("say", say));
                scene.Number = int.Parse(tick) - 1;
                scene.SendTick(messages.ToArray());
                scene.Await();
            }
            var want = cells[7].Split(new[] { ", " }, StringSplitOptions.RemoveEmptyEntries);
            Expect(heard.OrderBy(text => text).SequenceEqual(want.OrderBy(text => text)), row + ", got " + string.Join(", ", heard));
            heard.Clear();
        }
        scene.Character.Play("nod", 2);
        while (Encoding.ASCII.GetString(scene.Reply()) != "/facebridge/play\0\0\0\0,sf\0nod\0@\0\0\0") { }
        scene.Hold(Playing(scene, "nod", 41, "", 0));
        scene.Dispose();
        Expect(string.Join(", ", heard) == "started nod, ended nod", "an end when the component is disabled, got " + string.Join(", ", heard));
    }

    static void PlaysALinesClipInStep()
    {
        using (var scene = new Scene(new string[0]))
        {
            AudioSource source = new AudioSource();
            AudioClip hello = new AudioClip { name = "Hello", length = 3 }, bye = new AudioClip { name = "bye", length = 1 };
            scene.Character.voice = new Voice { source = source, clips = new[] { null, hello, bye } };
            Action<string, float, AudioClip, float, string> tick = (line, position, clip, time, what) =>
            {
                scene.SendTick(Playing(scene, line, 1, line, position));
                scene.Await();
                Expect(clip == null ? !source.isPlaying : source.isPlaying && source.clip == clip, what);
                Near(source.time, time, what);
            };
            tick("hello", 0.25f, hello, 0.25f, "a start that makes up for lost ticks");
            tick("hello", 0.3f, hello, 0.25f, "no seek for a little drift");
            source.time = 0.5f;
            scene.Frames(5);
            Near(source.time, 0.5f, "no seek by an old tick");
            tick("hello", 2, hello, 2, "a seek after much drift");
            tick("hello", 0, hello, 0, "the same line again");
            tick("bye", 0.5f, bye, 0.5f, "an interruption");
            source.Stop(); // the clip has run out
            tick("bye", 0.98f, null, 0, "no second start at the clip's end");
            scene.Character.voice.lead = 0.125f;
            tick("hello", 1, hello, 1.125f, "the lead");
            tick("unvoiced", 0, null, 0, "silence for a line without a clip");
            tick("hello", 0, hello, 0.125f, "a last line");
            scene.Frames(60);
            Expect(!source.isPlaying, "silence once the daemon has gone");
        }
    }

    // A real daemon is told to speak a text, which no clip holds.
    static void Speaks(int port)
    {
        using (var scene = new Scene(new string[0], port: port))
        {
            var source = new AudioSource();
            scene.Character.voice = new Voice { source = source };
            Console.WriteLine("listening");
            while (!source.isPlaying)
            {
                Thread.Sleep(5);
                scene.Frames(1);
            }
            Expect(source.clip.length > 0.5f && scene.Character.Face.Playing.Line == "speak", "the spoken line's sound");
        }
    }

    static void BlendsWithLipSync()
    {
        foreach (var full in new[] { 100f, 1f })
        {
            using (var scene = new Scene(new[] { "JawOpen", "eyeBlink_L" }, full))
            {
                scene.Character.mouth = 0.25f;
                scene.Hold(scene.Message("shape/jawOpen", 0.4f), scene.Message("shape/eyeBlinkLeft", 0.5f), scene.Message("shape/cheekPuff", 1f));
                Near(scene.Skin.GetBlendShapeWeight(0), 0.1f * full, "a quarter of the mouth");
                Near(scene.Skin.GetBlendShapeWeight(1), 0.5f * full, "all of the eye");
                scene.Skin.SetBlendShapeWeight(0, 0.8f * full);
                scene.Frames(3);
                Near(scene.Skin.GetBlendShapeWeight(0), 0.7f * full, "the mouth with lip-sync");
                Expect(Debug.Lines.Last() == "facebridge: no blendshape for cheekPuff", "the unbound shape to be named");
            }
        }
    }

    static void EasesToRestAndRaisesEvents()
    {
        using (var scene = new Scene(new[] { "mouthSmileLeft" }))
        {
            var events = new List<string>();
            var level = new FacebridgeCharacter.EmotionLevel { emotion = Emotion.Happy };
            var happy = 0f;
            level.onLevel.AddListener(x => happy = x);
            scene.Character.emotionLevels = new[] { level };
            scene.Character.onPlayerArrived.AddListener(() => events.Add("arrived"));
            scene.Character.onPlayerLeft.AddListener(() => events.Add("left"));
            scene.Character.onEmotionChanged.AddListener(e => events.Add(e.ToString()));
            scene.Hold(scene.Message("shape/mouthSmileLeft", 1f), scene.Message("emotion/happy", 0.9f), scene.Message("player/present", 1f));
            Near(happy, 0.9f, "the level");
            for (var i = 0; i < 90; i++)
            {
                var before = scene.Skin.GetBlendShapeWeight(0);
                scene.Frames(1);
                var fall = before - scene.Skin.GetBlendShapeWeight(0);
                Expect(fall >= 0 && fall < 5, "a gentle fall, got " + fall);
            }
            Near(scene.Skin.GetBlendShapeWeight(0), 0, "rest");
            Expect(string.Join(" ", events) == "arrived Happy left Neutral", "other events than " + string.Join(" ", events));
        }
    }

    static void TurnsTheHeadWithoutDrift()
    {
        var scene = new Scene(new string[0]);
        scene.Hold(scene.Message("head", 0f, 60f, 0f));
        scene.Frames(10);
        Near(scene.Character.headBone.rotation.y, 0.5f, "a turn to the right");
        scene.Dispose();
        Near(scene.Character.headBone.rotation.y, 0, "the head back at rest");
    }

    static void SurvivesGarbage()
    {
        using (var scene = new Scene(new[] { "jawOpen" }))
        {
            var good = scene.Message("shape/jawOpen", 0.5f);
            scene.Hold(good);
            var backwards = scene.Bundle(good);
            Array.Copy(new byte[] { 255, 255, 255, 252 }, 0, backwards, 16, 4);
            scene.Send(scene.Bundle(Enumerable.Repeat(good, 140).ToArray())); // over 5 kB
            scene.Send(backwards);
            scene.Send(new byte[0]);
            scene.Send(scene.Bundle(scene.Bundle(backwards)));
            var random = new Random(1);
            for (var i = 0; i < 3000; i++)
            {
                var garbled = scene.Bundle(good, scene.Message("source", "live"), scene.Message("head", 1f, 2f, 3f));
                for (var n = 0; n < 3; n++) garbled[random.Next(garbled.Length)] = (byte)"\0\xff\x7f,bsf#"[random.Next(8)];
                scene.Send(garbled.Take(random.Next(garbled.Length + 1)).ToArray());
                if (i % 30 != 0) continue;
                scene.SendTick();
                scene.Await();
            }
            scene.Hold(scene.Message("shape/jawOpen", 0.25f), scene.Message("shape/jawOpen", float.NaN));
            Near(scene.Skin.GetBlendShapeWeight(0), 25, "the weight after garbage");
        }
    }

    static void SendsEventsAndReleasesThePort()
    {
        var first = new Scene(new string[0]);
        Expect(Encoding.UTF8.GetString(first.Reply()) == "/facebridge/heartbeat\0\0\0,s\0\0Unity Puppet\0\0\0\0", "a heartbeat");
        first.Character.SendEvent("gift", 2, "Zoë");
        Expect(Encoding.UTF8.GetString(first.Reply()) == "/facebridge/event\0\0\0,sfs\0\0\0\0gift\0\0\0\0@\0\0\0Zoë\0\0\0\0", "an event");

        using (var second = new Scene(new string[0], 100, first.Character.port))
        {
            Expect(second.Character.Face == null && Debug.Lines.Last().Contains("cannot listen"), "a warning about the port");
            first.Dispose();
            second.Frames(61);
            Expect(second.Character.Face != null, "the port to be taken over");
        }
        new UdpClient(new IPEndPoint(IPAddress.Loopback, first.Character.port)).Close();
    }

    static void SampleBinds()
    {
        var root = new GameObject();
        Scene.Call(root.AddComponent<Facebridge.Samples.CartoonFace>(), "Start");
        var mesh = root.Components.OfType<SkinnedMeshRenderer>().Single().sharedMesh;
        var shapes = Enumerable.Range(0, mesh.blendShapeCount).Select(mesh.GetBlendShapeName).ToArray();
        Expect(ShapeNames.Bind(new[] { "jawOpen", "mouthSmileLeft", "browInnerUp", "eyeBlinkRight" }, shapes).All(bound => bound.Length == 1), "the sample's shapes");
        Expect(mesh.triangles.Max() == mesh.vertices.Length - 1 && root.Components.OfType<FacebridgeCharacter>().Any(), "a whole, connected face");
    }
}
