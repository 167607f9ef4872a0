"""One budget of memory holds for all that a server does."""

import re
import signal
from concurrent.futures import ThreadPoolExecutor

from scripts.lib.server import until
from tests.end_to_end.harness import WorkspaceCase, measures_memory

VIEW = "render.png?width=160&height=90&quality=draft"
PLOT = {"size_m": 300, "forest": {"cover": {"fraction": 0.5}, "species": ["pine"]}}


def misses(server, cache):
    return server.metrics().get(f'verdure_memory_cache_misses_total{{cache="{cache}"}}', 0)


class Memory(WorkspaceCase):
    def test_too_little_is_refused_with_the_least_that_would_do_and_that_does(self):
        for command in ["serve hill.json", "render hill.json -o hill.png"]:
            self.assert_refused(f"{command} --memory 50M", "memory", "the least that would do is")
        self.assert_refused("serve hill.json --memory lots", "memory")
        least = re.search(r"would do is (\d+)M", self.workspace.run("serve hill.json --memory 50M").stderr)[1]
        server = self.serve(f"hill.json --memory {least}M")
        self.assertEqual(server.metrics()["verdure_memory_budget_bytes"], int(least) << 20)
        tight = server.ask(f"/v1/scenes/hill/{VIEW}")
        self.assertEqual(tight.body, self.serve("hill.json").ask(f"/v1/scenes/hill/{VIEW}").body)
        large = server.ask("/v1/scenes/hill/render.png?width=7000&height=4000")
        self.assert_problem(large, 400, f"only {least}M is allowed", "width")

    @measures_memory
    def test_many_scenes_and_reloads_stay_within_it(self):
        (self.workspace.folder / "plots").mkdir()
        for number in range(40):
            self.workspace.write_scene(f"plots/{number}.json", seed=number, **PLOT)
        server = self.serve("plots --memory 800M")
        for reloads in range(1, 3):
            for number in range(40):
                self.assertEqual(server.ask(f"/v1/scenes/{number}/{VIEW}&t={reloads}").status, 200)
            server.process.send_signal(signal.SIGHUP)
            until(lambda: server.log().count("Reloaded") == reloads)
        evictions = [count for name, count in server.metrics().items() if "memory_cache_evictions" in name]
        self.assertGreater(sum(evictions), 0, "the budget was never reached")
        self.assertLess(server.mebibytes("VmHWM"), 800)

    @measures_memory
    def test_a_720p_interior_that_bakes_its_models_stays_within_1200m(self):
        server = self.serve("valley --memory 1200M")
        answer = server.ask("/v1/scenes/valley/render.jpg?view=interior&width=1280&height=720")
        self.assertEqual(answer.status, 200)
        self.assertLess(server.mebibytes("VmHWM"), 1200)

    def test_four_workers_plan_a_new_place_once_and_a_known_one_never(self):
        def tiles_made(server, times):
            targets = [f"/v1/scenes/hill/{VIEW}&t={t}" for t in times]
            before = [misses(server, cache) for cache in caches]
            with ThreadPoolExecutor(len(targets)) as clients:
                self.assertEqual({answer.status for answer in clients.map(server.ask, targets)}, {200})
            return [misses(server, cache) - count for cache, count in zip(caches, before)]

        caches = ["terrain_tiles", "plant_tiles", "plans", "skies"]
        alone = tiles_made(self.serve("hill.json"), [0])
        self.assertNotIn(0, alone)
        server = self.serve("hill.json --workers-per-device 4")
        self.assertEqual(tiles_made(server, range(4)), alone)
        self.assertEqual(tiles_made(server, [9]), [0, 0, 0, 0])

    @measures_memory
    def test_a_table_that_would_not_fit_is_refused(self):
        self.workspace.write_scene("wide.json", **PLOT | {"size_m": 3000})
        server = self.serve("wide.json --memory 600M")
        self.assert_problem(server.ask("/v1/scenes/wide/plants.geojson"), 400, "memory for only", "bbox")
        self.assertLess(server.mebibytes("VmHWM"), 600)

    def test_the_number_of_threads_changes_no_byte(self):
        for threads in (1, 3):
            self.succeed(f"render hill.json --width 96 --height 64 --threads {threads} -o {threads}.png")
        self.assertEqual(self.workspace.read("1.png"), self.workspace.read("3.png"))
        self.assert_refused("render hill.json --threads 0", "threads")
