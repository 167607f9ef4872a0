"""Refuses two types of one name in one namespace. The linker silently merges their inline functions."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path


def types_in(source: Path) -> Iterator[str]:
    """Those defined at the start of a line, outside any unnamed namespace."""
    namespaces: list[str] = []
    for line in source.read_text().splitlines():
        if opened := re.match(r"namespace ([\w:]*) ?{$", line):
            namespaces.append(opened[1])
        elif line.startswith("}  // namespace"):
            namespaces.pop()
        elif defined := re.match(r"(?:struct|class|enum class) (\w+)(?: final)? [:{]", line):
            if all(namespaces):
                yield "::".join([*namespaces, defined[1]])


def main() -> int:
    sources = defaultdict(list)
    for source in sys.argv[1:]:
        for name in types_in(Path(source)):
            sources[name].append(source)
    clashes = {name: files for name, files in sources.items() if len(files) > 1}
    for name, files in clashes.items():
        print(f"{name} is defined in {' and '.join(files)}")
    return 1 if clashes else 0


if __name__ == "__main__":
    sys.exit(main())
