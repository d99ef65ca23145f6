"""What a C++ program's stderr says of its crash, in the forms that g++ and clang give."""

import os
import re
import signal
from typing import NamedTuple

from life.plumbing import decode

ADVICE = (
    "This points to a memory error. To find it, rebuild with -g -fsanitize=address,undefined "
    "and judge again."
)
NAME_WIDTH = 150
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
    ("{}", _ADDRESS.format(r"[a-z][\w-]+")),  # such as heap-use-after-free
    ("memory leak", r"^==\d+==ERROR: LeakSanitizer: detected memory leaks"),
    ("undefined behavior: {}{}", rf"^.*\d: runtime error: {_GIST}.*"),
    ("{}", _ADDRESS.format("[A-Z]+")),  # only a signal's name, such as SEGV
]
# What the C library says when it finds the heap or the stack overwritten.
_DAMAGE = r"(?m)^(?:\w*(?:free|alloc|chunk)\w*\(\): |double free|corrupted |\*\*\* stack smashing)"
_FRAME = r"(?m)^ +#\d+ 0x\w+ in (.+?) (/.+?|\S+?):(\d+)(?::\d+)?$"
_LIBRARY = r"/c\+\+/|^/usr/include/|libstdc\+\+|libsanitizer|compiler-rt|sysdeps/|\.[cS]$"
# Without these, no stack is shown for undefined behavior or for an uncaught exception.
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
    for template, form in _FINDINGS:
        if found := re.search(form, text, re.MULTILINE):
            stacks = text[found.end() :].split("\n\n")[:STACKS]
            lines = [line for stack in stacks for line in _own_frames(stack)]
            if not lines and "    #0 " in text[found.end() :]:
                lines = ["Rebuild with -g to see where."]
            name = template.format(*found.groups(""))[:NAME_WIDTH].rstrip()
            return Crash(name, [*found[0].splitlines(), *lines])
    return None


def has_bad_memory(status: int, errors: bytes) -> bool:
    """Whether a program died of a bad address, or found its memory damaged."""
    killer = -status if status < 0 else status - 128  # the latter as a shell reports it
    return killer in (signal.SIGSEGV, signal.SIGBUS) or bool(re.search(_DAMAGE, decode(errors)))


def _own_frames(stack: str) -> list[str]:
    """Those that aren't in a library, under the stack's heading."""
    frames = [
        f"  in {function}, {os.path.basename(path)}:{line}"
        for function, path, line in re.findall(_FRAME, stack)
        if not re.search(_LIBRARY, path)
    ]
    heading = re.findall(r"(?m)^\S.* (?:here|from):$", stack)[:1]
    return heading + frames[:FRAMES] if frames else []
