"""The geometry of pass rate against time or cost. `plot.svg` draws it."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from nixbench.report.figures import Figures
from nixbench.site import formats
from nixbench.site.axes import make_scale
from nixbench.site.labels import Box, Label, Placer
from nixbench.site.views import AgentView

COLOURS = 6
FEW = 4
MOST_BARS_AVOIDED = 24
LONGEST_NAME = 26


@dataclass(frozen=True)
class Measure:
    name: str
    title: str
    value: Callable[[Figures], float | None]
    show: Callable[[float], str]
    is_lower_bound: Callable[[Figures], bool] = lambda _: False


@dataclass(frozen=True)
class Size:
    name: str
    width: int
    height: int
    ticks: int
    labels: int


MEASURES = (
    Measure("time", "Agent time for one run", lambda figures: figures.agent_seconds, formats.duration),
    Measure(
        "cost",
        "Cost of one run",
        lambda figures: figures.usage.cost_usd,
        formats.money,
        lambda figures: figures.usage.lower_bound,
    ),
)
WIDE, NARROW = Size("wide", 1080, 420, 8, 24), Size("narrow", 340, 380, 4, 5)


@dataclass
class Point:
    agent: AgentView
    value: float
    rate: float
    summary: str
    x: float
    y: float
    top: float
    bottom: float
    colour: int = 0
    frontier: bool = False
    label: Label | None = None


@dataclass(frozen=True)
class Plot:
    measure: Measure
    size: Size
    frame: Box
    log: bool
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    points: list[Point]
    series: list[list[Point]]
    """One model in one harness, by rising effort."""
    frontier: list[Point]
    left_out: int
    lower_bounds: list[AgentView]
    """Those that may belong further right than they are drawn."""


def make_plot(agents: Sequence[AgentView], measure: Measure, size: Size) -> Plot | None:
    """`agents` are best first. Those whose time or cost is unknown are left out."""
    known = [
        (a, a.row, v)
        for a in agents
        if a.row.ci95 and (v := measure.value(a.row)) is not None and 0 <= v < math.inf
    ]
    if not known:
        return None
    if len(known) <= FEW:
        size = replace(size, height=300)
    frame = Box(40, 32, size.width - 8, size.height - 46)
    scale = make_scale([value for _, _, value in known], size.ticks, time=measure.name == "time")

    def x(value: float) -> float:
        return round(frame.left + 14 + scale.share(value) * (frame.right - frame.left - 28), 1)

    def y(rate: float) -> float:
        return round(frame.bottom - rate * (frame.bottom - frame.top), 1)

    points = []
    for agent, figures, value in known:
        rate, (low, high) = figures.pass_at_1 or 0, figures.ci95 or (0, 0)
        summary = f"{formats.percent(rate)} ({formats.span(figures.ci95)}), {measure.show(value)}"
        summary += " or more" * measure.is_lower_bound(figures)
        points.append(Point(agent, value, rate, summary, x(value), y(rate), y(high), y(low)))
    series, frontier = _series(points), _frontier(points)
    lines = [((a.x, a.y), (b.x, b.y)) for members in series[:COLOURS] for a, b in pairwise(members)]
    bars = [((point.x, point.top), (point.x, point.bottom)) for point in points[:MOST_BARS_AVOIDED]]
    lines += [((a.x, a.y), (b.x, a.y)) for a, b in pairwise(frontier)]
    lines += [((b.x, a.y), (b.x, b.y)) for a, b in pairwise(frontier)]
    lines += [((frontier[-1].x, frontier[-1].y), (frame.right, frontier[-1].y))]
    room = Box(frame.left, 6, size.width, frame.bottom)
    _label(series, Placer(room, [(point.x, point.y) for point in points], bars, lines), size)
    return Plot(
        measure=measure,
        size=size,
        frame=frame,
        log=scale.log,
        x_ticks=[(x(tick), measure.show(tick)) for tick in scale.ticks],
        y_ticks=[(y(quarter / 4), formats.percent(quarter / 4)) for quarter in range(5)],
        points=points,
        series=series,
        frontier=frontier,
        left_out=len(agents) - len(known),
        lower_bounds=[agent for agent, figures, _ in known if measure.is_lower_bound(figures)],
    )


def _series(points: Sequence[Point]) -> list[list[Point]]:
    found = defaultdict(list)
    for point in points:
        config, row = point.agent.row.config, point.agent.row
        named = row.config.model and config.effort
        series = point.agent.runs[-1].metadata.series
        found[series or (config.model if named else row.row_id), config.harness, config.scripted].append(
            point
        )
    for place, members in enumerate(found.values(), 1):
        members.sort(key=_effort)
        for point in members:
            point.colour = place if place <= COLOURS else 0
    return list(found.values())


def _effort(point: Point) -> tuple[int, float]:
    return formats.effort_place(point.agent.row.config.effort), point.value


def _frontier(points: Sequence[Point]) -> list[Point]:
    """Those that nothing beats on both axes. A script is no rival to a model, so it counts only among scripts."""
    rivals = [point for point in points if not point.agent.row.config.scripted] or points
    found: list[Point] = []
    for point in sorted(rivals, key=lambda point: (point.value, -point.rate)):
        if (
            not found
            or point.rate > found[-1].rate
            or (point.value, point.rate) == (found[-1].value, found[-1].rate)
        ):
            point.frontier = True
            found.append(point)
    return found


def _label(series: Sequence[Sequence[Point]], placer: Placer, size: Size) -> None:
    """Each line's best point bears its name, and its other points their efforts."""
    names = [members[0].agent.name for members in series]
    ordered = sorted(series, key=lambda members: not any(point.frontier for point in members))
    named, crowded = [], len(series) > max(size.labels, 2 * COLOURS)
    for members in ordered[: size.labels // 2 if crowded else size.labels]:
        best = max(members, key=lambda point: point.rate)
        agent, config = best.agent, best.agent.row.config
        name = agent.name if len(agent.name) <= LONGEST_NAME else f"{agent.name[: LONGEST_NAME - 1]}…"
        scripted = config.scripted and "scripted" not in name.lower()
        parts = (name, names.count(agent.name) > 1 and config.harness, config.effort, scripted and "scripted")
        best.label = placer.place(" · ".join(part for part in parts if part), best.x, best.y)
        named += [point for point in members if point is not best and best.label]
    for point in named if len(ordered) + len(named) <= size.labels else ():
        if effort := point.agent.row.config.effort:
            point.label = placer.place(effort[:LONGEST_NAME], point.x, point.y)
