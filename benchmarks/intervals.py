"""Measure intervals and verdicts on simulated studies whose truth is known. Exits 1 on a missed target."""

import argparse
import itertools
import sys
import time
from dataclasses import dataclass

import numpy as np

from nixbench.stats import compare, rank_ranges
from nixbench.stats.intervals import task_bounds
from nixbench.stats.paired import difference_bounds, verdict_signs
from nixbench.stats.rates import Floats

TASKS = (18, 26, 35, 44)
RATES = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
TRIALS = (1, 2, 3, 5, 10)
# A beta distribution's a + b: the smaller, the more tasks are nearly always or nearly never passed.
CONCENTRATIONS = {"similar": 20.0, "spread": 2.0, "bimodal": 0.5, "strongly bimodal": 0.1}
MIXES = (*CONCENTRATIONS, "all or nothing", "three tiers")


@dataclass(frozen=True)
class Cell:
    mix: str
    tasks: int
    rate: float
    trials: int

    def chances(self, generator: np.random.Generator, studies: int) -> Floats:
        """Each study's tasks, drawn from a population whose mean chance of a pass is exactly `rate`."""
        shape = (studies, self.tasks)
        if weight := CONCENTRATIONS.get(self.mix):
            return generator.beta(self.rate * weight, (1 - self.rate) * weight, shape)
        middle = min(self.rate, 1 - self.rate) if self.mix == "three tiers" else 0.0
        shares = [1 - self.rate - middle / 2, middle, self.rate - middle / 2]
        return generator.choice([0.0, 0.5, 1.0], shape, p=shares)

    def observe(self, generator: np.random.Generator, chances: Floats) -> Floats:
        return generator.binomial(self.trials, chances) / self.trials


@dataclass(frozen=True)
class Measured:
    mix: str
    coverage: float
    twin_alarms: float  # two agents with the same chance on every task
    rival_alarms: float  # two with the same mean, good at different tasks
    difference_coverage: float  # before widening to zero, which can only add to it
    # Against the differences that `compare` calls detectable; NaN where no agent can be that much better.
    power: float
    power_whole_tasks: float


def measure(cell: Cell, generator: np.random.Generator, studies: int) -> Measured:
    chances = cell.chances(generator, studies)
    agent, twin = cell.observe(generator, chances), cell.observe(generator, chances)
    rival = cell.observe(generator, cell.chances(generator, studies))
    low, high = task_bounds(agent)

    def stronger(gap: float, count: int) -> Floats:
        """The differences from an agent that has mastered some tasks, and is a twin on the rest."""
        mastered = generator.random((count, cell.tasks)) < gap / (1 - cell.rate)
        return np.where(mastered, 1.0, twin[:count]) - agent[:count]

    gap = min(0.15, 1 - cell.rate)
    gap_low, gap_high = difference_bounds(stronger(gap, studies))
    passes = np.rint(np.stack([agent[:15], twin[:15]], axis=1) * cell.trials)
    claims = [compare(a, cell.trials, b, cell.trials) for a, b in passes]
    spread = float(np.median([claim.detectable or 1.0 for claim in claims]))
    whole = float(np.median([claim.detectable_whole_tasks or 1.0 for claim in claims]))
    room, few = 1 - cell.rate, min(studies, 100)
    lifted = cell.observe(generator, 1 - (1 - chances[:few]) * max(0.0, 1 - spread / room))
    return Measured(
        cell.mix,
        float(np.mean((low <= cell.rate) & (cell.rate <= high))),
        float(np.mean(verdict_signs(agent - twin) != 0)),
        float(np.mean(verdict_signs(agent - rival) != 0)),
        float(np.mean((gap_low <= gap) & (gap <= gap_high))),
        float(np.mean(verdict_signs(lifted - agent[:few]) > 0)) if spread <= room else np.nan,
        float(np.mean(verdict_signs(stronger(whole, few)) > 0)) if whole <= room else np.nan,
    )


def summarise(name: str, cells: list[Measured]) -> list[str]:
    """Print a row, and return the targets that it misses."""
    coverage = np.array([cell.coverage for cell in cells])
    twins = np.array([cell.twin_alarms for cell in cells])
    rivals = np.array([cell.rival_alarms for cell in cells])
    gaps = np.array([cell.difference_coverage for cell in cells])
    pairs = [(coverage, np.min), (twins, np.max), (rivals, np.max), (gaps, np.min)]
    columns = [f"{values.mean():.1%} ({worst(values):.1%})" for values, worst in pairs]
    powers = np.nanmean([(cell.power, cell.power_whole_tasks) for cell in cells], axis=0)
    print("|", " | ".join([name, *columns, f"{powers[0]:.0%}, {powers[1]:.0%}"]), "|")
    targets = {
        "mean coverage is outside 93% to 98%": 0.93 <= coverage.mean() <= 0.98,
        "a cell's coverage is below 90%": coverage.min() >= 0.90,
        "a cell's false alarms are above 5%": max(twins.max(), rivals.max()) <= 0.05,
    }
    return [f"{name}: {miss}" for miss, met in targets.items() if not met]


def time_ranks(generator: np.random.Generator) -> None:
    chances = generator.beta(2, 2, 44) ** generator.uniform(0.2, 3, (100, 1))
    passes = generator.binomial(10, chances)
    start = time.process_time()
    rank_ranges(passes, 10)
    print(f"Rank ranges of 100 agents, 44 tasks, 10 trials: {time.process_time() - start:.2f} CPU seconds")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=4000, help="in each cell; fewer may miss by chance")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    generator = np.random.default_rng(options.seed)
    grid = [Cell(*values) for values in itertools.product(MIXES, TASKS, RATES, TRIALS)]
    cells = [measure(cell, generator, options.studies) for cell in grid]
    print(f"{len(grid):,} cells of {options.studies:,} studies. Mean over cells, and (the worst cell).")
    print(
        "| Mix | Coverage | False alarms, twins | False alarms, rivals | Coverage of a difference | Power |"
    )
    print("|---|---|---|---|---|---|")
    misses = [miss for mix in MIXES for miss in summarise(mix, [cell for cell in cells if cell.mix == mix])]
    misses += summarise("whole grid", cells)
    time_ranks(generator)
    for miss in misses:
        print(miss, file=sys.stderr)
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
