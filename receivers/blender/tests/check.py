"""Checks the packaged add-on inside Blender: check.py -- check|live|host|export|bench ZIP RIG.glb ARGUMENT...

It runs under Blender's program and under the bpy module alike. Without a window no timer fires, so it calls the timer itself.
"""

import importlib
import json
import math
import random
import socket
import statistics
import struct
import sys
import tempfile
import time
import wave
from pathlib import Path

import bpy
from mathutils import Quaternion, Vector

sys.path.insert(0, str(Path(__file__).parent))  # which Blender does not do for a script

from harness import (
    ARGUMENTS,
    MODE,
    PACKAGE,
    SHAPES,
    Sender,
    addon,
    bundle,
    connect,
    drive,
    listen,
    message,
    names,
    playing,
    refused,
    rig,
    session,
    weights,
)
from scripting import check_animations, check_sending, check_signals, check_state


def check_names(path):
    for line in Path(path).read_text(encoding="utf-8").splitlines()[1:]:
        shapes, sent, want = (tuple(cell.split(",")) for cell in line.split("\t"))
        bound = names.bind(sent, shapes)
        got = tuple("+".join(shapes[i] for i in bound.get(name, [])) or "-" for name in sent)
        assert got == want, (line, got)


def check_halves(sender):
    """One name drives both halves of a shape that the rig has split, live and in keyframes."""
    scene, head = bpy.context.scene, bpy.data.objects["Head"]
    head.data.shape_keys.key_blocks["cheekPuff"].name = "cheekPuff_L"
    right = head.shape_key_add(name="cheekPuff_R", from_mix=False)
    sender.show({"cheekPuff": 0.375})
    assert weights()["cheekPuff_L"] == weights()["cheekPuff_R"] == 0.375
    assert "cheekPuff" not in rig.unbound(scene, ["cheekPuff"])
    actions = set(bpy.data.actions)
    curves = addon.operators.keyframes.write(scene, "halves", [1], [session.Face({"cheekPuff": 1})])
    assert curves == 2 + 4, "two shape keys, and the head's quaternion"
    for action in set(bpy.data.actions) - actions:
        bpy.data.actions.remove(action)
    head.shape_key_remove(right)
    head.data.shape_keys.key_blocks["cheekPuff_L"].name = "cheekPuff"


def check_stall_and_garbage(sender):
    for i in range(400):  # far more than the system would buffer
        sender.tick(dict.fromkeys(SHAPES, i / 512))
        time.sleep(0.001)
    sender.show(dict.fromkeys(SHAPES, 0.875))
    assert set(weights().values()) == {0.875}
    assert sender.socket.recv(100) == b"/facebridge/heartbeat\0\0\0,s\0\0Blender\0"

    good, rng = message("shape/jawOpen", "f", 0.5), random.Random(1)
    for datagram in (bundle([good] * 140), b"", bundle([good])[:16] + struct.pack(">i", -4) + good):
        sender.send(datagram)
    for i in range(2000):
        garbled = bytearray(bundle([good, message("head", "fff", 1, 2, 3)]))
        for _ in range(3):
            garbled[rng.randrange(len(garbled))] = rng.choice(b"\0\xff\x7f,sf#")
        sender.send(garbled[: rng.randrange(len(garbled) + 1)])
        if i % 30 == 0:
            sender.show({})
    sender.number = 0  # as from a daemon that has started again
    sender.show({"jawOpen": 0.25, "cheekPuff": float("nan"), "wings": 1})
    assert weights()["jawOpen"] == 0.25 and weights()["cheekPuff"] == 0.875
    assert rig.unbound(bpy.context.scene, tuple(session.current.face.shapes)) == ["wings"]


def check_head(sender):
    bone = rig.head_bone(bpy.context.scene)
    for bone.rotation_mode in ("XYZ", "AXIS_ANGLE", "QUATERNION"):
        # Where the nose (-Y) or the crown (+Z) goes; the character's right is -X.
        for head, start, end in [
            ((90, 0, 0), (0, -1, 0), (0, 0, 1)),
            ((0, 90, 0), (0, -1, 0), (-1, 0, 0)),
            ((0, 0, 90), (0, 0, 1), (-1, 0, 0)),
        ]:
            sender.show({}, head)
            bpy.context.view_layer.update()
            turn = (bone.matrix @ bone.bone.matrix_local.inverted()).to_3x3()
            assert (turn @ Vector(start) - Vector(end)).length < 1e-4, (bone.rotation_mode, head, turn)


