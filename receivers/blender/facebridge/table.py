"""Reads the table that facebridge bake writes, also after a spreadsheet has saved it."""

import csv
import math
from dataclasses import dataclass
from pathlib import Path

from .wire import Face

MAX_BYTES = 128 << 20
HEAD = ("headpitch", "headyaw", "headroll")
ARKIT_PREFIXES = ("eye", "jaw", "mouth", "brow", "cheek", "nose", "tongue")
RIG = "rig:"
SAME_START = 0.2  # seconds


@dataclass
class Table:
    times: list[float]
    faces: list[Face]
    line_starts: list[tuple[float, str]]  # the time and the name of each spoken line


def read(path: Path) -> Table:
    """Raises ValueError or OSError with a message for the user."""
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"{path.name} is larger than {MAX_BYTES >> 20} MiB: bake it with a lower --rate")
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(f"{path.name}, line {line} is in another encoding: save it as UTF-8") from None
    lines = ["" if line.startswith("# ") else line for line in lines]  # a comment's quotes need not pair up
    start, separator, header = _header(path, lines)
    lower_case = [name.lower() for name in header]
    shapes = {name[len(RIG) :]: i for i, name in enumerate(header) if lower_case[i].startswith(RIG)}
    shapes = shapes or {name: i for i, name in enumerate(header) if lower_case[i].startswith(ARKIT_PREFIXES)}

    times: list[float] = []
    faces = []
    line_starts: list[tuple[float, str]] = []
    spoken = ""
    for line, cells in enumerate(csv.reader(lines[start:], delimiter=separator), start + 1):
        if not "".join(cells).strip() or cells[0].startswith("# "):
            continue
        where = f"{path.name}, line {line}"
        if any(cell.strip() for cell in cells[len(header) :]):
            raise ValueError(f"{where} has more cells than the header: with decimal commas, separate by semicolons")
        time, *head = (_number(cells, lower_case.index(name), name, where) for name in ("time", *HEAD))
        if times and time < times[-1]:
            raise ValueError(f"{where}: the time goes back; sort the rows")
        times.append(time)
        faces.append(Face({name: _number(cells, i, name, where) for name, i in shapes.items()}, tuple(head)))
        texts = dict(zip(lower_case, cells, strict=False))
        before, spoken = spoken, texts.get("line", "").strip()
        # Of two lines in a row with one name, only the second one's text tells where it starts.
        if spoken and (spoken != before or texts.get("say") and time - line_starts[-1][0] > SAME_START):
            line_starts.append((time, spoken))
    if not faces:
        raise ValueError(f"{path.name} has no rows")
    return Table(times, faces, line_starts)


def _header(path: Path, lines: list[str]) -> tuple[int, str, list[str]]:
    for number, line in enumerate(lines[:100], 1):
        for separator in ",;\t|":
            header = [name.strip() for name in next(csv.reader([line[:65536]], delimiter=separator), [])]
            if {"time", *HEAD} <= {name.lower() for name in header}:
                return number, separator, header
    raise ValueError(f"{path.name} is no baked table: make one with facebridge bake INPUT -o FILE.csv")


def _number(cells: list[str], index: int, name: str, where: str) -> float:
    text = cells[index] if index < len(cells) else ""
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise ValueError(f"{where}: {name} is {text[:40]!r}, which is not a number")
    return value
