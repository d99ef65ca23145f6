"""Where in a submission the course's programs are, among wrapper folders and other Makefiles."""

import os
import re
from pathlib import Path

from life.plumbing import read_bytes

PROGRAM_NAMES = "run_Life{kind}", "RunLife{kind}"

_MAKEFILES = "GNUmakefile", "makefile", "Makefile"
_PROGRAM = re.compile(r"(?:run_|Run)Life(?:Conway|Fredkin|Cell)(\.(?:cpp|cc|c\+\+|cxx|C))?")
_IGNORED = re.compile(r"(?:^|/)(?:\.[^./]|__MACOSX)")


def is_ignored(path: str) -> bool:
    """Whether it is hidden, or is what a Mac adds to a zip."""
    return bool(_IGNORED.search(path))


def entries_of(folder: Path) -> list[Path]:
    """A folder's entries in order, without the ignored ones. An unreadable folder has none."""
    return sorted(path for path in folder.glob("*") if not is_ignored(path.name))


def projects_in(top: Path) -> list[Path]:
    """The folders that look most like the project: one, unless that is in doubt or there is none.

    A Makefile that mentions the programs tells most, then their sources, then the programs
    themselves. Of equal folders, the outermost is taken.
    """
    ranks = {}
    for parent, folders, names in os.walk(top):
        folder = Path(parent)
        folders[:] = sorted(name for name in folders if not is_ignored(name))
        programs = [match for name in names if (match := _PROGRAM.fullmatch(name))]
        if any(_mentions_programs(folder / name) for name in _MAKEFILES):
            ranks[folder] = 0, len(folder.parts)
            folders.clear()
        elif programs:
            has_sources = any(match[1] for match in programs)
            ranks[folder] = 1 if has_sources else 2, len(folder.parts)
    best = min(ranks.values(), default=None)
    return [folder for folder, rank in ranks.items() if rank == best]


def _mentions_programs(makefile: Path) -> bool:
    if not (os.path.isfile(makefile) and os.access(makefile, os.R_OK)):
        return False
    # Not in a recipe, which may only hand the work on to another folder's Makefile.
    return bool(re.search(b"(?m)^(?!\t).*(?:run_|Run)Life", read_bytes(str(makefile), 10**6)[0]))
