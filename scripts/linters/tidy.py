"""Runs clang-tidy on the sources named, many to a translation unit.

Nearly all of clang-tidy's time on a source goes to the libraries' headers, so a batch of a hundred
costs about as much as four alone. Sources whose private names clash are moved to a batch of their own.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

MAX_BATCH_SOURCES = 100
PARSE_ONLY = "--checks=-*,misc-unused-alias-decls"  # clang-tidy will not run with no check at all.

Flags = tuple[str, ...]


def flags_by_source() -> dict[Path, Flags]:
    """What each source is parsed with. GCC's precompiled headers and warnings mean nothing to clang."""
    flags = {}
    for entry in json.loads(Path("build/compile_commands.json").read_text()):
        words = shlex.split(entry["command"].replace("-isystem ", "-isystem"))
        kept = (word for word in words if word.startswith(("-D", "-I", "-isystem", "-std")))
        flags[Path(entry["file"]).resolve()] = tuple(kept)
    return flags


def make_batches(sources: list[Path]) -> list[tuple[Flags, list[Path]]]:
    flags = flags_by_source()
    groups: dict[Flags, list[Path]] = {}
    for source in sources:
        if source not in flags:
            sys.exit(f"{source}: no target builds it")
        groups.setdefault(flags[source], []).append(source)
    return [
        (shared, group[start:start + MAX_BATCH_SOURCES])
        for shared, group in groups.items()
        for start in range(0, len(group), MAX_BATCH_SOURCES)
    ]


def run_tidy(flags: Flags, sources: list[Path], *options: str) -> str:
    """The findings; empty if there are none."""
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as unit:
        unit.writelines(f'#include "{source}"\n' for source in sources)
        unit.flush()
        command = ["clang-tidy", "--quiet", "--config-file=.clang-tidy", *options, unit.name]
        result = subprocess.run([*command, "--", "-ferror-limit=0", *flags], capture_output=True, text=True)
    return result.stdout + result.stderr if result.returncode != 0 else ""


def blamed_in(errors: str, sources: list[Path]) -> list[Path]:
    """An error in a header belongs to the source that included the header, or that used its template."""
    for pattern in [r"^(.+?):\d+:\d+: error:", r"^(?:In file included from )?(.+?):\d+:"]:
        named = set(re.findall(pattern, errors, re.MULTILINE))
        if found := [source for source in sources if str(source) in named]:
            return found
    return []


def check(flags: Flags, sources: list[Path]) -> str:
    errors = run_tidy(flags, sources, PARSE_ONLY) if len(sources) > 1 else ""
    if not errors:
        return run_tidy(flags, sources)
    moved = blamed_in(errors, sources[1:]) or sources[len(sources) // 2:]
    return check(flags, [source for source in sources if source not in moved]) + check(flags, moved)


def main() -> int:
    batches = make_batches(sorted(Path(name).resolve() for name in sys.argv[1:]))
    jobs = int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or len(os.sched_getaffinity(0)))
    status = 0
    with ThreadPoolExecutor(jobs) as pool:
        for findings in filter(None, pool.map(lambda batch: check(*batch), batches)):
            print(findings, end="", flush=True)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
