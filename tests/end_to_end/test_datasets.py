"""Cameras for training sets, and the sets in each format, whole and in shards."""

import csv
import io
import json
import math
import shutil
from pathlib import Path

import numpy as np
import yaml
from PIL import Image

from tests.end_to_end.harness import WorkspaceCase, rgba
from tests.end_to_end.test_labels import indices

JOBS = Path(__file__).parents[2] / "docker/kubernetes/jobs"
SMALL = "--width 96 --height 64 --quality draft"
WOOD = {
    "size_m": 400,
    "grass": [],
    "scenery": False,
    "defaults": {"wind_speed": 6},
    "elevation": {"noise": {"low_m": 100, "high_m": 160, "wavelength_m": 600}},
    "forest": {"cover": {"fraction": 0.6}, "species": ["pine"], "undergrowth": 0, "dead_share": 0},
}


def mask_of(segmentation):
    counts = segmentation["counts"]
    return np.repeat(np.arange(len(counts)) % 2, counts).reshape(segmentation["size"], order="F").astype(bool)


def rotation_of(w, x, y, z):
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    return np.eye(3) + 2 * w * cross + 2 * cross @ cross


class Datasets(WorkspaceCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.workspace.write_scene("forest.json", **WOOD)

    def views(self, flags, scene="forest.json"):
        self.succeed(f"views {scene} {flags} -o views.jsonl")
        return [json.loads(line) for line in self.workspace.read("views.jsonl").splitlines()]

    def draw(self, flags, scene="forest.json"):
        return self.succeed(f"render {scene} --batch views.jsonl {flags}").stderr

    def json(self, name):
        return json.loads(self.workspace.read(name))

    def rows(self, name):
        return [line.split() for line in self.workspace.read(name).decode().splitlines()]

    def files_of(self, name):
        folder = self.workspace.folder / name
        return {
            str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()
        }

    def trees_near(self, view):
        x, y, _ = view["eye"]
        self.succeed(
            f"export forest.json --seed {view['seed']} --bbox={x - 20},{y - 20},{x + 20},{y + 20} -o near.csv"
        )
        return list(csv.DictReader(io.StringIO(self.workspace.read("near.csv").decode())))

    def test_views_vary_repeat_and_keep_what_flags_fix(self):
        views = self.views("--kind drone --count 12 --seed 3")
        for key in ["seed", "time", "cloud_cover", "wind_speed", "heading", "visibility"]:
            self.assertGreater(len({view[key] for view in views}), 4, key)
        self.assertGreater(len({view["time"][5:7] for view in views}), 4)
        self.assertEqual(self.views("--kind drone --count 12 --seed 3"), views)
        self.assertNotEqual(self.views("--kind drone --count 12 --seed 4"), views)
        self.assertEqual({view["season"] for view in self.views("--count 3 --season winter")}, {"winter"})
        self.assert_refused("views forest.json --heading 5 -o x.jsonl", "chooses the cameras")
        self.assert_refused("views forest.json --kind boat -o x.jsonl", "--kind", "drone")
        self.workspace.write_scene("bare.json", size_m=100)
        self.assert_refused("views bare.json -o x.jsonl", "no tree")

    def test_no_ground_camera_touches_a_trunk_or_sees_a_plant_from_within(self):
        self.workspace.write_scene("young.json", **WOOD | {"forest": WOOD["forest"] | {"height_scale": 0.25}})
        for view in self.views("--kind ground --count 5"):
            gaps = [
                math.dist(view["eye"][:2], (float(tree["x"]), float(tree["y"]))) - float(tree["dbh_cm"]) / 200
                for tree in self.trees_near(view)
            ]
            self.assertTrue(0.5 < min(gaps) < 20, min(gaps))
        self.views("--kind ground --count 12 --wind-speed 0 --projection equirectangular", "young.json")
        self.draw("--width 64 --quality draft --layer depth -o around/", "young.json")
        nearest = [
            np.nanmin(np.asarray(Image.open(io.BytesIO(file))))
            for name, file in self.files_of("around").items()
            if name.endswith(".tif")
        ]
        self.assertEqual(len(nearest), 12)
        self.assertTrue(0.5 < min(nearest) < 1.5, nearest)

    def test_a_line_varies_the_forest(self):
        view = {
            "target": [0, 0],
            "distance": 90,
            "pitch": -90,
            "width": 160,
            "height": 160,
            "quality": "draft",
        }
        forests = [
            {},
            {"cover": 0.2},
            {"height_scale": 0.5},
            {"species": [{"name": "snag", "share": 2}, "pine"]},
        ]
        (self.workspace.folder / "views.jsonl").write_text(
            "\n".join(json.dumps(view | {"forest": each}) for each in forests)
        )
        self.draw("--format json -o varied/")
        usual, open_, low, mixed = (
            self.json(f"varied/forest-00000{line}.json")["plants"] for line in (1, 2, 3, 4)
        )
        self.assertLess(len(open_), 0.5 * len(usual))
        self.assertAlmostEqual(
            *(
                np.median([tree["height_m"] for tree in trees]) * scale
                for trees, scale in [(low, 2), (usual, 1)]
            ),
            delta=4,
        )
        self.assertEqual({tree["species"] for tree in mixed}, {"snag", "pine"})
        self.assert_refused("render hill.json --batch views.jsonl -o x/", "line 1")
        self.assertEqual(len({str(view["forest"]) for view in self.views("--count 3 --vary-forest")}), 3)

    def test_coco_and_yolo_hold_the_trees_of_the_instance_layer(self):
        self.views(f"--kind drone --count 2 {SMALL}")
        self.draw("--dataset coco,yolo --layers instance --min-pixels 20 -o found/")
        coco = self.json("found/annotations.json")
        self.assertEqual(yaml.safe_load(self.workspace.read("found/data.yaml"))["names"], {0: "pine"})
        self.assertEqual([category["name"] for category in coco["categories"]], ["pine"])
        self.assertEqual(len({each["id"] for each in coco["annotations"]}), len(coco["annotations"]))
        for image in coco["images"]:
            self.assertEqual(
                rgba(self.workspace.read(f"found/images/{image['file_name']}")).shape, (64, 96, 4)
            )
            instances = indices(self.workspace.read(f"found/instance/{image['file_name']}"))
            sizes = np.bincount(instances.flat)[1:]
            annotations = [each for each in coco["annotations"] if each["image_id"] == image["id"]]
            self.assertTrue(0 < len(annotations) == (sizes >= 20).sum() < len(sizes))
            labels = self.rows(f"found/labels/{image['file_name'].replace('.png', '.txt')}")
            for annotation, label in zip(annotations, labels, strict=True):
                mask = mask_of(annotation["segmentation"])
                np.testing.assert_array_equal(mask, instances == annotation["index"])
                low, high = np.argwhere(mask).min(0)[::-1], np.argwhere(mask).max(0)[::-1] + 1
                self.assertEqual(
                    (annotation["bbox"], annotation["area"]), ([*low, *(high - low)], mask.sum())
                )
                expected = [0, *((low + high) / 2 / [96, 64]), *((high - low) / [96, 64])]
                np.testing.assert_allclose(np.array(label, float), expected, atol=1e-6)

    def test_cameras_agree_with_each_other_and_with_the_pictures(self):
        for scene, members in [
            ("flat", WOOD),
            ("curved", WOOD | {"surface": "sphere", "location": [11, 47]}),
        ]:
            self.workspace.write_scene("wooded.json", **members)
            self.views(f"--kind orbit --count 4 {SMALL} --wind-speed 9", "wooded.json")
            # With no trees, all the pictures see the same surface.
            self.workspace.write_scene("bare.json", **members | {"forest": {"cover": {"fraction": 0}}})
            self.assertNotIn(
                "Warning", self.draw(f"--dataset colmap,nerf --layers depth -o {scene}/", "bare.json")
            )
            [[_, model, *lens]] = self.rows(f"{scene}/sparse/0/cameras.txt")
            nerf = self.json(f"{scene}/transforms.json")
            self.assertEqual(
                (model, [*map(float, lens)]),
                ("PINHOLE", [nerf[key] for key in "w h fl_x fl_y cx cy".split()]),
            )
            self.assertEqual((nerf["cx"], nerf["cy"]), (48, 32))
            points = np.array([row[1:4] for row in self.rows(f"{scene}/sparse/0/points3D.txt")], float)
            requests = []
            for image, frame in zip(
                self.rows(f"{scene}/sparse/0/images.txt")[::2], nerf["frames"], strict=True
            ):
                turn, shift = rotation_of(*map(float, image[1:5])), np.array(image[5:8], float)
                pose = np.linalg.inv(np.array(frame["transform_matrix"]) @ np.diag([1, -1, -1, 1]))
                np.testing.assert_allclose(pose[:3], np.c_[turn, shift], atol=1e-4)
                self.assert_sees_the_others_points(scene, image[9], points @ turn.T + shift, nerf["fl_x"])
                picture = Image.open(io.BytesIO(self.workspace.read(f"{scene}/{frame['file_path']}")))
                requests.append(json.loads(picture.info["Request"]))
            self.assertEqual(
                len({(each["metering"], each["exposure"], each["wind_speed"]) for each in requests}), 1
            )
            self.assertEqual((requests[0]["metering"], requests[0]["wind_speed"]), ("fixed", 0))
        self.views(f"--kind drone --count 2 {SMALL}")
        self.assertIn("no reconstruction can fit", self.draw("--dataset nerf -o mixed/"))
        self.assert_refused(
            "render forest.json --batch views.jsonl --dataset nerf --projection fisheye -o x/",
            "line 1",
            "perspective",
        )

    def assert_sees_the_others_points(self, scene, name, points, focal_length):
        depths = np.asarray(
            Image.open(self.workspace.folder / scene / "depth" / name.replace(".png", ".tif"))
        )
        pixels = np.floor(points[:, :2] / points[:, 2:] * focal_length + [48, 32]).astype(int)
        seen = (points[:, 2] > 0) & (pixels >= 0).all(1) & (pixels < [96, 64]).all(1)
        behind = points[seen, 2] - depths[pixels[seen, 1], pixels[seen, 0]]
        self.assertGreater(seen.sum(), 1.5 * len(points) / 4)
        self.assertLess(np.quantile(np.abs(behind / points[seen, 2]), 0.9), 0.02)

    def test_a_set_resumes_and_shards_give_what_one_machine_does(self):
        self.views(f"--kind path --count 9 {SMALL}")
        self.draw("--dataset coco,yolo -o whole/")
        whole = self.files_of("whole")
        self.assertNotIn("Drawing on", self.draw("--dataset coco,yolo -o whole/"))
        (self.workspace.folder / "whole/images/forest-000002.png").write_bytes(b"")
        (self.workspace.folder / "whole/.verdure-dataset/forest-000003").unlink()
        shutil.rmtree(self.workspace.folder / "whole/labels")
        self.assertIn("7 of 9 pictures exist", self.draw("--dataset coco,yolo -o whole/"))
        self.assertEqual(self.files_of("whole"), whole)

        draw, gather = (
            yaml.safe_load((JOBS / name).read_text())["spec"] for name in ["draw.yaml", "gather.yaml"]
        )
        self.assertEqual(draw["completionMode"], "Indexed")
        for index in range(draw["completions"]):
            self.succeed(
                " ".join(draw["template"]["spec"]["containers"][0]["args"]).replace(
                    "$(JOB_COMPLETION_INDEX)", str(index)
                )
            )
            self.assertEqual(len(self.files_of("set/images")), index + 2)
        self.assertNotIn(
            "Drawing on", self.succeed(" ".join(gather["template"]["spec"]["containers"][0]["args"])).stderr
        )
        self.assertEqual(self.files_of("set"), whole)

    def test_a_folder_that_is_used_again_loses_no_work_and_keeps_no_stale_label(self):
        settings = self.workspace.folder / "again/data.yaml"
        settings.parent.mkdir()
        settings.write_text("mine")
        self.views("--count 2 --width 8 --height 8 --quality draft")
        batch = "render forest.json --batch views.jsonl -o again/"
        self.assert_refused(f"{batch} --dataset yolo", "data.yaml", "did not write it")
        settings.unlink()
        self.succeed(f"{batch} --dataset yolo")
        settings.write_text(settings.read_text().replace("val: images", "val: ../other/images"))

        self.views("--count 1 --seed 2 --width 8 --height 8 --quality draft")
        self.assertIn("holds 1 files that are no part", self.succeed(f"{batch} --dataset yolo").stderr)
        expected = {"train": "images", "val": "../other/images", "names": {0: "pine"}}
        self.assertEqual(yaml.safe_load(settings.read_text()), expected)
        self.assert_refused(f"{batch} --dataset coco --exposure 1", "add yolo to --dataset")
        self.succeed(f"{batch} --dataset coco --exposure 1 --overwrite")
        self.assertFalse(settings.exists() or (settings.parent / "labels/forest-000001.txt").exists())

    def test_a_plain_batch_takes_shards_and_bad_flags_are_refused(self):
        self.views("--count 3 --width 8 --height 8 --quality draft")
        self.draw("--shard 1/2 -o plain/")
        self.assertEqual(sorted(self.files_of("plain")), [".verdure-batch", "forest-000002.png"])
        self.assertIn("1 of 3 pictures exist", self.draw("-o plain/"))
        batch = "render forest.json --batch views.jsonl -o x/"
        self.assert_refused(f"{batch} --shard 2/2", "--shard", "counts from 0")
        self.assert_refused(f"{batch} --dataset voc", "--dataset", "coco")
        self.assert_refused(f"{batch} --min-pixels 5", "--dataset")
        self.assert_refused("render forest.json --dataset coco -o x/", "--batch")
        self.assertFalse((self.workspace.folder / "x").exists())
