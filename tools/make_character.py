"""Writes a small glTF character for the tutorial: a head, two thin ears, a camera and a sun."""

import base64
import json
import math
import struct
import sys
from pathlib import Path
from typing import Any

ROWS, COLUMNS = 24, 48

# Ellipsoids by their centres and radii, in metres. Each has a quarter of the UV square.
PARTS = [
    ((0, 0, 0), (0.020, 0.025, 0.021)),
    ((0, -0.003, 0.020), (0.004, 0.006, 0.007)),
    ((-0.023, 0.012, 0), (0.010, 0.013, 0.0015)),
    ((0.023, 0.012, 0), (0.010, 0.013, 0.0015)),
]


def mesh() -> tuple[list[float], list[float], list[float], list[int]]:
    positions: list[float] = []
    normals: list[float] = []
    uvs: list[float] = []
    indices: list[int] = []
    for part, (centre, radii) in enumerate(PARTS):
        for row in range(ROWS + 1):
            for column in range(COLUMNS + 1):
                ring = math.sin(math.pi * row / ROWS) if 0 < row < ROWS else 0
                turn = math.tau * (column % COLUMNS) / COLUMNS
                unit = ring * math.sin(turn), math.cos(math.pi * row / ROWS), ring * math.cos(turn)
                normal = [x / r for x, r in zip(unit, radii, strict=True)]
                here = len(uvs) // 2
                below = here + COLUMNS + 1
                positions += [c + x * r for c, x, r in zip(centre, unit, radii, strict=True)]
                normals += [x / math.hypot(*normal) for x in normal]
                uvs += [(part % 2 + column / COLUMNS) / 2, (part // 2 + row / ROWS) / 2]
                if column < COLUMNS and row < ROWS - 1:
                    indices += [here, below, below + 1]
                if column < COLUMNS and 0 < row < ROWS:
                    indices += [here, below + 1, here + 1]
    return positions, normals, uvs, indices


def character() -> dict[str, Any]:
    arrays: tuple[list[Any], ...] = mesh()
    data = b""
    views: list[dict[str, int]] = []
    accessors: list[dict[str, Any]] = []
    for numbers, code, width in zip(arrays, "fffI", (3, 3, 2, 1), strict=True):
        accessors.append(
            {
                "bufferView": len(views),
                "componentType": 5126 if code == "f" else 5125,
                "type": f"VEC{width}" if width > 1 else "SCALAR",
                "count": len(numbers) // width,
            }
        )
        views.append({"buffer": 0, "byteOffset": len(data), "byteLength": 4 * len(numbers)})
        data += struct.pack(f"<{len(numbers)}{code}", *numbers)
    accessors[0]["min"] = [min(arrays[0][axis::3]) for axis in range(3)]
    accessors[0]["max"] = [max(arrays[0][axis::3]) for axis in range(3)]

    attributes = {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2}
    surface = {"baseColorFactor": [0.7, 0.42, 0.32, 1], "metallicFactor": 0, "roughnessFactor": 0.5}
    sun = {"KHR_lights_punctual": {"light": 0}}
    uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    return {
        "asset": {"version": "2.0"},
        "extensionsUsed": ["KHR_lights_punctual"],
        "extensions": {
            "KHR_lights_punctual": {"lights": [{"type": "directional", "intensity": 4}]}
        },
        "scenes": [{"nodes": [0, 1, 2]}],
        "nodes": [
            {"name": "Head", "mesh": 0},
            {"name": "Camera", "camera": 0, "translation": [0, 0, 0.18]},
            {"name": "Sun", "rotation": [-0.2, 0.5, 0.12, 0.834], "extensions": sun},
        ],
        "cameras": [{"type": "perspective", "perspective": {"yfov": 0.4, "znear": 0.01}}],
        "materials": [{"name": "Skin", "pbrMetallicRoughness": surface}],
        "meshes": [{"primitives": [{"attributes": attributes, "indices": 3, "material": 0}]}],
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": len(data), "uri": uri}],
    }


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: make_character.py OUT.gltf")
    Path(sys.argv[1]).write_text(json.dumps(character()))
