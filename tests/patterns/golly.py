"""Golly's command-line program, as an oracle."""

import shutil
import subprocess

import pytest

needs_bgolly = pytest.mark.skipif(not shutil.which("bgolly"), reason="needs golly")


def bgolly(*arguments):
    """What it prints."""
    command = ["bgolly", "-s", "/usr/share/golly/Rules/", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout
