"""Prints examples/data/walker.gltf: a stick figure with four animations, and no mesh."""

import base64
import json
import math
import struct
from collections.abc import Callable

Pose = dict[str, tuple[float, ...]]

# Each joint's parent, and its place within that.
JOINTS = {"hips": (None, (0, 1, 0)), "chest": ("hips", (0, 0.3, 0)), "neck": ("chest", (0, 0.25, 0)),
          "head": ("neck", (0, 0.15, 0)), "nose": ("head", (0, 0, 0.16))}
for side, x in ("left", 1), ("right", -1):
    JOINTS |= {f"{side} thigh": ("hips", (0.1 * x, 0, 0)), f"{side} shin": (f"{side} thigh", (0, -0.48, 0)),
               f"{side} foot": (f"{side} shin", (0, -0.48, 0)), f"{side} toe": (f"{side} foot", (0, 0, 0.15)),
               f"{side} arm": ("chest", (0.2 * x, 0.2, 0)), f"{side} elbow": (f"{side} arm", (0, -0.3, 0)),
               f"{side} hand": (f"{side} elbow", (0, -0.27, 0))}


def pitch(angle: float) -> tuple[float, ...]:
    return math.sin(angle / 2), 0, 0, math.cos(angle / 2)


def yaw(angle: float) -> tuple[float, ...]:
    return 0, math.sin(angle / 2), 0, math.cos(angle / 2)


def gait(swing: float, lean: float, bend: float) -> Callable[[float], Pose]:
    def pose(phase: float) -> Pose:
        out = {"hips/translation": (0, 0.98 + 0.05 * swing * math.cos(2 * phase), 0),
               "chest/rotation": pitch(lean), "head/rotation": pitch(-lean)}
        for name, own in ("left", phase), ("right", phase + math.pi):
            out[f"{name} thigh/rotation"] = pitch(-swing * math.sin(own))
            out[f"{name} shin/rotation"] = pitch(0.9 * swing * (1 + math.cos(own + 0.6)))
            out[f"{name} arm/rotation"] = pitch(swing * math.sin(own))
            out[f"{name} elbow/rotation"] = pitch(-bend)
        return out

    return pose


def look(phase: float) -> Pose:
    return {"neck/rotation": yaw(0.5 * math.sin(phase)), "head/rotation": yaw(0.9 * math.sin(phase))}


def main() -> None:
    names = list(JOINTS)
    nodes = [{"name": name, "translation": place} for name, (_, place) in JOINTS.items()]
    for index, (parent, _) in enumerate(JOINTS.values()):
        if parent:
            nodes[names.index(parent)].setdefault("children", []).append(index)
    data = bytearray()
    accessors: list[dict] = []

    def add(rows: list[tuple[float, ...]], **more: list[float]) -> int:
        kind = {1: "SCALAR", 3: "VEC3", 4: "VEC4"}[len(rows[0])]
        accessors.append({"bufferView": 0, "byteOffset": len(data), "componentType": 5126, "count": len(rows), "type": kind} | more)
        data.extend(b"".join(struct.pack(f"<{len(row)}f", *row) for row in rows))
        return len(accessors) - 1

    animations = []
    for name, seconds, pose in (("Idle", 3, gait(0.03, 0, 0.15)), ("Walk", 1, gait(0.5, 0.05, 0.3)),
                                ("Run", 0.6, gait(0.9, 0.3, 1.4)), ("Look", 2, look)):
        times = add([(seconds * key / 16,) for key in range(17)], min=[0], max=[seconds])
        poses = [pose(math.tau * key / 16) for key in range(17)]
        targets = [value.split("/") for value in poses[0]]
        animations.append({
            "name": name,
            "samplers": [{"input": times, "output": add([one[value] for one in poses])} for value in poses[0]],
            "channels": [{"sampler": i, "target": {"node": names.index(node), "path": path}} for i, (node, path) in enumerate(targets)]})
    uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    print(json.dumps({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": nodes, "animations": animations,
                      "accessors": accessors, "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
                      "buffers": [{"byteLength": len(data), "uri": uri}]}))


main()
