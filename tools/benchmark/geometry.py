"""Reads a scene's transforms and meshes, once for all the peers."""

import math
from pathlib import Path

import numpy as np
import trimesh

from node import Node
from scene import Array, Mesh


def aim(node: Node, position: Array, forward: Array, up: Array) -> Array:
    """The matrix that puts the origin at `position`, +Z along `forward`, and +Y towards `up`."""
    across = np.cross(up, forward)
    if np.linalg.norm(across) <= 1e-6 * np.linalg.norm(forward):
        node.fail('points nowhere, or along "up"; give a direction across that')
    axes = np.column_stack([across, np.cross(forward, across), forward])
    matrix = shift(position)
    matrix[:3, :3] = axes / np.linalg.norm(axes, axis=0)
    return matrix


def shift(offset: Array) -> Array:
    matrix = np.eye(4)
    matrix[:3, 3] = offset
    return matrix


def read_transform(steps: Node) -> Array:
    to_world = np.eye(4)
    for step in steps.items():
        if "rotate" in step:
            step.allow("rotate axis")
            angle, axis = math.radians(step["rotate"].number()), step["axis"].direction()
            matrix = trimesh.transformations.rotation_matrix(angle, axis)
        elif "scale" in step:
            step.allow("scale")
            matrix = np.diag([*step["scale"].numbers(), 1])
        else:
            step.allow("translate")
            matrix = shift(step["translate"].numbers())
        to_world = matrix @ to_world
    return to_world


def placed(mesh: Mesh, to_world: Array) -> Mesh:
    mirrored = np.linalg.det(to_world) < 0
    positions = mesh.positions @ to_world[:3, :3].T + to_world[:3, 3]
    return Mesh(positions, mesh.triangles[:, ::-1] if mirrored else mesh.triangles)


def rectangle(size: Array) -> Mesh:
    """In the XY plane, facing +Z."""
    corners = np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]])
    return Mesh(corners * np.append(size / 2, 0), np.array([[0, 1, 2], [0, 2, 3]]))


def read_mesh(file: Node, *, is_body: bool) -> Mesh:
    if Path(file.text()).suffix.lower() not in (".obj", ".ply"):
        file.refuse("an OBJ or PLY file")
    try:
        mesh = trimesh.load_mesh(file.text(), skip_materials=True)
    except (ValueError, IndexError, KeyError) as error:
        file.fail(f"cannot read {file.text()}: {error}")
    if len(mesh.faces) == 0:
        file.fail(f"{file.text()} has no faces")
    mesh.merge_vertices(merge_tex=True, merge_norm=True)
    # pellucid would repair it, and so render other triangles than the peers.
    if is_body and not mesh.is_volume:
        file.fail(f"{file.text()} is open or wound inward; the peers need a closed, outward mesh")
    return Mesh(np.array(mesh.vertices), np.array(mesh.faces))
