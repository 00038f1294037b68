"""The panel's buttons."""

import csv
import time
from pathlib import Path

import bpy
import numpy
from bpy.props import IntProperty, StringProperty
from bpy_extras.io_utils import ExportHelper, ImportHelper

from . import export, keyframes, rig, session, table, timeline


def fail(operator: bpy.types.Operator, message: str) -> set[str]:
    operator.report({"ERROR"}, message)
    return {"CANCELLED"}


def _add_selected(context: bpy.types.Context) -> int:
    meshes = context.scene.facebridge.meshes
    found = [
        obj
        for selected in context.selected_objects
        for obj in (selected, *selected.children_recursive)
        if getattr(obj.data, "shape_keys", None)
    ]
    for obj in found:
        if all(item.object != obj for item in meshes):
            meshes.add().object = obj
    return len(found)


class FACEBRIDGE_OT_add_meshes(bpy.types.Operator):
    """Drive the selected objects, and their children, that have shape keys"""

    bl_idname = "facebridge.add_meshes"
    bl_label = "Add Selected"
    bl_options = {"UNDO"}

    def execute(self, context: bpy.types.Context) -> set[str]:
        return {"FINISHED"} if _add_selected(context) else fail(self, "Select an object that has shape keys first")


class FACEBRIDGE_OT_add_head(bpy.types.Operator):
    """Add the head that facebridge's stage shows, and drive it"""

    bl_idname = "facebridge.add_head"
    bl_label = "Add Bundled Head"
    bl_options = {"UNDO"}

    def execute(self, context: bpy.types.Context) -> set[str]:
        vars(numpy).setdefault("bool", bool)  # Blender 3.4's importer needs this name, which Debian's NumPy lacks
        bpy.ops.import_scene.gltf(filepath=str(Path(__file__).with_name("bust.glb")))
        _add_selected(context)
        settings = context.scene.facebridge
        settings.armature = next(obj for obj in context.selected_objects if obj.type == "ARMATURE")
        settings.bone = "Head"
        return {"FINISHED"}


class FACEBRIDGE_OT_remove_mesh(bpy.types.Operator):
    """Stop driving this object"""

    bl_idname = "facebridge.remove_mesh"
    bl_label = "Remove"
    bl_options = {"UNDO", "INTERNAL"}

    index: IntProperty()

    def execute(self, context: bpy.types.Context) -> set[str]:
        context.scene.facebridge.meshes.remove(self.index)
        return {"FINISHED"}


class FACEBRIDGE_OT_connect(bpy.types.Operator):
    """Listen for facebridge. With no meshes chosen, the selected ones are added"""

    bl_idname = "facebridge.connect"
    bl_label = "Connect"
    bl_options = {"UNDO"}

    def execute(self, context: bpy.types.Context) -> set[str]:
        if not any(rig.meshes(context.scene)):
            _add_selected(context)
        try:
            session.connect(context.scene)
        except OSError as error:
            port = context.scene.facebridge.port
            return fail(self, f"Cannot listen on port {port} ({error.strerror}): choose another, here and in --osc")
        return {"FINISHED"}


class FACEBRIDGE_OT_disconnect(bpy.types.Operator):
    """Stop listening, and keep any recording"""

    bl_idname = "facebridge.disconnect"
    bl_label = "Disconnect"
    bl_options = {"UNDO"}

    def execute(self, context: bpy.types.Context) -> set[str]:
        if session.current:
            session.current.stop_recording(context.scene)
        session.disconnect()
        return {"FINISHED"}


class FACEBRIDGE_OT_record(bpy.types.Operator):
    """Record from the current frame on. Stopping writes the keyframes into new actions"""

    bl_idname = "facebridge.record"
    bl_label = "Record"
    bl_options = {"UNDO"}

    def execute(self, context: bpy.types.Context) -> set[str]:
        if not session.current:
            return fail(self, "Connect first")
        if not session.current.recording:
            session.current.start_recording(context.scene, time.monotonic())
        elif frames := session.current.stop_recording(context.scene):
            self.report({"INFO"}, f"Recorded {frames} frames. Disconnect to play them back")
        else:
            return fail(self, "Nothing was recorded: no face arrived, or no shape is bound")
        return {"FINISHED"}


class FACEBRIDGE_OT_import_table(bpy.types.Operator, ImportHelper):
    """Turn a table from facebridge bake into actions from the current frame on, with its sound and a marker for each line"""

    bl_idname = "facebridge.import_table"
    bl_label = "Import Baked Table"
    bl_options = {"UNDO"}

    filter_glob: StringProperty(default="*.csv;*.tsv;*.txt", options={"HIDDEN"})

    def execute(self, context: bpy.types.Context) -> set[str]:
        scene, path = context.scene, Path(bpy.path.abspath(self.filepath))
        try:
            baked = table.read(path)
            sound = timeline.find_sound(path, baked)
        except (OSError, ValueError, csv.Error) as error:
            return fail(self, str(error))
        if not any(rig.meshes(scene)):
            _add_selected(context)
        frames = [timeline.frame_at(scene, baked, time) for time in baked.times]
        if not keyframes.write(scene, path.stem, frames, baked.faces):
            return fail(self, "No column matches a shape key: add the meshes first")
        timeline.lay_out(scene, baked, sound)
        missing = rig.unbound(scene, tuple(baked.faces[0].shapes))
        note = f"; no shape key for {', '.join(missing)}" if missing else ""
        if baked.line_starts and not sound:
            note += f"; for the voice, bake with --sound-output {path.stem}.wav"
        self.report({"WARNING" if missing else "INFO"}, f"Keyed up to frame {frames[-1]:.0f}{note}")
        return {"FINISHED"}


class FACEBRIDGE_OT_export_animation(bpy.types.Operator, ExportHelper):
    """Save the rig's present action as a gesture that a character can play"""

    bl_idname = "facebridge.export_animation"
    bl_label = "Export Animation"

    filename_ext = ".csv"
    filter_glob: StringProperty(default="*.csv", options={"HIDDEN"})
    first: IntProperty(name="First frame", options={"SKIP_SAVE"})
    last: IntProperty(name="Last frame", options={"SKIP_SAVE"})

    def _prepare(self, context: bpy.types.Context) -> None:
        """Fills in what has not been chosen."""
        if not any(rig.meshes(context.scene)):
            _add_selected(context)
        for name, frame in zip(("first", "last"), export.action_range(context.scene), strict=True):
            if not self.properties.is_property_set(name):
                setattr(self, name, frame)

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        self._prepare(context)
        return set(ExportHelper.invoke(self, context, event))

    def execute(self, context: bpy.types.Context) -> set[str]:
        self._prepare(context)
        scene, path = context.scene, Path(bpy.path.abspath(self.filepath))
        try:
            unnamed = export.write(scene, path, range(self.first, self.last + 1), session.fps(scene))
        except ValueError as error:
            return fail(self, str(error))
        except OSError as error:
            return fail(self, f"Cannot write {path}: {error.strerror}")
        note = f"; left out, with no ARKit name: {', '.join(unnamed)}" if unnamed else ""
        self.report({"WARNING" if unnamed else "INFO"}, f"Exported frames {self.first} to {self.last}{note}")
        return {"FINISHED"}


CLASSES = (
    FACEBRIDGE_OT_add_meshes,
    FACEBRIDGE_OT_add_head,
    FACEBRIDGE_OT_remove_mesh,
    FACEBRIDGE_OT_connect,
    FACEBRIDGE_OT_disconnect,
    FACEBRIDGE_OT_record,
    FACEBRIDGE_OT_import_table,
    FACEBRIDGE_OT_export_animation,
)
