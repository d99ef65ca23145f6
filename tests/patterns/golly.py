"""Golly's command-line program, as an oracle."""

import re
import shutil
import subprocess

import pytest

needs_bgolly = pytest.mark.skipif(not shutil.which("bgolly"), reason="needs golly")


def bgolly(*arguments, rules="/usr/share/golly/Rules/"):
    """What it prints."""
    command = ["bgolly", "-s", rules, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def states_in(rle):
    """The runs of an RLE text, in one spelling."""
    body = re.search(r"(?ms)^x = [^\n]*\n(.*?)!", rle)[1]
    return "".join(body.split()).replace("b", ".").replace("o", "A")
