"""Decodes facebridge's osc:// layout, and encodes what goes back. Nothing here touches Blender."""

import contextlib
import math
import struct
from dataclasses import dataclass, field
from typing import Any

from .animations import Changes, Playing, Tracker
from .handlers import Notice

SHAPE = b"/facebridge/shape/"
PLAYER = b"/facebridge/player/"
EMOTION, MOOD, TRUST = b"/facebridge/emotion/", b"/facebridge/mood/", b"/facebridge/trust/"
SAY = b"/facebridge/say"
MAX_SHAPES = MAX_LEVELS = 256
MAX_TEXT = 200  # bytes
FLOAT, INT, ANGLES = struct.Struct(">f"), struct.Struct(">i"), struct.Struct(">3f")

EMOTIONS = ("neutral", "happy", "sad", "angry", "surprised", "scared", "disgusted")

# The addresses that hold one text, with its name.
TEXTS = {
    b"/facebridge/source": "source",
    b"/facebridge/scene/node": "node",
    b"/facebridge/goal": "goal",
    b"/facebridge/action": "action",
    b"/facebridge/focus": "focus",
}

# The addresses that together say what is playing, with their types.
PLAYING = {
    b"/facebridge/animation/playing": "s",
    b"/facebridge/animation/count": "i",
    b"/facebridge/line": "sf",
    b"/facebridge/line/text": "s",
}

# The player's emotions and signals: each address's last part, with the name of each of its values.
SIGNALS = {
    **{name.encode(): (name,) for name in ("present", *EMOTIONS)},
    b"talking": ("talking",),
    b"looking": ("looking",),
    b"count": ("count",),
    b"distance": ("distance",),
    b"head": ("pitch", "yaw", "roll"),
    b"place": ("x", "y", "size"),
    b"gesture/nod": ("nod",),
    b"gesture/shake": ("shake",),
    b"gesture/wink": ("wink",),
    b"gesture/brows": ("brows",),
}


@dataclass
class Face:
    """One whole tick."""

    shapes: dict[str, float] = field(default_factory=dict)
    head: tuple[float, ...] = (0.0, 0.0, 0.0)  # pitch, yaw and roll in degrees
    number: int = -1
    signals: dict[str, float] = field(default_factory=dict)  # the player's, named as in SIGNALS
    emotions: dict[str, float] = field(default_factory=dict)
    moods: dict[str, float] = field(default_factory=dict)
    trust: dict[str, float] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)  # named as in TEXTS
    playing: Playing = Playing()
    said: str = ""  # the last text, however long ago

    @property
    def source(self) -> str:
        return self.texts.get("source", "")


