"""Which pictures a run draws: a batch resumes only the same work, and a pattern means a folder's scenes."""

import json
import re

from tests.end_to_end.harness import WorkspaceCase

BARE = {"size_m": 200, "grass": [], "scenery": False, "defaults": {"quality": "draft"}}


class Batches(WorkspaceCase):
    def write_lines(self, *lines: object) -> None:
        (self.workspace.folder / "lines.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))

    def drawn(self, flags: str = "--width 8") -> list[int]:
        report = self.succeed(f"render bare.json --batch lines.jsonl --height 8 {flags} -o set/").stderr
        return [int(number) for number in re.findall(r"Wrote set/bare-(\d+)", report)]

    def test_exactly_the_samples_that_differ_are_drawn_again(self) -> None:
        felling = {"op": "clear", "at": [0, 0], "radius": 5}
        self.workspace.write_scene("bare.json", **BARE)
        self.write_lines({"heading": 0}, {"heading": 90}, {"width": 12})
        self.assertEqual(self.drawn(), [1, 2, 3])
        self.assertEqual(self.drawn(), [])
        self.write_lines({"heading": 0, "edits": [felling]}, {"heading": 180}, {"width": 12.0})
        self.assertEqual(self.drawn(), [1, 2])
        self.assertEqual(self.drawn("--width 16"), [1, 2])
        self.assertEqual(self.drawn(), [1, 2])

        folder = self.workspace.folder / "set"
        (folder / "bare-000001.png").write_bytes(b"")
        (folder / "bare-000003.png").write_bytes(self.workspace.read("set/bare-000002.png"))
        self.assertEqual(self.drawn(), [1, 3])
        self.workspace.write_scene("bare.json", **BARE, seed=2)
        self.assertEqual(self.drawn(), [1, 2, 3])
        self.workspace.write_scene("bare.edits.json", next_id=2, edits=[felling | {"id": 1}])
        self.assertEqual(self.drawn(), [1, 2, 3])
        self.assertEqual(self.drawn("--width 8 --overwrite"), [1, 2, 3])
        self.assertEqual(self.drawn(), [])

    def test_a_pattern_passes_over_legends_and_species_but_a_name_does_not(self) -> None:
        (self.workspace.folder / "scenes").mkdir()
        self.workspace.write_scene("scenes/plain.json", **BARE)
        self.workspace.write_scene("scenes/legend.json", classes={})
        self.workspace.write_scene("scenes/mine.json", extends="stump")
        for inputs, drawn in [("legend mine plain", ["plain"]), ("mine plain", ["mine", "plain"])]:
            files = " ".join(f"scenes/{name}.json" for name in inputs.split())
            self.succeed(f"render {files} --width 8 --height 8 --quality draft -o thumbnails/")
            written = (self.workspace.folder / "thumbnails").iterdir()
            self.assertEqual(sorted(file.stem for file in written), drawn)
