"""Loads the rig and installs the packaged add-on on import, and holds what the checks share."""

import importlib
import runpy
import socket
import struct
import sys
import time
from pathlib import Path

import bpy

MODE, ZIP, RIG, *ARGUMENTS = sys.argv[sys.argv.index("--") + 1 :]
runpy.run_path(str(Path(__file__).with_name("studio.py")))["load_rig"](RIG)
if bpy.app.version >= (4, 2):
    bpy.ops.extensions.package_install_files(filepath=ZIP, repo="user_default", enable_on_install=True)
    PACKAGE = "bl_ext.user_default.facebridge"
else:
    bpy.ops.preferences.addon_install(filepath=ZIP)
    bpy.ops.preferences.addon_enable(module="facebridge")
    PACKAGE = "facebridge"
addon = sys.modules[PACKAGE]
assert not addon.__file__.startswith(str(Path(__file__).parents[1])), "the add-on must come from the zip"
session, names, rig = (importlib.import_module(f"{PACKAGE}.{name}") for name in ("session", "names", "rig"))
SHAPES = bpy.data.objects["Head"].data.shape_keys.key_blocks.keys()[1:]


class Sender:
    def __init__(self):
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.bind(("127.0.0.1", 0))
        self.socket.settimeout(30)
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.number = 0

    def send(self, datagram):
        self.socket.sendto(datagram, ("127.0.0.1", self.port))

    def tick(self, shapes, head=(0, 0, 0), more=()):
        self.number += 1
        messages = [*more, *(message(f"shape/{name}", "f", x) for name, x in shapes.items())]
        messages += [message("head", "fff", *head), message("frame", "i", self.number)]
        for i in range(0, len(messages), 28):
            self.send(bundle(messages[i : i + 28]))

    def arrive(self):
        deadline = time.monotonic() + 30
        while session.current.face.number != self.number:
            assert time.monotonic() < deadline, "the tick never arrived"
            time.sleep(0.001)
            session.tick()

    def show(self, shapes, head=(0, 0, 0), more=()):
        self.tick(shapes, head, more)
        self.arrive()


def message(address, tags, *values):
    def padded(text):
        return text.encode() + bytes(4 - len(text.encode()) % 4)

    data = (padded(x) if tag == "s" else struct.pack(">" + tag, x) for tag, x in zip(tags, values, strict=True))
    return padded("/facebridge/" + address) + padded("," + tags) + b"".join(data)


def bundle(messages):
    return b"#bundle\0" + struct.pack(">q", 1) + b"".join(struct.pack(">i", len(m)) + m for m in messages)


def weights(name="Head"):
    return {key.name: key.value for key in bpy.data.objects[name].data.shape_keys.key_blocks[1:]}


def connect(port, heartbeat_port):
    scene = bpy.context.scene
    bpy.ops.object.armature_add()
    scene.facebridge.armature, scene.facebridge.bone = bpy.context.object, "Bone"
    scene.facebridge.port, scene.facebridge.heartbeat_port = port, heartbeat_port
    bpy.data.objects["Head"].select_set(True)
    bpy.ops.facebridge.connect()
    assert bpy.app.timers.is_registered(session.tick)


def refused(operator, want, **arguments):
    try:
        operator(**arguments)
    except RuntimeError as error:
        assert want in str(error), error
    else:
        raise AssertionError(f"no error, want {want}")


def drive(owner, what, scene_path, index=-1):
    driver = owner.driver_add(what, index).driver
    driver.type = "SUM"
    target = driver.variables.new().targets[0]
    target.id_type, target.id, target.data_path = "SCENE", bpy.context.scene, scene_path


def driven_lamp(*scene_paths):
    lamp = bpy.data.objects.new("Lamp", None)
    bpy.context.scene.collection.objects.link(lamp)
    for axis, path in enumerate(scene_paths):
        drive(lamp, "location", path, axis)
    return lamp


def listen(*events):
    """Returns a list that gets a text for each call of these handlers, and drops all others."""
    heard, handlers = [], bpy.context.scene.facebridge_character.handlers
    handlers.clear()
    for event in events:
        getattr(handlers, event).append(lambda *arguments, event=event: heard.append(" ".join([event, *arguments])))
    return heard


def fall_silent():
    for later in range(1, 7):
        session.current.update(bpy.context.scene, time.monotonic() + later)


def playing(names="", count=0, line="", position=0, text=""):
    return [
        message("animation/playing", "s", names),
        message("animation/count", "i", count),
        message("line", "sf", line, position),
        message("line/text", "s", text),
    ]
