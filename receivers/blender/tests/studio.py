"""Loads a rig, and sets up a camera and a light for it."""

import bpy
import numpy
from mathutils import Vector

SIZE = 320


def load_rig(path: str) -> bpy.types.Object:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    vars(numpy).setdefault("bool", bool)  # Blender 3.4's importer needs this name, which Debian's NumPy lacks
    bpy.ops.import_scene.gltf(filepath=path)
    return next(obj for obj in bpy.data.objects if getattr(obj.data, "shape_keys", None))


def place(scene: bpy.types.Scene, data: bpy.types.ID, position: tuple[float, float, float]) -> bpy.types.Object:
    """Adds a camera or light that points at the face."""
    obj = bpy.data.objects.new(data.name, data)
    obj.location = position
    obj.rotation_euler = (Vector((0, 0, -0.005)) - obj.location).to_track_quat("-Z", "Y").to_euler()
    scene.collection.objects.link(obj)
    return obj


def build_studio(scene: bpy.types.Scene) -> None:
    """A portrait lens, a soft key light from above and to one side, and a grey room."""
    scene.camera = place(scene, bpy.data.cameras.new("Camera"), (0, -0.85, 0))
    scene.camera.data.lens = 105
    key = place(scene, bpy.data.lights.new("Key", "AREA"), (-0.4, -0.9, 0.55))
    key.data.energy, key.data.size = 9, 0.7
    scene.world = bpy.data.worlds.new("Room")
    scene.world.color = (0.35, 0.35, 0.35)
    scene.view_settings.view_transform = "Standard"
    scene.render.engine = "CYCLES"
    scene.render.resolution_x = scene.render.resolution_y = SIZE
    scene.cycles.samples, scene.cycles.max_bounces, scene.cycles.use_denoising = 48, 2, False
