"""The faults of a run, as a C++ program's stderr explains them in the forms of g++ and clang."""

import os
import re
import signal

from life.plumbing import decode

from ..outcome import Fault, Verdict, fault_of
from .execution import UNDEFINED, Run

ADVICE = (
    "This points to a memory error. To find it, rebuild with -g -fsanitize=address,undefined "
    "and judge again"
)
NAME_WIDTH = 150
LINE_WIDTH = 300
LAST_LINES = 5  # of a stderr that has no known message
FRAMES = 3  # of each stack
STACKS = 3  # where it happened, and where the memory was freed and allocated

_SANITIZER = r"==\d+==ERROR: \w+Sanitizer.*(?=(?s:.*?)^SUMMARY: \w+Sanitizer: ({}))"
# The messages with which a program dies, each with a name that is the same on every input. What
# tells most comes first. A message may follow an unfinished line of the program's own.
_DEATHS = [
    ("memory error: {}", r"\*\*\* (stack smashing|buffer overflow) detected \*\*\*.*"),
    (
        "memory error: the heap is damaged",
        r"(?:(?:free|alloc|_chunk|_consolidate)\(\): (?!Assertion)|double free or "
        r"|corrupted (?:size|double|top)|malloc(?:\.c:\d| assertion)).*",
    ),
    ("failed assertion: {}", r"^.*: Assertion [`'](.*)' failed\."),
    ("uncaught exception: {}", r"terminate called after throwing an instance of '(.*)'(?:\n .*)?"),
    ("uncaught exception: {}", r"libc\+\+abi: .* uncaught exception of type (\S*[^\s:]).*"),
    ("{}", r"(pure virtual method called)"),
    ("memory leak", r"==\d+==ERROR: LeakSanitizer: detected memory leaks"),
    ("{}", _SANITIZER.format(r"[a-z][\w-]+")),  # such as heap-use-after-free
]
_SIGNAL = _SANITIZER.format("[A-Z]+")  # only a signal's name, such as SEGV
# Takes "index " and "out of bounds" from "index 5 out of bounds for type 'int [3]'".
_GIST = r"(?:([a-z ]*)-?\d[\w.+]*,? ?)?(.*?)(?:[:,\d]| of type| for |$)"
_UNDEFINED = rf"(?m)^.*\d: runtime error: {_GIST}.*"
# Undefined behavior that a signal follows at once.
_DEADLY = r"division by zero|(?:load of|store to|member access within) null pointer"
_FRAME = r"(?m)^ +#\d+ 0x\w+ in (.+?) (/.+?|\S+?):(\d+)(?::\d+)?$"
_LIBRARY = r"/include/c\+\+/|^/usr/include/|libstdc\+\+|libsanitizer|compiler-rt|sysdeps/|\.[cS]$"


def faults_of(run: Run) -> list[Fault]:
    """Why a run ended badly, if it did, and a warning of undefined behavior that it survived."""
    text = decode(run.errors)
    undefined = list(re.finditer(_UNDEFINED, text)) if ": runtime error: " in text else []
    faults = []
    if run.verdict is Verdict.RTE and (death := _death(text)):
        faults.append(death)
    elif run.verdict is Verdict.RTE and undefined and _has_killed(undefined[-1], run):
        faults.append(_quoting(Verdict.RTE, "undefined behavior: {}{}", undefined.pop()))
    elif run.verdict is Verdict.RTE and (found := re.search(_SIGNAL, text, re.MULTILINE)):
        faults.append(_quoting(Verdict.RTE, "{}", found))
    elif run.verdict:
        details = _under("Its stderr ends:", text.strip().splitlines()[-LAST_LINES:])
        killer = -run.status if run.status < 0 else run.status - 128  # as a shell reports it
        if killer in (signal.SIGSEGV, signal.SIGBUS):
            details.append(f"{ADVICE}.")
        faults.append(fault_of(run.verdict, run.reason, details))
    if undefined:
        faults.append(_quoting(Verdict.AC, "undefined behavior: {}{}", undefined[0]))
    return [fault._replace(log=text.strip()) for fault in faults]


def _death(text: str) -> Fault | None:
    for name, form in _DEATHS:
        if found := re.search(form, text, re.MULTILINE):
            fault = _quoting(Verdict.RTE, name, found)
            advice = [f"{ADVICE}."] if name.startswith("memory error") else []
            return fault._replace(details=[*fault.details, *advice])
    return None


def _has_killed(undefined: re.Match[str], run: Run) -> bool:
    """Whether the last undefined behavior ended the run, which it usually doesn't."""
    if run.status < 0 or re.search(_SIGNAL, undefined.string, re.MULTILINE):
        return bool(re.search(_DEADLY, undefined[0]))
    return run.status == UNDEFINED


def _quoting(verdict: Verdict, name: str, message: re.Match[str]) -> Fault:
    """A fault that shows a message, and the program's own frames in the stacks after it."""
    report = re.split(_UNDEFINED, message.string[message.end() :], maxsplit=1)[0]
    count = 1 if message.re.pattern == _UNDEFINED else STACKS
    frames = [line for stack in report.split("\n\n")[:count] for line in _own_frames(stack)]
    if not frames and "    #0 " in report:
        frames = ["Rebuild with -g to see where."]
    cause = name.format(*message.groups(""))[:NAME_WIDTH].rstrip()
    return fault_of(verdict, cause, _under("Its stderr says:", message[0].splitlines() + frames))


def _under(title: str, lines: list[str]) -> list[str]:
    return [title, *(f"    {line[:LINE_WIDTH]}" for line in lines)] if lines else []


def _own_frames(stack: str) -> list[str]:
    """The stack's heading, and its first frames that are in the program and not in a library."""
    frames = [
        f"  in {function}, {os.path.basename(path)}:{line}"
        for function, path, line in re.findall(_FRAME, stack)
        if not re.search(_LIBRARY, path)
    ]
    heading = re.findall(r"(?m)^\S.* (?:here|from):$", stack)[:1]
    return heading + frames[:FRAMES] if frames else []
