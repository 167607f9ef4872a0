"""The manual's links lead somewhere, and its tables of view parameters are the program's own."""

import re
import unittest
from pathlib import Path

from tests.end_to_end.harness import WorkspaceCase

ROOT = Path(__file__).parents[2]
VIEW_GROUPS = ("Camera", "Picture", "Time and weather", "Portraits")


def prose_of(page: Path) -> str:
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def anchors_of(page: Path) -> set[str]:
    """They are made from the headings, by GitHub's rule."""
    headings = re.findall(r"^#+ (.+)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Links(unittest.TestCase):
    def test_every_link_resolves_and_every_page_is_linked_from_the_readme(self) -> None:
        readme, manual = ROOT / "README.md", set(ROOT.glob("docs/**/*.md"))
        broken, listed = [], set()
        for page in [readme, ROOT / "CHANGELOG.md", *manual]:
            for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(page)):
                path, _, anchor = link.partition("#")
                target = (page.parent / path).resolve() if path else page
                if not target.exists() or anchor and anchor not in anchors_of(target):
                    broken.append(f"{page.name}: {link}")
                if page == readme:
                    listed.add(target)
        self.assertEqual(broken, [])
        self.assertEqual({page.resolve() for page in manual} - listed, set())


class Parameters(WorkspaceCase):
    def test_the_reference_has_every_view_parameter_with_its_choices_and_no_other(self) -> None:
        usage = self.succeed("render --help").stdout
        forms = {}
        for group in VIEW_GROUPS:
            flags = usage.split(f"\n{group}:\n")[1].split("\n\n")[0]
            for flag, form in re.findall(r"^  --([\w-]+) (\S+)", flags, re.MULTILINE):
                forms[flag.replace("-", "_")] = form

        rows = {}
        tables = r"^\| Name \| Value \| Default \|\n\|[-|]+\n((?:\|.*\n)+)"
        for row in "".join(re.findall(tables, prose_of(ROOT / "docs/api.md"), re.MULTILINE)).splitlines():
            names, value = row.split("|")[1:3]
            rows |= {name: value for name in re.findall(r"`(\w+)`", names)}

        # As a flag, `edits` names a file, and so it is not among the view's flags.
        self.assertEqual(set(rows), {*forms, "edits"})
        for name, form in forms.items():
            for choice in re.findall(r"[a-z]+", form):
                self.assertIn(f"`{choice}`", rows[name], name)
