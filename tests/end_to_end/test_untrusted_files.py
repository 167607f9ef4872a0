"""Nothing in an upload makes the server read another file or reach a network, or passes its limits."""

import ctypes
import io
import json
import os
import select
import socket
import sqlite3
import stat
import zipfile
from contextlib import closing

import numpy as np
from osgeo import gdal, osr
from PIL import Image

from tests.end_to_end.forms import PANEL, UploadCase, plot, points, zipped
from tests.end_to_end.harness import CRS

TREES = ("trees", "plot.csv", plot())
IN_OPEN = 0x20


class OpenWatch:
    """Tells whether any process has opened a file of a folder."""

    def __init__(self, folder):
        libc = ctypes.CDLL(None)
        self.events = libc.inotify_init1(os.O_NONBLOCK)
        assert libc.inotify_add_watch(self.events, bytes(folder), IN_OPEN) >= 0

    def has_seen_one(self):
        return bool(select.select([self.events], [], [], 0)[0] and os.read(self.events, 1 << 16))


def vrt(source):
    return f"""<VRTDataset rasterXSize="40" rasterYSize="40"><VRTRasterBand dataType="Float32" band="1">
        <SimpleSource><SourceFilename>{source}</SourceFilename></SimpleSource>
        </VRTRasterBand></VRTDataset>""".encode()


