"""Fits the scene to an imported table: its length, its sound, and a marker for each line."""

import json
import math
import wave
from pathlib import Path

import bpy

from . import session
from .table import Table

# What an import has added is known by these, so that the next one can replace it.
STRIP_PREFIX, MARKERS_PROPERTY = "facebridge: ", "facebridge_markers"
SAME_LENGTH = 0.1  # seconds


def _seconds_of(sound: Path) -> float:
    try:
        with wave.open(str(sound)) as file:
            return float(file.getnframes() / file.getframerate())
    except (OSError, EOFError, wave.Error, ZeroDivisionError):
        return math.inf


def find_sound(path: Path, table: Table) -> Path | None:
    """Returns the WAV file of the table's name, or else the only one beside it that is as long and is no other table's."""
    sounds = [file for file in path.parent.iterdir() if file.suffix.lower() == ".wav"]
    found = [sound for sound in sounds if sound.stem == path.stem]
    if not found and table.line_starts:
        unclaimed = (sound for sound in sounds if not sound.with_suffix(path.suffix).exists())
        found = [sound for sound in unclaimed if abs(_seconds_of(sound) - table.times[-1]) < SAME_LENGTH]
    return found[0] if len(found) == 1 else None


def frame_at(scene: bpy.types.Scene, table: Table, time: float) -> float:
    return float(scene.frame_current + (time - table.times[0]) * session.fps(scene))


def lay_out(scene: bpy.types.Scene, table: Table, sound: Path | None) -> None:
    scene.frame_start = min(scene.frame_start, scene.frame_current)
    scene.frame_end = round(frame_at(scene, table, table.times[-1]))

    earlier = json.loads(scene.get(MARKERS_PROPERTY, "[]"))
    for marker in [marker for marker in scene.timeline_markers if [marker.name, marker.frame] in earlier]:
        scene.timeline_markers.remove(marker)
    added = [
        scene.timeline_markers.new(name, frame=round(frame_at(scene, table, time))) for time, name in table.line_starts
    ]
    scene[MARKERS_PROPERTY] = json.dumps([[marker.name, marker.frame] for marker in added])

    editor = scene.sequence_editor or scene.sequence_editor_create()
    strips = editor.strips if bpy.app.version >= (4, 4) else editor.sequences
    for strip in [strip for strip in strips if strip.name.startswith(STRIP_PREFIX)]:
        strips.remove(strip)
    if sound:
        channel = 1 + max((strip.channel for strip in strips), default=0)
        strips.new_sound(STRIP_PREFIX + sound.name, str(sound), channel, round(frame_at(scene, table, 0)))
        scene.sync_mode = "AUDIO_SYNC"
