"""A pattern's name, author and comments, on their way from and to a file."""

from collections.abc import Iterable, Iterator
from textwrap import wrap

from ..pattern import Pattern

WIDTH = 70  # of the lines that are written


def described(pattern: Pattern, comment_lines: Iterable[str]) -> Pattern:
    """With what the `#N` (name), `#O` (author), `#C` and `#D` (comment) lines say."""
    name, author, comments = [], [], []
    for line in comment_lines:
        text = line[2:].strip()
        if not text or line.upper().startswith("#CXRLE"):
            continue
        if line.startswith(("#N", "#n ")):
            name.append(text)
        elif line.startswith(("#O", "#o ")):
            author.append(text)
        elif line.startswith(("#C", "#c", "#D", "#d ")):
            comments.append(text)
    return pattern._replace(name=" ".join(name), author=" ".join(author), comments=tuple(comments))


def credits_of(pattern: Pattern, name: str, author: str, comment: str) -> Iterator[tuple[str, str]]:
    """Each text that there is to write, after the tag that is given for it."""
    if pattern.name:
        yield name, _cleaned(pattern.name)
    if pattern.author:
        yield author, _cleaned(pattern.author)
    for text in filter(None, pattern.comments):
        yield comment, _cleaned(text)


def comment_lines(pattern: Pattern) -> list[str]:
    """The reverse of `described`. Long lines are folded, but a link is never split."""
    lines = []
    for tag, text in credits_of(pattern, "#N ", "#O ", "#C "):
        parts = wrap(text, WIDTH - len(tag), break_long_words=False, break_on_hyphens=False)
        lines += [tag + part for part in parts]
    return lines


def lost_credits(pattern: Pattern) -> list[str]:
    """A sentence, if writing the credits changes more than white space."""
    letters = set().union(pattern.name, pattern.author, *pattern.comments)
    if all(_is_kept(letter) or letter.isspace() for letter in letters):
        return []
    return ["the comments have unprintable characters, which are written as spaces"]


def _cleaned(text: str) -> str:
    """A text that can neither end its line nor command a terminal."""
    return text.translate({ord(letter): " " for letter in set(text) if not _is_kept(letter)})


def _is_kept(letter: str) -> bool:
    """The range stands for bytes that aren't UTF-8, but are letters in encodings like Latin-1."""
    return letter.isprintable() or "\udca0" <= letter <= "\udcff"