class WaysOut(UploadCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.server = cls.start("--max-upload 2000000 --max-upload-megapixels 10")
        cls.listener = cls.enterClassContext(socket.create_server(("127.0.0.1", 0)))
        cls.url = f"http://127.0.0.1:{cls.listener.getsockname()[1]}/a.tif"
        cls.private = cls.workspace.folder / "private"
        cls.private.mkdir()
        Image.new("RGB", (8, 8), "red").save(cls.private / "a.png")
        for name, content in {
            "a.asc": cls.workspace.read("dem.asc"),
            "a.csv": plot(),
            "a.obj": PANEL,
            "a.bin": bytes(36),
            "a.mtl": b"newmtl m\n",
            "a.json": b'{"version": 1, "extends": "oak"}',
        }.items():
            (cls.private / name).write_bytes(content)
        cls.watch = OpenWatch(cls.private)
        cls.addClassCleanup(os.close, cls.watch.events)

    def assert_contained(self):
        self.assertFalse(self.watch.has_seen_one(), "a file outside the upload was opened")
        self.assertEqual(select.select([self.listener], [], [], 0)[0], [], "a connection was made")
        self.assertEqual(self.files_in(self.temporary), [])

    def assert_barred(self, part, cause, *parts):
        with self.subTest(cause=cause, sent=str(parts)[:200]):
            answer = self.draw(*parts)
            self.assert_contained()
            self.assert_problem(answer, 400, cause, part)

    def outside(self, name):
        return [str(self.private / name), f"../../../private/{name}", f"..\\..\\..\\private\\{name}"]

    def tiff(self, cells=40, **metadata):
        path = self.write_tiff(
            "made.tif", np.full((cells, cells), 900, np.int16), options=("COMPRESS=DEFLATE",)
        )
        dataset = gdal.Open(path, gdal.GA_Update)
        for domain, items in metadata.items():
            dataset.SetMetadata(items, domain)
        del dataset
        return self.workspace.read("made.tif")

    def test_the_watch_and_the_listener_notice_what_they_are_there_for(self):
        (self.private / "a.csv").read_bytes()
        self.assertTrue(self.watch.has_seen_one())
        with socket.create_connection(self.listener.getsockname()):
            self.assertRaises(AssertionError, self.assert_contained)
            self.listener.accept()[0].close()

    def test_a_text_is_no_path_or_url(self):
        for text in [*self.outside("a.asc"), self.url, f"/vsicurl/{self.url}"]:
            self.assert_barred("dem", "must be a file", ("dem", text))
        self.assert_barred("species", "not built in", TREES, ("species", f"oak,{self.private}/a.json"))
        self.assert_barred(
            "legend", "not built in", ("landcover", "a.tif", self.tiff()), ("legend", self.private / "a.json")
        )
        self.assert_barred("crs", "code", TREES, ("crs", f"+init={self.private}/a.csv:1"))
        self.assert_problem(
            self.send("POST", f"/v1/render.png?dem={self.private}/a.asc", TREES), 400, "must be a file", "dem"
        )

    def test_a_name_stays_inside(self):
        for name in [*self.outside("new.csv"), "C:\\new.csv", self.url]:
            self.assert_barred("trees", "leads outside", ("trees", name, plot()))
            self.assert_barred("trees", "leads outside", ("trees", "a.zip", zipped({name: plot()})))
        link = zipfile.ZipInfo("plot.csv")
        link.create_system, link.external_attr = 3, (stat.S_IFLNK | 0o777) << 16
        self.assert_barred(
            "trees", "is a link", ("trees", "a.zip", zipped({link: str(self.private / "a.csv")}))
        )
        self.assertFalse((self.private / "new.csv").exists())

    def test_a_vrt_is_refused_under_any_name(self):
        for source in [self.private / "a.asc", f"/vsicurl/{self.url}"]:
            self.assert_barred("dem", "is not of a kind", ("dem", "a.vrt", vrt(source)))
            self.assert_barred("dem", "cannot open it", ("dem", "a.tif", vrt(source)))
        layer = f"""<OGRVRTDataSource><OGRVRTLayer name="a">
            <SrcDataSource>{self.private}/a.csv</SrcDataSource>
            </OGRVRTLayer></OGRVRTDataSource>"""
        self.assert_barred("trees", "cannot open it", ("trees", "a.gpkg", layer))

    def test_a_raster_has_no_sidecar_or_metadata_that_names_a_file(self):
        for source in [str(self.private / "a.asc"), f"/vsicurl/{self.url}"]:
            overviews = f"""<PAMDataset><Metadata domain="OVERVIEWS">
                <MDI key="OVERVIEW_FILE">{source}</MDI></Metadata></PAMDataset>"""
            files = {
                "a.tif": self.tiff(),
                "a.tif.aux.xml": overviews,
                "a.tif.ovr": vrt(source),
                "a.tif.msk": vrt(source),
            }
            answer = self.draw(("dem", "a.zip", zipped(files)), ("layer", "class"), ("species", "pine"))
            self.assertEqual(len(json.loads(answer.headers["Verdure-Report"])["warnings"]), 3)
            self.assert_contained()
            for domain, key in [
                ("OVERVIEWS", "OVERVIEW_FILE"),
                ("GEOLOCATION", "X_DATASET"),
                ("VERDURE_FILES", "A"),
            ]:
                # The tests' own GDAL would follow the name as it saved the file.
                blank = "x" * len(source)
                tiff = self.tiff(**{domain: {key: blank}}).replace(blank.encode(), source.encode())
                self.assert_barred("dem", "name another file", ("dem", "a.tif", tiff))

    def test_a_crs_names_no_file_or_url(self):
        self.assert_barred(
            "body",
            "names a URL",
            ("trees", "a.geojson", points({"type": "link", "properties": {"href": self.url}})),
        )
        for text in [
            f"+init={self.private}/a.csv:1",
            f"+proj=tinshift +file={self.private}/a.json +type=crs",
            f"+proj=defmodel +model = {self.private}/a.json +type=crs",
            f"+proj=utm +zone=12 +ellps=GRS80 +nadgrids=@{self.private}/a.bin",
        ]:
            named = points({"type": "name", "properties": {"name": text}})
            self.assert_barred(
                "trees",
                "CRS names another file",
                ("trees", "a.geojson", b" " * 5000 + named.replace(b"i", b"\\u0069")),
            )
            reference = osr.SpatialReference()
            reference.SetFromUserInput(CRS)
            wkt = reference.ExportToWkt().replace('AUTHORITY["EPSG","32612"]', f'EXTENSION["PROJ4","{text}"]')
            self.assert_barred(
                "dem",
                "CRS names another file",
                ("dem", "a.asc", self.workspace.read("dem.asc")),
                ("dem", "a.prj", wkt),
            )

    def test_a_database_holds_only_its_own_rows(self):
        for module in ["VirtualOGR", "VirtualText"]:
            path = self.workspace.folder / f"{module}.db"
            with closing(sqlite3.connect(path)) as database:
                database.executescript(
                    f"""create table plain(a); pragma writable_schema = on;
                    insert into sqlite_master values ('table', 'trees', 'trees', 0,
                        'CREATE VIRTUAL TABLE trees USING {module}(''{self.private}/a.csv'', UTF-8)')"""
                )
            self.assert_barred("trees", "no plain table", ("trees", "a.db", path.read_bytes()))

    def test_ordinary_files_pass_those_guards(self):
        noted = points({"type": "name", "properties": {"name": CRS}}).replace(
            b'"height"', b'"note": "init = JB", "height"'
        )
        files = {
            "noted.geojson": noted,
            "old.geojson": points({"type": "name", "properties": {"name": "+init=epsg:32612"}}),
        }
        for name, options in [
            ("a.gpkg", ""),
            ("b.gpkg", "-t_srs EPSG:3857"),
            ("a.fgb", "-t_srs EPSG:3857"),
            ("a.sqlite", "-dsco SPATIALITE=YES"),
        ]:
            gdal.VectorTranslate(str(self.workspace.folder / name), noted.decode(), options=options)
            files[name + ".zip"] = zipped({name: self.workspace.read(name)})
        for name, content in files.items():
            answer = self.put(name.replace(".", "-"), ("trees", name, content))
            self.assertEqual(answer.status, 201, answer.body)

    def test_a_model_finds_only_what_came_with_it(self):
        def gltf(buffer):
            return json.dumps(
                {
                    "asset": {"version": "2.0"},
                    "scenes": [{"nodes": [0]}],
                    "nodes": [{"mesh": 0}],
                    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
                    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
                    "bufferViews": [{"buffer": 0, "byteLength": 36}],
                    "buffers": [{"uri": buffer, "byteLength": 36}],
                }
            )

        def textured(picture, **more):
            files = {"a.obj": b"mtllib b.mtl\n" + PANEL, "b.mtl": f"newmtl m\nmap_Kd {picture}\n"}
            return "model", "a.zip", zipped(files | more)

        for buffer, library, picture in zip(
            *([*self.outside(f"a.{kind}"), self.url] for kind in ["bin", "mtl", "png"])
        ):
            self.assert_barred("model", "missing", ("model", "a.gltf", gltf(buffer)))
            self.assert_barred("model", "missing", ("model", "b.obj", f"mtllib {library}\n".encode() + PANEL))
            self.assert_barred("model", "missing", textured(picture))
        # Exporters write the artist's own path, and the file of that name in the zip is then the one to use.
        green = io.BytesIO()
        Image.new("RGB", (8, 8), "green").save(green, "png")
        self.assertEqual(
            self.draw(textured(self.private / "a.png", **{"a.png": green.getvalue()})).status, 200
        )
        self.assert_contained()

    def test_no_file_of_ours_leads_outside(self):
        species = json.dumps({"version": 1, "model": str(self.private / "a.obj")})
        self.assert_barred("model", "no part of the upload", ("model", "mine.json", species))
        wood = {"code": 900, "name": "a", "trees": 0.5, "species": [str(self.private / "a.json")]}
        legend = json.dumps({"version": 1, "classes": [wood]})
        answer = self.draw(("landcover", "a.tif", self.tiff()), ("legend", "mine.json", legend))
        self.assertIn("no part of the upload", answer.json()["detail"])
        self.assert_contained()

    def test_sizes_are_limited_before_the_work(self):
        self.assert_barred(
            "trees",
            "larger than this server's limit",
            ("trees", "a.zip", zipped({"a.csv": bytes(8_000_001)})),
        )
        self.assert_barred(
            "trees",
            "2000 entries",
            ("trees", "a.zip", zipped({f"{number}.pdf": "" for number in range(2001)})),
        )
        self.assert_barred("dem", "16 megapixels, and the limit is 10", ("dem", "a.tif", self.tiff(4000)))
        self.assert_barred(
            "model", "triangles", ("model", "a.zip", zipped({"a.obj": PANEL + b"f 1 2 3\n" * 500_000}))
        )


class Limits(UploadCase):
    def test_time_and_the_store_are_limited(self):
        self.server = self.start("--max-store 2000")
        large = ("trees", "plot.csv", plot(count=50))
        self.assertEqual([self.put("first", large).status for _ in range(2)], [201, 200])
        self.assert_problem(self.put("second", large), 507, "limit of 2000 bytes")
        packed = ("trees", "a.zip", zipped({"plot.csv": plot() + b"\n" * 2000}))
        self.assert_problem(self.put("second", packed), 400, "room in its store", "trees")
        self.assertEqual(len(list(self.store.iterdir())), 2)

        self.server = self.start("--render-timeout 0.001")
        self.assert_problem(self.put("late", TREES), 503, "time allowed")
        self.assertEqual(len(list(self.store.iterdir())), 2)

    def test_a_server_takes_files_only_with_a_token_and_keeps_them_only_with_a_store(self):
        self.workspace.environment.pop("VERDURE_TOKEN", None)
        self.server = self.serve("hill.json")
        self.assert_problem(self.draw(TREES), 403, "VERDURE_TOKEN")
        self.server = self.serve("hill.json --token a-token")
        self.assert_problem(self.put("plot", TREES), 403, "--store")
        self.assertEqual(
            self.server.ask("/v1/scenes").json()["uploads"],
            {"render": True, "store": False, "max_bytes": 2**28},
        )