def check_amounts(sender):
    scene, keys = bpy.context.scene, bpy.data.objects["Head"].data.shape_keys.key_blocks
    settings, bone = scene.facebridge, rig.head_bone(scene)

    def show():
        sender.show({"jawOpen": 0.5, "browInnerUp": 0.5}, (0, 40, 0))
        return keys["jawOpen"].value, keys["browInnerUp"].value, round(math.degrees(bone.rotation_quaternion.angle))

    assert show() == (0.5, 0.5, 40)
    settings.mouth, settings.head = 0.25, 0.5
    assert show() == (0.125, 0.5, 20)
    keys["jawOpen"].value = 1  # as lip-sync would
    assert show() == show() == (0.875, 0.5, 20)
    settings.mouth, settings.eyes, settings.head = 0, 0.5, 0
    assert show() == (1, 0.25, 0)
    bone.rotation_quaternion = Quaternion((1, 0, 0), math.radians(10))
    assert show()[2] == 10

    actions, face = set(bpy.data.actions), session.Face({"jawOpen": 1, "browInnerUp": 1})
    assert addon.operators.keyframes.write(scene, "amounts", [1], [face]) == 1, "only the brow is keyed"
    scene.frame_set(1)
    assert keys["browInnerUp"].value == 0.5
    for action in set(bpy.data.actions) - actions:
        bpy.data.actions.remove(action)
    settings.mouth = settings.eyes = settings.head = 1


def check_undo_delete_and_load(sender, folder):
    saved = str(folder / "scene.blend")
    sender.show({}, more=[message("player/present", "i", 1)])
    bpy.ops.wm.save_as_mainfile(filepath=saved)
    bpy.ops.ed.undo_push(message="before")
    copy = bpy.data.objects["Head"].copy()
    copy.name, copy.data = "Teeth", copy.data.copy()
    bpy.context.collection.objects.link(copy)
    copy.select_set(True)
    bpy.ops.facebridge.add_meshes()
    sender.show({"jawOpen": 0.5})
    assert weights("Teeth")["jawOpen"] == weights()["jawOpen"] == 0.5
    bpy.ops.ed.undo_push(message="after")
    bpy.ops.ed.undo()
    sender.show({"jawOpen": 0.75})
    assert "Teeth" not in bpy.data.objects and weights()["jawOpen"] == 0.75

    bpy.ops.object.select_all(action="SELECT")
    bpy.ops.object.delete()
    sender.show({"jawOpen": 1})
    assert not list(rig.meshes(bpy.context.scene))
    for obj in list(bpy.data.objects):
        bpy.data.objects.remove(obj)
    sender.show({"jawOpen": 1})

    bpy.ops.wm.open_mainfile(filepath=saved)
    assert not bpy.context.scene.facebridge_player.present, "a visitor was saved with the file"
    sender.show({"jawOpen": 0.125})
    assert weights()["jawOpen"] == 0.125 and bpy.app.timers.is_registered(session.tick)


def check_import(path, folder):
    scene, text = bpy.context.scene, Path(path).read_text()
    header, *rows = (line.split(",") for line in text.splitlines())
    (folder / "sheet.csv").write_text("My take\n" + text.replace(",", ";").replace(".", ",").upper() + ";;\n")
    (folder / "noted.csv").write_text(text.replace("\n", '\n# a note,"with one quote\n', 1))
    for table in (path, folder / "sheet.csv", folder / "noted.csv"):
        scene.frame_set(10)
        bpy.ops.facebridge.import_table(filepath=str(table))
        for row in rows[::20]:
            scene.frame_set(10 + round(float(row[0]) * 24))
            assert all(abs(x - float(row[header.index(name)])) < 1e-3 for name, x in weights().items()), row[0]
    assert len(bpy.data.actions) == 6, "an earlier take was lost"
    (folder / "bad.csv").write_text(text.replace("\n0.5000,", "\nNaN,"))
    refused(bpy.ops.facebridge.import_table, "line 32: time is 'NaN'", filepath=str(folder / "bad.csv"))
    (folder / "bad.csv").write_text("My take\nby Zoë\n" + text, encoding="cp1252")
    refused(bpy.ops.facebridge.import_table, "line 2 is in another encoding", filepath=str(folder / "bad.csv"))
    refused(bpy.ops.facebridge.import_table, "no baked table", filepath=__file__)


