"""Renders a head in many poses, as a webcam would see it: blender -b -P render.py -- RIG.glb FOLDER POSE...

A pose is pitch=DEGREES, yaw=DEGREES or shapes joined by +, and is also the name of its picture.
"""

import runpy
import sys
from math import radians
from pathlib import Path

import bpy
from mathutils import Euler

studio = runpy.run_path(str(Path(__file__).parents[4] / "receivers/blender/tests/studio.py"))


def main(rig_path: str, folder: str, *poses: str) -> None:
    rig, scene = studio["load_rig"](rig_path), bpy.context.scene
    studio["build_studio"](scene)
    scene.camera.location.y, scene.camera.data.lens = -0.55, 45
    scene.cycles.samples, scene.cycles.max_bounces = 6, 1
    scene.render.use_persistent_data = True
    rig.rotation_mode = "YXZ"
    for pose in poses:
        name, _, degrees = pose.partition("=")
        rig.rotation_euler = Euler([-radians(float(degrees)) if axis == name else 0 for axis in ("pitch", "", "yaw")])
        for key in rig.data.shape_keys.key_blocks[1:]:
            key.value = float(key.name in pose.split("+"))
        scene.render.filepath = str(Path(folder, pose + ".png").resolve())
        bpy.ops.render.render(write_still=True)


main(*sys.argv[sys.argv.index("--") + 1 :])
