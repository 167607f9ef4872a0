"""Facts about the deployment files that only a GPU or a cluster would otherwise reveal."""

import re
import unittest
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[2]
DOCKERFILE = (ROOT / "docker/Dockerfile").read_text()


def capabilities_in(text: str) -> list[set[str]]:
    """Finds each list of NVIDIA's capabilities, as the variable or as Compose's key."""
    lists = re.findall(r"NVIDIA_DRIVER_CAPABILITIES=([a-z,]+)", text)
    lists += re.findall(r"capabilities: \[(.*)\]", text)
    return [set(re.findall(r"\w+", found)) for found in lists]


def gibibytes(size: str) -> float:
    return float(size.rstrip("MGi")) / (1024 if "M" in size else 1)


class Nvidia(unittest.TestCase):
    def test_every_list_of_capabilities_brings_egl_and_its_shader_compiler(self) -> None:
        files = [ROOT / "README.md"]
        for pattern in ("docker/**/*", "docs/**/*.md", "docs/**/*.yml", "server/cli/*"):
            files += [file for file in ROOT.glob(pattern) if file.is_file()]
        checked = set()
        for file in files:
            for capabilities in capabilities_in(file.read_text()):
                checked.add(file.name)
                self.assertLessEqual({"compute", "graphics", "utility"}, capabilities, file)
        self.assertLessEqual({"Dockerfile", "compose.gpu.yaml", "deployment.md", "doctor.cpp"}, checked)

    def test_the_image_finds_the_driver_where_gke_mounts_it(self) -> None:
        self.assertRegex(DOCKERFILE, r"(?m)^ENV LD_LIBRARY_PATH=\S*/usr/local/nvidia/lib64")
        self.assertRegex(DOCKERFILE, r"(?m)^COPY docker/10_nvidia.json /usr/share/glvnd/egl_vendor.d/")


class Kubernetes(unittest.TestCase):
    def setUp(self) -> None:
        objects = yaml.safe_load_all((ROOT / "docker/kubernetes/replicas.yaml").read_text())
        self.deployment = next(each["spec"] for each in objects if each["kind"] == "Deployment")
        self.container = self.deployment["template"]["spec"]["containers"][0]
        self.settings = {each["name"]: each["value"] for each in self.container["env"]}

    def test_a_gpu_has_several_workers(self) -> None:
        self.assertGreater(int(self.settings["VERDURE_WORKERS_PER_DEVICE"]), 1)

    def test_the_memory_budget_is_below_what_the_pod_is_promised(self) -> None:
        budget = gibibytes(self.settings["VERDURE_MEMORY"])
        for kind in ("requests", "limits"):
            self.assertLess(budget, gibibytes(self.container["resources"][kind]["memory"]), kind)

    def test_an_update_needs_no_spare_gpu(self) -> None:
        self.assertEqual(self.deployment["strategy"]["rollingUpdate"]["maxSurge"], 0)
