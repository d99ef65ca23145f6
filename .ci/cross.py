"""The flags for ziglang, tried by cross-compiling.

`build FOLDER` makes libraries for Windows and macOS. `run FOLDER`, on Windows, steps with them.
"""

import os
import subprocess
import sys
import tempfile
from base64 import b64encode
from itertools import product
from random import Random

from life import Cell, ConwayCell, Life, rule
from life.engine.automaton import automaton_for
from life.engine.kernels import Kernels
from life.engine.native.compiler import flags_for
from life.engine.native.library import LIBRARY
from life.engine.native.unit import LOOKUP_UNIT, unit_for
from life.kinds.alphabet import alphabet_of

ZIG = [sys.executable, "-m", "ziglang", "cc"]
TARGETS = {
    "this.dll": ("win32", "-target x86_64-windows-gnu -march=native"),
    "any.dll": ("win32", "-target x86_64-windows-gnu"),
    "arm.dll": ("win32", "-target aarch64-windows-gnu"),
    "intel.dylib": ("darwin", "-target x86_64-macos"),
    "arm.dylib": ("darwin", "-target aarch64-macos"),
}
# The last has the most bit planes and very many gates, and so the largest frames on the stack.
KINDS = ConwayCell, Cell, rule(f"MAPA{b64encode(Random(1).randbytes(64)).decode()[1:]}/129")
JOBS = list(product([*KINDS, rule("LifeHistory")], ("wrap", "open")))


def source_of(kind, edges):
    automaton = automaton_for(alphabet_of(kind), (0, 1))
    return unit_for(automaton, edges) if automaton else LOOKUP_UNIT


def build(folder):
    for number, job in enumerate(JOBS):
        unit = os.path.join(folder, f"unit{number}.c")
        with open(unit, "w") as file:
            file.write(source_of(*job).text)
        build_for_each_target(unit)


def build_for_each_target(unit):
    for name, (system, target) in TARGETS.items():
        with tempfile.TemporaryDirectory() as cache:
            caches = dict.fromkeys(("ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"), cache)
            command = [*ZIG, *flags_for(ZIG, system), *target.split(), unit]
            output = "-o", f"{unit}.{name}"
            subprocess.run([*command, *output], env=os.environ | caches, check=True)
            made = [file for _, _, files in os.walk(cache) for file in files]
        runtime = [
            file for file in made if file.endswith((".a", ".lib")) and file.startswith("lib")
        ]
        assert not runtime, f"for {name}, zig has built {runtime}"


def run(folder):
    os.environ["CC"] = "absent"
    for name in ("this.dll", "any.dll"):
        for number, (kind, edges) in enumerate(JOBS):
            unit, path = source_of(kind, edges), os.path.join(folder, f"unit{number}.c.{name}")
            LIBRARY._loaded[unit] = Kernels(path, unit.files)  # noqa: SLF001
            found = []
            for engine in ("bits", "native"):
                life = Life.random(kind, rows=30, columns=300, seed=1, edges=edges, engine=engine)
                life.advance(25)
                found.append(life.snapshot())
            assert found[0] == found[1], (name, kind, edges)
        acorn = Life.load("acorn", engine="native")
        acorn.advance(10**6)
        assert acorn.snapshot().population == 633, name


{"build": build, "run": run}[sys.argv[1]](sys.argv[2])