class Decoder:
    """Turns datagrams into faces. A face shows only once its last message has come."""

    def __init__(self) -> None:
        self.face = Face()
        self.notices: list[Notice] = []  # apart from the face, because a tick may be skipped and these must not be
        self._next = Face()
        self._tracker = Tracker()
        self._playing: dict[bytes, list[Any]] = {}  # the messages of PLAYING that this tick has had
        self._awaits_its_line = ""  # what was said last, until a line starts

    def feed(self, datagram: bytes) -> None:
        """Ignores whatever is not a valid bundle from facebridge."""
        if not datagram.startswith(b"#bundle\0"):
            return
        at = 16
        with contextlib.suppress(ValueError, struct.error):
            while at < len(datagram):
                (size,) = INT.unpack_from(datagram, at)
                if not 0 < size <= len(datagram) - at - 4:
                    return
                self._message(datagram[at + 4 : at + 4 + size])
                at += 4 + size

    def _message(self, message: bytes) -> None:
        end = message.index(0)
        address, arguments = message[:end], message[(end + 4) & ~3 :]
        if address.startswith(SHAPE) and arguments.startswith(b",f\0"):
            (weight,) = FLOAT.unpack_from(arguments, 4)
            if 0 <= weight <= 1:
                if len(self._next.shapes) >= 2 * MAX_SHAPES:
                    self._next.shapes.clear()
                self._next.shapes[address[len(SHAPE) :].decode()] = weight
        elif address.startswith(PLAYER):
            self._signal(SIGNALS.get(address[len(PLAYER) :], ()), arguments)
        elif address == b"/facebridge/head" and arguments.startswith(b",fff\0"):
            angles = ANGLES.unpack_from(arguments, 8)
            if all(map(math.isfinite, angles)):
                self._next.head = angles
        elif address.startswith(EMOTION):
            _level(self._next.emotions, address[len(EMOTION) :], arguments)
        elif address.startswith(MOOD):
            _level(self._next.moods, address[len(MOOD) :], arguments)
        elif address.startswith(TRUST):
            _level(self._next.trust, address[len(TRUST) :], arguments)
        elif address in TEXTS:
            (self._next.texts[TEXTS[address]],) = _values(arguments, "s")
        elif address in PLAYING:
            self._playing[address] = _values(arguments, PLAYING[address])
        elif address == SAY:
            (self._awaits_its_line,) = _values(arguments, "s")
            self._say(self._awaits_its_line)
        elif address == b"/facebridge/frame":
            self._complete(*_values(arguments, "i"))

    def _complete(self, number: int) -> None:
        face, before = self._next, self.face
        face.number = number
        # Within one run of the sender, a lost datagram leaves its values as they were.
        if number > before.number:
            face.shapes = _kept(before.shapes, face.shapes)
            face.moods, face.trust = _kept(before.moods, face.moods), _kept(before.trust, face.trust)
            face.emotions = _kept(before.emotions, face.emotions)
            face.texts = before.texts | face.texts
        if len(self._playing) == len(PLAYING):  # halves of two ticks would tell of plays that never were
            (names,), (started,), (line, position), (text,) = (self._playing[address] for address in PLAYING)
            self._announce(self._tracker.update(Playing(tuple(names.split()), started, line, position, text), number))
        self._playing.clear()
        face.playing = self._tracker.playing
        self.face = face
        self._next = Face(head=face.head, signals=dict(face.signals), said=face.said)

    def _announce(self, changes: Changes) -> None:
        self.notices += [("animation_ended", name) for name in changes.ended]
        self.notices += [("animation_started", name) for name in changes.started]
        playing = self._tracker.playing
        if playing.line in changes.started:
            # A mind's say goes out at once, and its line, which is named say, may start much later.
            if playing.text and playing.text != self._awaits_its_line and playing.line != "say":  # its say was lost
                self._say(playing.text)
            self._awaits_its_line = ""

    def _say(self, text: str) -> None:
        self._next.said = text
        self.notices.append(("say", text))

    def fall_silent(self) -> Face:
        """Ends all that the sender has left standing, and returns a face with nothing but its shapes and head."""
        self._announce(self._tracker.end_all())
        self._next = Face(head=self.face.head)
        self.face = Face(self.face.shapes, self.face.head, self.face.number)
        return self.face

    def _signal(self, names: tuple[str, ...], arguments: bytes) -> None:
        if not names:
            return
        end = arguments.index(0)
        types = arguments[1:end].decode()
        if types in ("i" * len(names), "f" * len(names)):
            values = struct.unpack_from(">" + types, arguments, (end + 4) & ~3)
            if all(map(math.isfinite, values)):
                self._next.signals.update(zip(names, values, strict=True))


def _level(levels: dict[str, float], name: bytes, arguments: bytes) -> None:
    (level,) = FLOAT.unpack_from(arguments, 4)
    if arguments.startswith(b",f\0") and 0 <= level <= 1 and len(levels) < MAX_LEVELS:
        levels[name.decode()] = level


def _kept(before: dict[str, float], now: dict[str, float]) -> dict[str, float]:
    """Adds the old values to the new, unless names have piled up, as agents' do over weeks."""
    joined = before | now
    return joined if len(joined) <= MAX_LEVELS else now


def _values(arguments: bytes, types: str) -> list[Any]:
    """Reads a message's arguments. Raises ValueError or struct.error unless they have these types and are finite."""
    if not arguments.startswith(f",{types}\0".encode()):
        raise ValueError(types)
    values: list[Any] = []
    at = (len(types) + 5) & ~3
    for kind in types:
        if kind == "s":
            end = arguments.index(0, at)
            values.append(arguments[at:end].decode(errors="replace"))
            at = (end + 4) & ~3
        else:
            values += (FLOAT if kind == "f" else INT).unpack_from(arguments, at)
            at += 4
            if not math.isfinite(values[-1]):
                raise ValueError(values[-1])
    return values


def encode(address: str, *arguments: float | str) -> bytes:
    """Returns a message for facebridge. A text is cut to the length that it takes."""

    def padded(text: str) -> bytes:
        data = text.encode()[:MAX_TEXT].decode(errors="ignore").encode()
        return data + bytes(4 - len(data) % 4)

    types = "".join("s" if isinstance(argument, str) else "f" for argument in arguments)
    values = (padded(argument) if isinstance(argument, str) else FLOAT.pack(argument) for argument in arguments)
    return padded(address) + padded("," + types) + b"".join(values)
