"""A GLB, read back and held against the table of plants, the camera and the sun."""

import csv
import json
import math
import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray
from osgeo import gdal

from tests.end_to_end.harness import SOUTH, WEST, WorkspaceCase, rgba

BOX = f"{WEST + 570},{SOUTH + 590},{WEST + 610},{SOUTH + 615}"
Vectors = NDArray[np.float64]


class Glb:
    def __init__(self, data: bytes) -> None:
        magic, version, length, json_length = struct.unpack_from("<4sIII", data)
        assert (magic, version, length) == (b"glTF", 2, len(data))
        self.json = json.loads(data[20:][:json_length])
        self.buffer = data[28:][json_length:]

    def node(self, name: str) -> Any:
        return next(node for node in self.json["nodes"] if node["name"] == name)

    def children(self, name: str) -> list[Any]:
        return [self.json["nodes"][index] for index in self.node(name).get("children", [])]

    def primitives(self, node: Any) -> Any:
        return self.json["meshes"][node["mesh"]]["primitives"]

    def albedo(self, node: Any) -> Vectors:
        """The linear colours of its first material's texture."""
        material = self.json["materials"][self.primitives(node)[0]["material"]]
        texture = self.json["textures"][material["pbrMetallicRoughness"]["baseColorTexture"]["index"]]
        view = self.json["bufferViews"][self.json["images"][texture["source"]]["bufferView"]]
        levels = rgba(self.buffer[view.get("byteOffset", 0):][:view["byteLength"]])[..., :3] / 255
        return np.array(((levels + 0.055) / 1.055) ** 2.4)

    def positions(self, node: Any) -> Vectors:
        parts = []
        for primitive in self.primitives(node):
            accessor = self.json["accessors"][primitive["attributes"]["POSITION"]]
            offset = self.json["bufferViews"][accessor["bufferView"]].get("byteOffset", 0)
            parts.append(np.frombuffer(self.buffer, "<f4", 3 * accessor["count"], offset))
        return np.array(np.concatenate(parts).reshape(-1, 3), np.float64)


def turned(node: Any, vector: list[float]) -> Vectors:
    axis, w = np.array(node["rotation"][:3]), node["rotation"][3]
    return np.array(vector + 2 * np.cross(axis, np.cross(axis, vector) + w * np.array(vector)))


def bearing_and_elevation(direction: Vectors) -> tuple[float, float]:
    east, up, south = direction
    return math.degrees(math.atan2(east, -south)) % 360, math.degrees(math.asin(up))


