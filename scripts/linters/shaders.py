"""Validates the shaders named: each with no macro, and with each set of its `// variants: A B+C` line."""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

VARIANTS = re.compile(r"^// variants:(.*)$", re.MULTILINE)


def faults(path: str) -> Iterator[str]:
    macros = " ".join(VARIANTS.findall(Path(path).read_text())).split()
    for definition in ["", *("-D" + macro.replace("+", " -D") for macro in macros)]:
        command = ["glslangValidator", "-l", "-I.", *definition.split(), path]
        result = subprocess.run(command, capture_output=True, text=True)
        if result.returncode != 0:
            yield f"{' '.join(command)}\n{result.stdout}{result.stderr}"


if __name__ == "__main__":
    sys.exit("\n".join(fault for path in sys.argv[1:] for fault in faults(path)) or 0)
