"""Keeping a student's code apart from everything else, with bubblewrap.

The code sees the system's programs and libraries, the folders that are shared, and its own copy,
which is all that it can change. It has no network, and its processes end when process 1 does.
"""

import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

import life
from life.plumbing import decode

from ..judge.execution import MEGABYTE, Command, Limits, StartError, execute

TEMPORARY = 256 * MEGABYTE  # the size of /tmp
LARGEST_FILE = 512 * MEGABYTE
_SYSTEM = "/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"
_SETTINGS = "/etc/alternatives", "/etc/ld.so.cache"  # which lead to programs and libraries
# Without --cap-drop, a grader who is root would hand on root's powers.
_OPTIONS = "--unshare-all --cap-drop ALL --die-with-parent --as-pid-1 --proc /proc --dev /dev"
# A shell runs as process 1 of the sandbox, and waits for the program. Linux shields process 1 from
# abort(), so the program can't be that itself, and bubblewrap's own wouldn't report its usage.
# - An empty line comes first on stderr, so no program can fake an error of bubblewrap's.
# - The shell's own messages, such as "Aborted", are dropped. The program gets stderr back.
# - There are no core dumps, and no file grows past the limit.
_SUPERVISOR = f"""
    echo >&2; exec 3>&2 2>/dev/null
    ulimit -c 0; ulimit -f {LARGEST_FILE // 512}
    (exec "$@" 2>&3 3>&-); exit $?
"""
_ADVICE = (
    "Install bubblewrap 0.7 or later on Linux, where it must be allowed to make user namespaces "
    "(see docs/graders.md), or pass --no-sandbox to run the students' code with your own rights"
)

Sandbox = Sequence[str]  # the words of the bwrap command that all students share; empty for none


def sandbox_with(shared: Iterable[str], secrets: Iterable[str]) -> Sandbox:
    """The secrets stay hidden even if they lie in a folder that is seen. So does Life itself."""
    if not (bwrap := shutil.which("bwrap")):
        raise ValueError(f"there is no sandbox, since bwrap is not installed. {_ADVICE}")
    # Most of the system's folders are only links into /usr, and a link is quicker than a mount.
    links = [path for path in _SYSTEM if os.path.islink(path)]
    seen = [
        Path(path) for path in _SYSTEM + _SETTINGS if os.path.exists(path) and path not in links
    ]
    for path in shared:
        os.stat(path)
        seen.append(Path(os.path.abspath(path)))
    mounts = [(path, ["--ro-bind", str(path)]) for path in seen]
    mounts += [(Path(path), ["--symlink", os.readlink(path)]) for path in links]
    empty = ["--size", str(TEMPORARY), "--tmpfs"]
    mounts += [(Path("/tmp"), empty), (Path("/dev/shm"), empty)]
    for path in (*secrets, os.path.dirname(life.__file__), gettempdir()):
        secret = Path(path).resolve()
        for folder in seen:
            if secret.exists() and secret.is_relative_to(folder.resolve()):
                cover = empty if secret.is_dir() else ["--ro-bind", os.devnull]
                mounts.append((folder / secret.relative_to(folder.resolve()), cover))
    words = [bwrap, *_OPTIONS.split()]
    for place, options in sorted(mounts, key=lambda mount: len(mount[0].parts)):  # outermost first
        words += [*options, str(place)]
    return words


@contextmanager
def private_home(sandbox: Sandbox) -> Iterator[Command]:
    """A command with no words yet, whose folder is new and is deleted afterwards."""
    with TemporaryDirectory(prefix="life-", ignore_cleanup_errors=True) as folder:
        home = os.path.realpath(folder)
        environment = {"PATH": os.environ.get("PATH", os.defpath), "HOME": home, "LC_ALL": "C"}
        if sandbox:
            own = "--bind", home, home, "--remount-ro", "/dev", "--remount-ro", "/"
            sandbox = *sandbox, *own, "/bin/sh", "-c", _SUPERVISOR, "sh"
        yield Command([], home, environment, sandbox)


def try_sandbox(sandbox: Sandbox, tools: Iterable[str]) -> None:
    """Refuse now what would otherwise be blamed on every student."""
    limits = Limits(60, 512 * MEGABYTE, MEGABYTE)
    with private_home(sandbox) as home:
        script = Path(home.folder, "look")
        script.write_text('#!/bin/sh\nfor tool; do command -v "$tool" >&2 || echo "$tool"; done; :')
        script.chmod(0o700)
        try:
            run = execute(home._replace(words=["./look", *tools]), b"", limits)
        except OSError as error:
            raise ValueError(f"{str(error).rstrip('.')}. {_ADVICE}") from None
        except StartError:
            raise ValueError(f"no program can run in {gettempdir()}: set TMPDIR") from None
    if run.verdict:
        raise ValueError(f"the sandbox failed: {decode(run.errors).strip()}. {_ADVICE}")
    if missing := decode(run.output).splitlines():
        if path := shutil.which(missing[0]):
            raise ValueError(f"the sandbox does not show {path}: lend its folders with --share")
        raise ValueError(f"the students' programs need {missing[0]}, which is not installed")