class GlbExport(WorkspaceCase):
    glb: Glb

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        scene = json.loads(cls.workspace.read("hill.json"))
        view = {"eye": [WEST + 605, SOUTH + 600], "heading": 250, "pitch": 10, "fov": 30, "sun": [100, 35]}
        cls.workspace.write_scene("edge.json", **scene | {"views": {"aerial": view}})
        cls.succeed(f"export edge.json --bbox {BOX} -o edge.glb")
        cls.glb = Glb(cls.workspace.read("edge.glb"))

    def table(self, flags: str = "") -> list[dict[str, str]]:
        self.succeed(f"export edge.json --bbox {BOX} {flags} -o table.csv")
        return list(csv.DictReader(self.workspace.read("table.csv").decode().splitlines()))

    def test_a_species_is_one_plant_of_the_height_that_is_asked_for(self) -> None:
        self.succeed("export birch --form forest --plant-height 17 --seed 4 -o birch.glb")
        glb = Glb(self.workspace.read("birch.glb"))
        [plant] = glb.children("birch")
        self.assertAlmostEqual(glb.positions(plant)[:, 1].max() * plant["scale"][1], 17, delta=0.3)
        self.assertEqual(plant.get("translation", [0, 0, 0]), [0, 0, 0])
        self.assert_refused("export birch -o birch.csv", ".glb")
        self.assert_refused("export edge.json --form open -o x.glb", "form", "portrait")

    def test_its_trees_are_the_tables_and_stand_on_its_ground(self) -> None:
        rows = {row["id"]: row for row in self.table()}
        trees = self.glb.children("trees")
        self.assertEqual({tree["name"] for tree in trees}, rows.keys())
        self.assertLess(len({tree["mesh"] for tree in trees}), len(trees))
        ground = self.glb.positions(self.glb.node("ground"))
        origin_z = self.glb.node("edge")["extras"]["origin_z"]
        for tree in trees:
            row = rows[tree["name"]]
            x, up, south = tree["translation"]
            # Grid north is under two degrees from true north here.
            self.assertAlmostEqual(x, float(row["x"]) - WEST - 590, delta=0.7)
            self.assertAlmostEqual(-south, float(row["y"]) - SOUTH - 602.5, delta=0.7)
            self.assertAlmostEqual(up + origin_z, float(row["z"]), places=2)
            nearest = np.hypot(*(ground[:, ::2] - [x, south]).T).argmin()
            self.assertAlmostEqual(ground[nearest, 1], up, delta=0.15)
            height = self.glb.positions(tree)[:, 1].max() * tree["scale"][1]
            self.assertAlmostEqual(height / float(row["height_m"]), 1, delta=0.05)

    def test_felled_ground_has_the_colour_that_a_picture_gives_it(self) -> None:
        forest = {"cover": {"fraction": 0.8}, "undergrowth": 0}
        self.workspace.write_scene("wood.json", grass=[], forest=forest)
        square = [[-300, -300], [300, -300], [300, 300], [-300, 300], [-300, -300]]
        felling = [{"op": "clear", "geometry": {"type": "Polygon", "coordinates": [square]}}]
        (self.workspace.folder / "felling.json").write_text(json.dumps(felling))
        self.succeed("export wood.json --edits felling.json --bbox=-40,-40,40,40 -o felled.glb")
        above = ("render wood.json --edits felling.json --target 0,0 --pitch -90 --projection orthographic "
                 "--span 80 --width 64 --height 64 --sun 0,60 --visibility 1000")
        self.succeed(f"{above} --layer radiance -o felled.tif")
        self.succeed(f"{above} -o felled.json")
        radiance = gdal.Open(str(self.workspace.folder / "felled.tif")).ReadAsArray().mean(axis=(1, 2))
        sun = np.array(json.loads(self.workspace.read("felled.json"))["sun"]["irradiance"])
        glb = Glb(self.workspace.read("felled.glb"))
        # Only red is compared, since the sky adds little to it.
        self.assertAlmostEqual(glb.albedo(glb.node("ground"))[..., 0].mean(),
                               np.pi * radiance[0] / (sun[0] * math.sin(math.radians(60))), delta=0.015)

    def test_it_has_three_cut_out_quads_for_each_clump(self) -> None:
        layers = self.glb.children("clumps")
        self.assertGreater(len(layers), 1)
        vertices = sum(len(self.glb.positions(layer)) for layer in layers)
        self.assertEqual(vertices, 12 * len(self.table("--plants grass")))
        for primitive in self.glb.primitives(layers[0]):
            self.assertEqual(self.glb.json["materials"][primitive["material"]]["alphaMode"], "MASK")

    def test_its_sun_and_camera_are_the_views(self) -> None:
        to_sun = turned(self.glb.node("sun"), [0, 0, 1])
        np.testing.assert_allclose(bearing_and_elevation(to_sun), (100, 35), atol=0.01)
        camera = self.glb.node("camera")
        np.testing.assert_allclose(bearing_and_elevation(turned(camera, [0, 0, -1])), (250, 10), atol=0.01)
        self.assertGreater(turned(camera, [0, 1, 0])[1], 0.98)
        self.assertAlmostEqual(self.glb.json["cameras"][0]["perspective"]["yfov"], math.radians(30))

    def test_too_much_or_nothing_is_refused(self) -> None:
        self.workspace.write_scene("vast.json", forest={"cover": {"fraction": 0.8}, "species": ["pine"]})
        self.assert_refused("export vast.json -o bad.glb", "limit of 100000", "smaller box")
        self.assert_refused("export vast.json --bbox 5000,0,5100,100 -o bad.glb", "misses the scene")
        # The manual of 0.1.0 promises 28 ha, so a new layer of grass must not bring the limit below that.
        self.assert_refused("export vast.json --plants grass -o bad.csv", "grass is 30.6 ha", "smaller box")
        self.assert_refused("export vast.json --plants grass -o bad.glb", "--plants")
