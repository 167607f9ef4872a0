"""Panoramas and fisheyes, over HTTP and from the command line."""

import io
import json
import zipfile
from xml.etree import ElementTree

import numpy as np
from PIL import Image

from scripts.lib.server import Server
from tests.end_to_end.harness import WorkspaceCase, rgba

HILL = "/v1/scenes/hill"
IN_THE_OPEN = "eye=326000,5103600&quality=draft&metering=fixed"
XMP_HEADER = b"http://ns.adobe.com/xap/1.0/\0"
GPANO = "{http://ns.google.com/photos/1.0/panorama/}"


def photo_sphere(jpeg: bytes) -> dict[str, str | None]:
    segments = [data for name, data in Image.open(io.BytesIO(jpeg)).applist if name == "APP1"]
    packets = [ElementTree.fromstring(data.removeprefix(XMP_HEADER)) for data in segments]
    elements = [element for packet in packets for element in packet.iter()]
    return {each.tag.removeprefix(GPANO): each.text for each in elements if each.tag.startswith(GPANO)}


class Panoramas(WorkspaceCase):
    server: Server

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.server = cls.serve("hill.json")

    def test_only_an_equirectangular_jpeg_is_a_photo_sphere(self) -> None:
        route = f"{HILL}/render.jpg?{IN_THE_OPEN}&width=64&heading=250&projection="
        tags = photo_sphere(self.server.ask(route + "equirectangular").body)
        self.assertEqual(tags["ProjectionType"], "equirectangular")
        self.assertEqual((tags["FullPanoWidthPixels"], tags["CroppedAreaImageHeightPixels"]), ("64", "32"))
        self.assertEqual((tags["PoseHeadingDegrees"], tags["PosePitchDegrees"]), ("250.00", "0.00"))
        self.assertEqual(photo_sphere(self.server.ask(route + "cylindrical").body), {})

    def test_an_upward_fisheye_reports_the_canopy(self) -> None:
        lens = "--projection fisheye --pitch 90 --width 96 --quality draft --metering fixed"
        self.succeed(f"render hill.json --eye 325590,5103600 {lens} --layers color -o edge.zip")
        archive = zipfile.ZipFile(io.BytesIO(self.workspace.read("edge.zip")))
        self.assertEqual(sorted(archive.namelist()), ["color.png", "instance.png", "render.json"])
        self.assertEqual(list(rgba(archive.read("color.png"))[0, 0]), [0, 0, 0, 255])
        # The woods lie to the west, which is on the right.
        trees = rgba(archive.read("instance.png"))[..., :3].any(axis=-1)
        self.assertGreater(np.sum(trees[:, 48:]), 1.5 * np.sum(trees[:, :48]))

        report = json.loads(archive.read("render.json"))
        camera = report["camera"]
        self.assertEqual((camera["projection"], camera["fov"], camera["intrinsics"]), ("fisheye", 180, None))
        self.assertAlmostEqual((camera["heading"] + 180) % 360, 180)
        route = f"{HILL}/render.json?{IN_THE_OPEN}&projection=fisheye&width=48"
        bare = self.server.ask(route + "&pitch=90").json()["canopy"]
        self.assertEqual((bare["gap_fraction"], bare["effective_lai"]), ([1] * 7, 0))
        self.assertLess(report["canopy"]["openness"], bare["openness"] - 0.2)
        self.assertGreater(report["canopy"]["effective_lai"], 0.2)
        self.assertNotIn("canopy", self.server.ask(route).json())

    def test_a_projection_is_refused_where_it_makes_no_sense(self) -> None:
        for route, words, parameter in (
            (f"{HILL}/tiles/10/195/364.png?", "tiles", "projection"),
            ("/v1/species/pine/render.png?", "portrait", "projection"),
            (f"{HILL}/render.png?span=50&", "orthographic", "span"),
            (f"{HILL}/render.png?width=8000&", "megapixels", "width"),
        ):
            self.assert_problem(self.server.ask(route + "projection=fisheye"), 400, words, parameter)
        self.assertIn(b'"equirectangular"', self.server.ask("/openapi.json").body)
