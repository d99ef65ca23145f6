"""What a C++ program's stderr says of its crash, in the forms that g++ and clang give."""

import os
import re
import signal
from typing import NamedTuple

from life.plumbing.text import decode

ADVICE = (
    "This points to a memory error. To find it, rebuild with -g -fsanitize=address,undefined "
    "and judge again."
)
FRAMES = 3  # of each stack
STACKS = 3  # where it happened, and where the memory was freed and allocated

# Takes "index " and "out of bounds" from "index 5 out of bounds for type 'int [3]'".
_GIST = r"(?:([a-z ]*)-?\d[\w.+]*,? ?)?(.*?)(?:[:,\d]| of type| for |$)"
_ADDRESS = r"^==\d+==ERROR: AddressSanitizer.*(?=(?s:.*?)^SUMMARY: AddressSanitizer: ({}))"
# A name for the finding, and the line that it starts with. What tells most comes first.
_FINDINGS = [
    ("failed assertion: {}", r"^.*: Assertion [`'](.*)' failed\."),
    ("uncaught exception: {}", r"^terminate called after throwing an instance of '(.*)'(?:\n .*)?"),
    ("uncaught exception: {}", r"^libc\+\+abi: .* uncaught exception of type (\S*[^\s:]).*"),
    ("{}", r"^(pure virtual method called)"),
    ("{}", _ADDRESS.format("[a-z][\\w-]+")),
    ("memory leak", r"^==\d+==ERROR: LeakSanitizer: detected memory leaks"),
    ("undefined behavior: {}{}", rf"^.*\d: runtime error: {_GIST}.*"),
    ("{}", _ADDRESS.format("[A-Z]+")),  # only a signal's name, such as SEGV
]
_BROKEN_HEAP = r"(?m)^(?:\w*(?:free|alloc|chunk)\w*\(\): |double free|corrupted |\*\*\* stack sma)"
_FRAME = r"(?m)^ +#\d+ 0x\w+ in (.+?) (/.+?|\S+?):(\d+)(?::\d+)?$"
_LIBRARY = r"/c\+\+/|^/usr/include/|libstdc\+\+|libsanitizer|compiler-rt|sysdeps/|\.[cS]$"
# Without these, the first sanitizer shows no stack, and the second none for an exception.
_OPTIONS = {"UBSAN_OPTIONS": "print_stacktrace=1", "ASAN_OPTIONS": "handle_abort=1"}


class Crash(NamedTuple):
    """A finding, whose `name` is the same on every input that brings it out."""

    name: str
    lines: list[str]


def sanitizer_options() -> dict[str, str]:
    """For a program's environment. The user's own come later, and so win."""
    return {name: f"{option}:{os.environ.get(name, '')}" for name, option in _OPTIONS.items()}


def crash_in(errors: bytes) -> Crash | None:
    """The finding in a program's stderr, if there is one."""
    text = decode(errors)
    for name, form in _FINDINGS:
        if found := re.search(form, text, re.MULTILINE):
            stacks = text[found.end() :].split("\n\n")[:STACKS]
            lines = [line for stack in stacks for line in _own_frames(stack)]
            if not lines and "    #0 " in text[found.end() :]:
                lines = ["Rebuild with -g to see where."]
            return Crash(
                name.format(*found.groups(""))[:150].rstrip(), [*found[0].splitlines(), *lines]
            )
    return None


def has_bad_memory(status: int, errors: bytes) -> bool:
    """Whether a program died of a bad address, or `free` found its heap damaged."""
    killer = -status if status < 0 else status - 128  # the latter as a shell reports it
    return killer in (signal.SIGSEGV, signal.SIGBUS) or bool(
        re.search(_BROKEN_HEAP, decode(errors))
    )


def _own_frames(stack: str) -> list[str]:
    """Those that aren't in a library, under the stack's heading."""
    frames = [
        f"  in {function}, {os.path.basename(path)}:{line}"
        for function, path, line in re.findall(_FRAME, stack)
        if not re.search(_LIBRARY, path)
    ]
    heading = re.findall(r"(?m)^\S.* (?:here|from):$", stack)[:1]
    return heading + frames[:FRAMES] if frames else []
