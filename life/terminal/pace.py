"""How fast the viewer runs."""

from typing import NamedTuple

FULL_RATE = 16  # milliseconds between frames; a screen shows no more than this gives
SLOWEST = 60_000
LONGEST_STEP = 1 << 160


class Pace(NamedTuple):
    """Frames come faster up to the full rate. Past that, each frame takes more generations."""

    refresh: float  # milliseconds between frames
    step: int = 1  # generations a frame

    def faster(self) -> "Pace":
        """Twice as fast."""
        if self.refresh > FULL_RATE:
            return self._replace(refresh=self.refresh / 2)
        return self._replace(step=min(2 * self.step, LONGEST_STEP))

    def slower(self) -> "Pace":
        """Half as fast."""
        if self.step > 1:
            return self._replace(step=self.step // 2)
        if 2 * self.refresh > SLOWEST:
            return self
        return self._replace(refresh=max(1, 2 * self.refresh))
