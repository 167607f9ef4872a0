"""Validates the shaders named.

A stage is compiled with no macro, and with each set of its `// variants: A B+C` line. It may declare no more
textures than NVIDIA's compiler accepts. A file of shaders/lib is compiled alone and may bind nothing, so its
functions can only work on their arguments.
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

VARIANTS = re.compile(r"^//.*\bvariants:(.*)$", re.MULTILINE)
SAMPLER = re.compile(r"\buniform\s+[iu]?sampler")
MOST_DECLARED_SAMPLERS = 32
BOUND_OR_GLOBAL = re.compile(r"^(layout|uniform|shared)\b|^\w+ \w+( =.*)?;", re.MULTILINE)


def library_faults(path: str) -> Iterator[str]:
    if BOUND_OR_GLOBAL.search(Path(path).read_text()):
        yield f"{path}: it has a binding or a variable outside its functions; those belong in shaders/frame"
    with tempfile.NamedTemporaryFile("w", suffix=".comp") as alone:
        alone.write(f'#version 450\n#extension GL_GOOGLE_include_directive : require\n#include "{path}"\n')
        alone.write("void main() {}\n")
        alone.flush()
        command = ["glslangValidator", "-l", "-I.", alone.name]
        result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode != 0:
        yield f"{path}, compiled alone:\n{result.stdout}{result.stderr}"


def stage_faults(arguments: list[str]) -> Iterator[str]:
    command = ["glslangValidator", "-I.", *arguments]
    result = subprocess.run([*command, "-l"], capture_output=True, text=True)
    if result.returncode != 0:
        yield f"{' '.join(command)}\n{result.stdout}{result.stderr}"
        return
    samplers = len(SAMPLER.findall(subprocess.check_output([*command, "-E"], text=True)))
    if samplers > MOST_DECLARED_SAMPLERS:
        yield f"{' '.join(arguments)}: it declares {samplers} textures, which NVIDIA's compiler refuses"


def faults(path: str) -> Iterator[str]:
    if path.startswith("shaders/lib/"):
        yield from library_faults(path)
        return
    macros = " ".join(VARIANTS.findall(Path(path).read_text())).split()
    for definition in ["", *("-D" + macro.replace("+", " -D") for macro in macros)]:
        yield from stage_faults([*definition.split(), path])


if __name__ == "__main__":
    sys.exit("\n".join(fault for path in sys.argv[1:] for fault in faults(path)) or 0)
