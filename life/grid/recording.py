"""A run of one board as output: printed frames, a last generation, an animation or a table."""

from collections.abc import Iterator

from life.cells import AnyCell
from life.engine.timeline import Progress
from life.formats.files import replacing
from life.grid import saving
from life.grid.generation import Generation
from life.grid.life import Life, through
from life.grid.views import picture

EXTENSIONS = {**saving.EXTENSIONS, ".gif": "gif", ".csv": "csv"}


class Recording:
    """What to keep of a run. An impossible wish is refused before anything runs."""

    def __init__(self, generations: int, every: int | None, path: str | None) -> None:
        self._generations, self._every, self._path = generations, every, path or ""
        self._format = saving.format_of(path, EXTENSIONS) if path else None
        if self._format in ("gif", "csv"):
            self._every = every or 1
        elif every and path:
            raise ValueError(f"{path} holds one generation; --every needs a .gif, a .csv or no -o")
        if self._format in ("gif", "png"):
            from life.formats.pictures import MAX_FRAMES

            least = -(-generations // (MAX_FRAMES - 1))
            if self._every and self._every < least:
                raise ValueError(f"a GIF holds {MAX_FRAMES} frames: use --every {least} or more")

    def work(self) -> int:
        """The generations that progress adds up to."""
        return self._generations * (2 if self._format == "gif" else 1)

    def frames(self, life: Life[AnyCell], progress: Progress | None) -> Iterator[bytes]:
        """The text of the chosen generations, a blank line apart."""
        for count, generation in enumerate(self._chosen(life, progress)):
            yield b"\n" * bool(count) + bytes(generation)

    def save(self, life: Life[AnyCell], progress: Progress | None) -> list[str]:
        """Write the file, and return what its format could not hold."""
        losses: list[str] = []
        with replacing(self._path) as file:
            if self._format == "gif":
                from life.formats.pictures import write_gif

                write_gif(file, lambda: map(picture, self._chosen(life.copy(), progress)))
            elif self._format == "csv":
                file.write(b"generation,population\n")
                rows = ((each.number, each.population) for each in self._chosen(life, progress))
                file.writelines(b"%d,%d\n" % row for row in rows)
            else:
                list(self._chosen(life, progress))
                content, losses = saving.encode(life, self._format or "grid")
                file.write(saving.packed(self._path, content))
        return losses

    def _chosen(self, life: Life[AnyCell], progress: Progress | None) -> Iterator[Generation]:
        each = through(life, self._generations, self._every or self._generations or 1, progress)
        return (g for g in each if self._every or g.number == self._generations)
