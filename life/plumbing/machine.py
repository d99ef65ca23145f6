"""What this process may use of the machine."""

import os
import sys
from contextlib import suppress


def cores() -> int:
    """The cores that it may run on."""
    with suppress(AttributeError, OSError):  # only Linux tells, and a sandbox may forbid asking
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def address_space() -> int:
    """The bytes that it may reserve. Under `ulimit -v` or `-d`, unused ones count too."""
    with suppress(ImportError, OSError):  # Windows has no such limits
        from resource import RLIM_INFINITY, RLIMIT_AS, RLIMIT_DATA, getrlimit

        limits = {getrlimit(RLIMIT_AS)[0], getrlimit(RLIMIT_DATA)[0]}
        return min(limits - {RLIM_INFINITY}, default=sys.maxsize)
    return sys.maxsize
