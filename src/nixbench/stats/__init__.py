"""Pure functions on per-task counts. docs/statistics.md gives the methods and the reasons.

`passes` and `trials` hold one whole number a task; one number for `trials` stands for every task. Where
several agents are taken, each is a row. Counts that make no sense raise ValueError.
"""

from nixbench.stats.amounts import PairedMeans, compare_amounts, compare_shares
from nixbench.stats.discrimination import discrimination
from nixbench.stats.intervals import Interval, run_interval, task_interval
from nixbench.stats.paired import Conclusion, PairedTest, compare, rank_ranges
from nixbench.stats.rates import pass_at_1, rates_at_k

__all__ = [
    "Conclusion",
    "Interval",
    "PairedMeans",
    "PairedTest",
    "compare",
    "compare_amounts",
    "compare_shares",
    "discrimination",
    "pass_at_1",
    "rank_ranges",
    "rates_at_k",
    "run_interval",
    "task_interval",
]
