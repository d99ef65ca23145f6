"""A run of one board as a file: its last generation, an animation, or a table of populations."""

from typing import BinaryIO

from life.engine.timeline import Progress, Timeline
from life.export import saving
from life.patterns.pattern import Pattern
from life.pictures.framing import Framing
from life.plumbing.files import replacing
from life.space.box import Box

EXTENSIONS = {**saving.EXTENSIONS, ".gif": "gif", ".csv": "csv"}
LONGEST_FULL_TABLE = 100_000_000  # generations; a longer run gets a table of USUAL_ROWS at most
USUAL_ROWS = 1000


class Recording:
    """What to keep of a run. An impossible wish is refused before anything runs."""

    def __init__(
        self, path: str, generations: int, every: int | None, fps: float | None, framing: Framing
    ) -> None:
        self._path, self._generations, self._every = path, generations, every
        self._framing, self._film = framing, None
        self._format = saving.format_of(path, EXTENSIONS)
        if every and self._format not in ("gif", "csv"):
            raise ValueError(f"{path} holds one generation; --every needs a .gif, a .csv or no -o")
        if self._format == "gif":
            from life.export.animation import Film

            self._film = Film(generations, every, fps, framing)
        elif self._format == "png":
            import life.pictures.images  # noqa: F401  # so that a missing Pillow shows now

    def work(self, timeline: Timeline) -> int:
        """The generations that progress adds up to."""
        return self._film.work(timeline.board) if self._film else self._generations

    def save(self, timeline: Timeline, progress: Progress | None) -> list[str]:
        """Write the file, and return a sentence for each thing that it leaves out."""
        with replacing(self._path) as file:
            if self._film:
                return self._film.write(file, timeline, progress)
            if self._format == "csv":
                return self._write_table(file, timeline, progress)
            start = timeline.board.bounds()
            timeline.advance(self._generations, progress)
            pattern = saving.pattern_of(timeline.board, timeline.number)
            if self._format == "png":
                content, notes = picture_of(pattern, self._framing, start)
            else:
                content, notes = saving.encode(pattern, self._format)
            file.write(saving.packed(self._path, content))
            return notes

    def _write_table(
        self, file: BinaryIO, timeline: Timeline, progress: Progress | None
    ) -> list[str]:
        every, notes = self._every or 1, []
        if not self._every and self._generations > LONGEST_FULL_TABLE:
            while self._generations > every * USUAL_ROWS:
                every *= 10
            notes.append(f"the rows are {every} generations apart; see --every")
        file.write(b"generation,population\n")
        for number, board in timeline.frames(self._generations, every, progress):
            file.write(b"%d,%d\n" % (number, board.population()))
        return notes


def picture_of(pattern: Pattern, framing: Framing, start: Box) -> tuple[bytes, list[str]]:
    """A PNG of a pattern that began in the box `start`, and a sentence if it had to be shrunk."""
    from life.pictures.images import frame_for, png

    frame = frame_for(pattern.alphabet, pattern.region, pattern.edges, framing, start)
    return png(pattern.alphabet, pattern.region, pattern.edges, frame), frame.notes()
