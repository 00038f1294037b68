"""The sidebar panel."""

import bpy

from . import character, player, rig, session

SOURCES = {"demo": "scripted demo", "dark": "too dark", "down": "camera down"}


class FACEBRIDGE_PT_panel(bpy.types.Panel):
    bl_label = "facebridge"
    bl_category = "facebridge"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"

    def draw(self, context: bpy.types.Context) -> None:
        layout, settings = self.layout, context.scene.facebridge
        _draw_rig(layout.box(), context.scene)

        options = layout.column(align=True)
        options.enabled = session.current is None
        for name in ("port", "heartbeat_port", "remote", "on_load"):
            options.prop(settings, name)
        if session.current:
            layout.operator("facebridge.disconnect", icon="UNLINKED")
            _draw_connection(layout, context.scene, session.current)
        else:
            layout.operator("facebridge.connect", icon="LINKED")
            layout.operator("facebridge.import_table", icon="IMPORT")
            layout.operator("facebridge.export_animation", icon="EXPORT")


def _draw_rig(layout: bpy.types.UILayout, scene: bpy.types.Scene) -> None:
    settings, usable = scene.facebridge, list(rig.meshes(scene))
    for index, item in enumerate(settings.meshes):
        row = layout.row()
        if item.object in usable:
            row.label(text=item.object.name, icon="SHAPEKEY_DATA")
        else:
            row.label(text="Deleted, or no shape keys", icon="ERROR")
        row.operator("facebridge.remove_mesh", text="", icon="X", emboss=False).index = index
    layout.operator("facebridge.add_meshes", icon="ADD")
    if not usable:
        layout.operator("facebridge.add_head", icon="USER")
    layout.prop(settings, "armature")
    if settings.armature:
        layout.prop_search(settings, "bone", settings.armature.data, "bones")
    amounts = layout.column(align=True)
    for name in ("mouth", "eyes", "head"):
        amounts.prop(settings, name)


def _draw_connection(layout: bpy.types.UILayout, scene: bpy.types.Scene, current: session.Session) -> None:
    if current.recording:
        seconds = len(current.recording.faces) / current.recording.fps
        layout.operator("facebridge.record", text=f"Stop Recording ({seconds:.0f} s)", icon="PAUSE", depress=True)
    else:
        layout.operator("facebridge.record", icon="REC")
    if not current.rate:
        layout.label(text="Waiting for facebridge run", icon="TIME")
        return
    layout.label(text=f"{current.rate:.0f} Hz, {SOURCES.get(current.face.source, 'live')}", icon="PLAY")
    player.draw(layout, scene)
    character.draw(layout, scene)
    for name, operator in (("animation", "facebridge.play"), ("event", "facebridge.send_event")):
        row = layout.row(align=True)
        row.prop(scene.facebridge, name, text="")
        row.operator(operator).name = getattr(scene.facebridge, name)
    sent = tuple(current.face.shapes)
    missing = rig.unbound(scene, sent)
    layout.label(
        text=f"{len(sent) - len(missing)} of {len(sent)} shapes bound", icon="ERROR" if missing else "CHECKMARK"
    )
    if missing:
        column = layout.box().column(align=True)
        column.label(text="No shape key for:")
        for name in missing:
            column.label(text=name)
