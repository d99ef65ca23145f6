"""`python -m benchmarks [SECTION ...]` prints Markdown tables; all sections by default."""

import platform
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import checking, own_cells, peers, plane, solver, viewer
from life.plumbing import cores

SECTIONS = {
    "largest": solver.largest,
    "printing": solver.printing,
    "scaling": solver.scaling,
    "start": solver.start,
    "checking": checking.folder_of_files,
    "bounded": plane.bounded,
    "sparse": plane.sparse,
    "chaotic": plane.chaotic,
    "regular": plane.regular,
    "directions": plane.directions,
    "rules": plane.rule_files,
    "classics": plane.classics,
    "analyses": plane.analyses,
    "files": plane.files,
    "snapshots": plane.snapshots,
    "own": own_cells.beside_conway,
    "viewer": viewer.frames,
    "watching": viewer.gun,
}

print(f"Python {platform.python_version()}, {platform.machine()}, {cores()} cores")
if not peers.HAVE_GOLLY:
    print("bgolly is missing, so its rows are left out; Debian's golly package has it")
for name in sys.argv[1:] or SECTIONS:
    print(f"\n{SECTIONS[name].__doc__}\n")
    with TemporaryDirectory() as folder:
        for number, row in enumerate(SECTIONS[name](Path(folder))):
            print("| " + " | ".join(row) + " |", flush=True)
            if not number:
                print("|---" * len(row) + "|")
