"""A run of one board as a file: its last generation, an animation, or a table of populations."""

from collections.abc import Iterator

from life.engine.timeline import Progress, Timeline
from life.export import saving
from life.kinds.alphabet import Alphabet
from life.plumbing.files import replacing
from life.space.region import Region

EXTENSIONS = {**saving.EXTENSIONS, ".gif": "gif", ".csv": "csv"}


class Recording:
    """What to keep of a run. An impossible wish is refused before anything runs."""

    def __init__(self, path: str, generations: int, every: int | None) -> None:
        self._path, self._generations, self._every = path, generations, every or 1
        self._format = saving.format_of(path, EXTENSIONS)
        if every and self._format not in ("gif", "csv"):
            raise ValueError(f"{path} holds one generation; --every needs a .gif, a .csv or no -o")
        if self._format in ("gif", "png"):
            from life.pictures.images import MAX_FRAMES  # so that a missing Pillow shows now

            least = -(-generations // (MAX_FRAMES - 1))
            if self._format == "gif" and self._every < least:
                raise ValueError(f"a GIF holds {MAX_FRAMES} frames: use --every {least} or more")

    def work(self) -> int:
        """The generations that progress adds up to. A GIF takes two passes."""
        return 2 * self._generations if self._format == "gif" else self._generations

    def save(self, timeline: Timeline, progress: Progress | None) -> list[str]:
        """Write the file, and return what its format could not hold."""

        def scenes() -> Iterator[tuple[Alphabet, Region]]:
            for _, board in timeline.copy().frames(self._generations, self._every, progress):
                yield board.alphabet, board.region()

        losses: list[str] = []
        with replacing(self._path) as file:
            if self._format == "gif":
                from life.pictures.images import write_gif

                write_gif(file, scenes)
            elif self._format == "csv":
                file.write(b"generation,population\n")
                for number, board in timeline.frames(self._generations, self._every, progress):
                    file.write(b"%d,%d\n" % (number, board.population()))
            else:
                timeline.advance(self._generations, progress)
                content, losses = saving.encode(saving.pattern_of(timeline.board), self._format)
                file.write(saving.packed(self._path, content))
        return losses
