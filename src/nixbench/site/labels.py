"""Places labels beside their points. One that has no free place is left out rather than laid over another."""

import math
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

# Labels are set in monospace at 11 units, so that their widths are known without the font.
LETTER, LINE, POINT = 6.7, 15, 6
NEAR, SPACE = 12, 20
REACHES = (NEAR, 24, 40, 60, 80, 105)
LINE_STEP = 8
BAR, FEW_POINTS = 4, 6
DIRECTIONS = ((1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1), (0, -1), (0, 1))
Spot = tuple[float, float]
Segment = tuple[Spot, Spot]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def meets(self, other: "Box") -> bool:
        return (
            self.left < other.right
            and other.left < self.right
            and self.top < other.bottom
            and other.top < self.bottom
        )

    def distance(self, spot: Spot) -> float:
        x, y = spot
        return math.hypot(max(self.left - x, 0, x - self.right), max(self.top - y, 0, y - self.bottom))

    def holds(self, other: "Box") -> bool:
        return (
            self.left <= other.left
            and other.right <= self.right
            and self.top <= other.top
            and other.bottom <= self.bottom
        )


@dataclass(frozen=True)
class Label:
    text: str
    x: float
    y: float
    """Of the baseline."""
    leader: Spot | None
    """Where a line from the point ends, if the label is not next to it."""


class Placer:
    def __init__(
        self, frame: Box, points: Sequence[Spot], bars: Sequence[Segment], lines: Sequence[Segment]
    ) -> None:
        self._frame, self._points = frame, points
        self._bars = [Box(x - BAR, top - BAR, x + BAR, bottom + BAR) for (x, top), (_, bottom) in bars]
        self._lines = [dot for start, end in lines for dot in _along(start, end)]
        self._labels: list[Box] = []
        self._leaders: list[Box] = []

    def place(self, text: str, x: float, y: float) -> Label | None:
        """The nearest free place that covers no bar and no line; failing that, no bar."""
        free = (
            place for place in _places(x, y, text_width(text), self._frame) if self._is_free(*place, (x, y))
        )
        # Among many points, long leaders would be harder to read than the crossings that they avoid.
        tried = list(islice(free, None if len(self._points) <= FEW_POINTS else len(DIRECTIONS)))
        if not tried:
            return None
        box, leader = min(
            tried, key=lambda place: [any(map(place[0].meets, marks)) for marks in (self._bars, self._lines)]
        )
        self._labels.append(box)
        self._leaders += _along((x, y), leader) if leader else []
        return Label(text, round(box.left, 1), round(box.bottom - 3.5, 1), leader)

    def _is_free(self, box: Box, leader: Spot | None, own: Spot) -> bool:
        # Two labels in one line with little between them read as one.
        spaced = box._replace(left=box.left - SPACE, right=box.right + SPACE)
        if not self._frame.holds(box) or any(map(spaced.meets, self._labels)):
            return False
        # With no leader, a label is taken for that of the nearest point.
        least = POINT + 2 if leader else box.distance(own) - 0.5
        if any(box.distance(point) < least for point in self._points) or any(map(box.meets, self._leaders)):
            return False
        return not (leader and any(dot.meets(other) for dot in _along(own, leader) for other in self._labels))


def text_width(text: str) -> float:
    return LETTER * sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def _along(start: Spot, end: Spot) -> list[Box]:
    steps = int(math.dist(start, end) / LINE_STEP) + 1
    spots = ([a + (b - a) * step / steps for a, b in zip(start, end, strict=True)] for step in range(steps))
    return [Box(x - 1, y - 1, x + 1, y + 1) for x, y in spots]


def _places(x: float, y: float, width: float, frame: Box) -> Iterator[tuple[Box, Spot | None]]:
    for reach in REACHES:
        for across, down in DIRECTIONS:
            step = reach / math.hypot(across, down)
            near_x, near_y = x + across * step, y + down * step
            left, top = near_x + (across - 1) * width / 2, near_y + (down - 1) * LINE / 2
            if not across:
                left = max(frame.left, min(left, frame.right - width))
            leader = (round(near_x, 1), round(near_y, 1)) if reach > NEAR else None
            yield Box(left, top, left + width, top + LINE), leader
