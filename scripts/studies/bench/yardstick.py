"""Run by Blender: the benchmark's peer, a forest of instanced conifers on rolling hills, drawn twice.

Its arguments are the engine, the samples, the width, the height, the number of trees and the PNG to write.
"""

import sys
import time
from typing import Any

import bpy
import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float_]
LAND_METRES = 2800
LAND_CELLS = 200
TREE_METRES = 24
TUFTS = 4000


def land_at(east: Any, north: Any) -> Points:
    height = 70 * np.sin(east / 310) * np.cos(north / 420) + 25 * np.sin((east + 2 * north) / 190)
    return np.stack([east, north, height], axis=-1)


def add_mesh(name: str, points: Points, faces: list[list[int]], colour: tuple[float, float, float]) -> Any:
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(points.reshape(-1, 3).tolist(), [], faces)
    mesh.materials.append(bpy.data.materials.new(name))
    mesh.materials[0].diffuse_color = (*colour, 1)
    mesh.materials[0].roughness = 1
    return add_object(name, mesh)


def add_object(name: str, data: Any) -> Any:
    item = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(item)
    return item


def add_land() -> None:
    lines = np.linspace(-LAND_METRES / 2, LAND_METRES / 2, LAND_CELLS + 1)
    row = LAND_CELLS + 1
    corners = np.arange(row * row).reshape(row, row)[:-1, :-1].reshape(-1, 1) + [0, 1, row + 1, row]
    add_mesh("land", land_at(*np.meshgrid(lines, lines)), corners.tolist(), (0.09, 0.11, 0.04))


def add_forest(trees: int) -> None:
    """A tree is a cone of small triangles, and Blender puts a copy on each vertex of the forest."""
    random = np.random.default_rng(0)
    below_top = 0.85 * TREE_METRES * np.sqrt(random.random(TUFTS))
    around = 0.2 * below_top * np.sqrt(random.random(TUFTS)) * np.exp(2j * np.pi * random.random(TUFTS))
    centres = np.stack([around.real, around.imag, TREE_METRES - below_top], axis=-1)
    corners = centres[:, None] + random.normal(0, 0.2, (TUFTS, 3, 3))
    tree = add_mesh("tree", corners, np.arange(3 * TUFTS).reshape(-1, 3).tolist(), (0.04, 0.08, 0.025))
    east, north = random.uniform(-LAND_METRES / 2, LAND_METRES / 2, (2, trees))
    tree.parent = add_mesh("forest", land_at(east, north), [], (0, 0, 0))
    tree.parent.instance_type = "VERTS"


def add_camera_and_light() -> None:
    scene = bpy.context.scene
    scene.camera = add_object("camera", bpy.data.cameras.new("camera"))
    scene.camera.location = land_at(0.0, -0.45 * LAND_METRES) + [0, 0, 170]
    scene.camera.rotation_euler = np.radians([74, 0, 0])
    scene.camera.data.angle, scene.camera.data.clip_end = np.radians(62), 2 * LAND_METRES
    sun = add_object("sun", bpy.data.lights.new("sun", "SUN"))
    sun.data.energy, sun.rotation_euler = 4, np.radians([55, 0, -60])
    scene.world = bpy.data.worlds.new("sky")
    scene.world.color = (0.3, 0.45, 0.75)


def main(engine: str, samples: str, width: str, height: str, trees: str, output: str) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    add_land()
    add_forest(int(trees))
    add_camera_and_light()
    scene = bpy.context.scene
    scene.render.engine, scene.render.filepath, scene.render.use_persistent_data = engine, output, True
    scene.render.resolution_x, scene.render.resolution_y = int(width), int(height)
    scene.cycles.samples, scene.cycles.use_denoising = int(samples), False
    for label in ("first", "warm"):
        start = time.perf_counter()
        bpy.ops.render.render(write_still=True)
        print(f"{label} frame {time.perf_counter() - start:.2f} s")


main(*sys.argv[sys.argv.index("--") + 1:])
