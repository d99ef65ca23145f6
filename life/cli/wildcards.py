"""Expanding `*` and `?` in arguments, which the shells of Windows leave to each program."""

import re
from glob import glob


def expanded(words: list[str]) -> list[str]:
    """As sh would give them: a word that matches no file stays, and so does a power like 2**40."""
    result = []
    for word in words:
        matches = []
        if re.search("[*?]", word) and not re.fullmatch(r"[0-9]+\*\*[0-9]+", word):
            matches = sorted(glob(word.replace("[", "[[]")))  # a bracket is no wildcard there
        result += matches or [word]
    return result
