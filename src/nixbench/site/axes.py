"""The plot's horizontal scale."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

LOG_FROM_RATIO = 12
TIME_STEPS = (15, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 18000, 36000)
TIME_TICKS = (0.001, 0.01, 0.1, 0.3, 1, 3, 10, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 18000, 36000)


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    log: bool
    ticks: list[float]

    def share(self, value: float) -> float:
        if self.log:
            return math.log(value / self.low) / math.log(self.high / self.low)
        return value / self.high


def make_scale(values: Sequence[float], most_ticks: int, *, time: bool) -> Scale:
    least, most = min(values), max(values)
    if least > 0 and most / least >= LOG_FROM_RATIO:
        low, high = least / 1.4, most * 1.4
        rounds = TIME_TICKS if time else [m * 10.0**e for e in range(-6, 7) for m in (1, 2, 5)]
        ticks = [tick for tick in rounds if low <= tick <= high]
        return Scale(low, high, True, ticks[:: max(1, math.ceil(len(ticks) / most_ticks))])
    high = max(most, 0.001) * 1.15 if most else 1.0
    rough = high / most_ticks
    step = next(s for m in (1, 2, 5, 10) if (s := m * 10.0 ** math.floor(math.log10(rough))) >= rough)
    if time and rough > 10:
        step = next((s for s in TIME_STEPS if s >= rough), step)
    return Scale(0, high, False, [step * i for i in range(int(high / step) + 1)])