def check_spoken_import(path, folder):
    scene = bpy.context.scene
    header, *rows = Path(path).read_text().splitlines()[:122]
    cells = ["," * 2] * 30 + [",hello,Hello."] + [",hello,"] * 29 + [",hello,Hello."] + [",bye,"] * 60
    (folder / "talk.csv").write_text("\n".join([header + ",line,say", *map(str.__add__, rows, cells)]))
    for name, seconds in (("voice.wav", 2), ("music.wav", 3)):
        with wave.open(str(folder / name), "wb") as sound:
            sound.setparams((1, 2, 8000, 0, "NONE", ""))
            sound.writeframes(bytes(16000 * seconds))
    scene.timeline_markers.new("mine", frame=3)
    for _ in range(2):
        scene.frame_set(10)
        bpy.ops.facebridge.import_table(filepath=str(folder / "talk.csv"))
    assert scene.frame_end == 58
    markers = sorted((marker.frame, marker.name) for marker in scene.timeline_markers)
    assert markers == [(3, "mine"), (22, "hello"), (34, "bye"), (34, "hello")], markers
    editor = scene.sequence_editor
    (strip,) = editor.strips if hasattr(editor, "strips") else editor.sequences
    assert (Path(strip.sound.filepath).name, strip.frame_start) == ("voice.wav", 10)


def check_bundled_head(sender):
    scene = bpy.context.scene
    scene.facebridge.meshes.clear()
    bpy.ops.facebridge.add_head()
    bpy.ops.facebridge.connect()
    sender.show({"jawOpen": 0.5}, head=(10, 0, 0))
    assert weights("Skin")["jawOpen"] == weights("Teeth")["jawOpen"] == 0.5
    assert not rig.unbound(scene, tuple(SHAPES))
    assert scene.facebridge.armature.pose.bones["Head"].rotation_quaternion.angle > 0.1
    bpy.ops.facebridge.disconnect()


def check(names_path, table_path):
    sender = Sender()
    check_names(names_path)
    connect(sender.port, sender.socket.getsockname()[1])
    check_stall_and_garbage(sender)
    check_head(sender)
    check_halves(sender)
    check_signals(sender)
    check_state(sender)
    check_animations(sender, Path(names_path).with_name("animations.txt"))
    check_sending(sender)
    check_amounts(sender)
    with tempfile.TemporaryDirectory() as folder:
        check_undo_delete_and_load(sender, Path(folder))
        assert not bpy.context.scene.facebridge_character.handlers.say, "a handler outlived its file"
        bpy.ops.facebridge.disconnect()
        refused(bpy.ops.facebridge.play, "Connect first", name="nod")
        check_import(table_path, Path(folder))
        check_spoken_import(table_path, Path(folder))
    check_bundled_head(sender)
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as taken:
        taken.bind(("127.0.0.1", sender.port))
        refused(bpy.ops.facebridge.connect, "Cannot listen")
    print("all checks passed")


