"""Reads a .glb, lets its vertex data be changed, and writes it again."""

import json
import struct
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
FLOAT, BYTE, SHORT, INT = 5126, 5121, 5123, 5125
TYPES = {FLOAT: "<f4", BYTE: "u1", SHORT: "<u2", INT: "<u4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}


class Model:
    """Each accessor must have its views to itself."""

    def __init__(self, path: Path) -> None:
        data = path.read_bytes()
        (length,) = struct.unpack_from("<I", data, 12)
        self.json: dict[str, Any] = json.loads(data[20 : 20 + length])
        body = data[28 + length :]
        self.views = [body[view.get("byteOffset", 0) :][: view["byteLength"]] for view in self.json["bufferViews"]]

    def named(self, kind: str, name: str) -> dict[str, Any]:
        entries: list[dict[str, Any]] = self.json[kind]
        return next(entry for entry in entries if entry["name"] == name)

    def read(self, index: int) -> Array:
        accessor = self.json["accessors"][index]
        width, sparse = WIDTHS[accessor["type"]], accessor.get("sparse")

        def values(part: dict[str, Any]) -> Array:
            kind = TYPES[part.get("componentType", FLOAT)]
            return np.frombuffer(self.views[part["bufferView"]], kind)

        if not sparse:
            return values(accessor).reshape(-1, width).astype(float)
        dense = np.zeros((accessor["count"], width))
        dense[values(sparse["indices"])] = values(sparse["values"]).reshape(-1, width)
        return dense

    def write(self, index: int, values: Array) -> None:
        accessor = self.json["accessors"][index]
        kind = accessor["componentType"]
        stored = (values if kind == FLOAT else np.round(values)).astype(TYPES[kind])
        accessor["count"] = len(stored)
        if sparse := accessor.get("sparse"):
            stored[np.abs(stored).max(axis=1) < 2e-5] = 0
            moved = np.flatnonzero(stored.any(axis=1))
            sparse["count"] = len(moved)
            self.views[sparse["indices"]["bufferView"]] = moved.astype(TYPES[SHORT]).tobytes()
            self.views[sparse["values"]["bufferView"]] = stored[moved].tobytes()
        else:
            self.views[accessor["bufferView"]] = stored.tobytes()
        if "min" in accessor:
            accessor["min"], accessor["max"] = stored.min(axis=0).tolist(), stored.max(axis=0).tolist()

    def add_accessor(self, **properties: object) -> int:
        """Returns the index of a new accessor, which is still to be written."""
        self.views.append(b"")
        self.json["bufferViews"].append({"buffer": 0})
        self.json["accessors"].append({"bufferView": len(self.views) - 1, **properties})
        return len(self.json["accessors"]) - 1

    def save(self, path: Path) -> None:
        body = b""
        for view, data in zip(self.json["bufferViews"], self.views, strict=True):
            view["byteOffset"], view["byteLength"] = len(body), len(data)
            body += data + bytes(-len(data) % 4)
        self.json["buffers"][0]["byteLength"] = len(body)
        text = json.dumps(self.json, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(body), b"BIN") + body
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)