def export(path):
    """Keys a second's bow on a rig with names of its own, and exports it. It is at its deepest half-way."""
    scene, head = bpy.context.scene, bpy.data.objects["Head"]
    assert sorted(names.ARKIT) == sorted(SHAPES)
    keys = head.data.shape_keys.key_blocks
    keys["eyeBlinkLeft"].name, keys["cheekPuff"].name = "Eye_Blink_L", "cheekPuff_L"
    for name in ("cheekPuff_R", "Wings"):
        head.shape_key_add(name=name, from_mix=False).value = 0
    bpy.ops.object.armature_add()
    scene.facebridge.armature, scene.facebridge.bone = bpy.context.object, "Bone"
    bone = bpy.context.object.pose.bones["Bone"]
    head.select_set(True)
    keys["jawOpen"].value = 0.5  # left from a live face, and no part of the action
    refused(bpy.ops.facebridge.export_animation, "Nothing moves", filepath=path, last=3)

    scene["tongue"] = 0.0
    drive(keys["tongueOut"], "value", '["tongue"]')
    for frame, share in ((11, 0), (23, 1), (35, 0)):
        for name, weight in {"Eye_Blink_L": 1, "cheekPuff_L": 0.8, "cheekPuff_R": 0.4, "Wings": 1}.items():
            keys[name].value = weight * share
            keys[name].keyframe_insert("value", frame=frame)
        scene["tongue"] = 0.5 * share
        scene.keyframe_insert('["tongue"]', frame=frame)
        # check_head holds this function to the signs of the wire.
        bone.rotation_quaternion = rig.head_rotation(bone, (-20 * share, 10 * share, 5 * share))[1]
        bone.keyframe_insert("rotation_quaternion", frame=frame)
    scene.frame_set(3)
    bpy.ops.facebridge.export_animation(filepath=path)
    assert scene.frame_current == 3 and keys["jawOpen"].value == 0.5, "the export changed the scene"

    text = Path(path).read_text()
    header, *rows = (line.split(",") for line in text.splitlines())
    want = {"time": 0.5, "eyeBlinkLeft": 1, "cheekPuff": 0.6, "tongueOut": 0.5}
    want |= {"headPitch": -20, "headYaw": 10, "headRoll": 5}
    assert len(rows) == 25 and {name: round(float(x), 2) for name, x in zip(header, rows[12], strict=True)} == want, (
        text
    )
    refused(bpy.ops.facebridge.export_animation, "two frames", filepath=path, first=23, last=23)
    refused(bpy.ops.facebridge.export_animation, "10 minutes", filepath=path, last=20000)
    refused(bpy.ops.facebridge.export_animation, "Cannot write", filepath=path + ".d/missing/bow.csv")
    assert Path(path).read_text() == text
    print("all checks passed")


def host(port, reply_port):
    """Prints what a daemon's character says and plays. Once it has spoken, it is asked to shake its head."""
    connect(int(port), int(reply_port))
    heard = listen("player_arrived", "say", "animation_started", "animation_ended")
    print("ready", flush=True)
    deadline, asked = time.monotonic() + 90, False
    while "animation_ended shake" not in heard or bpy.context.scene.facebridge_character.speaking:
        assert time.monotonic() < deadline, heard
        time.sleep(session.tick())
        if bpy.context.scene.facebridge_character.said and not asked:
            bpy.ops.facebridge.play(name="shake")
            asked = True
    print("\n".join(heard))


def report(number):
    print(json.dumps({"frame": number} | {f"shape/{name}": x for name, x in weights().items()}))


def live(port, heartbeat_port):
    """Prints the shape keys at each tick from a daemon, and then at each frame that was recorded."""
    connect(int(port), int(heartbeat_port))
    print("ready", flush=True)
    current, last = session.current, -1
    while current.face.source != "down" or not current.recording:
        time.sleep(session.tick())
        if current.face.source == "live" and not current.recording:
            bpy.ops.facebridge.record()
        if current.face.number != last:
            last = current.face.number
            report(last)
    faces = current.recording.faces
    assert current.rate > 0 and len(faces) > 48
    bpy.ops.facebridge.disconnect()
    for frame, face in enumerate(faces, 1):
        bpy.context.scene.frame_set(frame)
        report(face.number)


def bench():
    sender, times = Sender(), []
    connect(sender.port, 0)
    emotions = importlib.import_module(PACKAGE + ".wire").EMOTIONS
    for i in range(600):
        others = [message(f"{who}/{name}", "f", i / 600) for who in ("emotion", "player") for name in emotions]
        others += [message("player/present", "i", 1), message("source", "s", "live"), *playing()]
        sender.tick(dict.fromkeys(SHAPES, i / 600), (i / 60, 0, 0), others)
        time.sleep(0.005)
        start = time.perf_counter()
        session.tick()
        times.append(time.perf_counter() - start)
        sender.arrive()
    print("update_ms", statistics.median(times) * 1000)


try:
    {"check": check, "live": live, "host": host, "export": export, "bench": bench}[MODE](*ARGUMENTS)
finally:
    bpy.ops.preferences.addon_disable(module=PACKAGE)
