"""Measure the intervals of cost, time and progress on simulated studies whose truth is known. Exits 1 on a missed target."""

import argparse
import itertools
import sys

import numpy as np

from nixbench.stats.amounts import amount_bounds, share_bounds
from nixbench.stats.intervals import t_quantile
from nixbench.stats.paired import difference_bounds

TASKS = (18, 26, 35, 44)
TRIALS = (1, 3, 10)
RATIOS = (1, 1.3, 2, 5)
# Standard deviations of logarithms: between tasks; and for each agent, between its tasks and between its trials.
SPREADS = {
    "alike tasks": (0.3, (0.15, 0.25), (0.15, 0.25)),
    "unlike tasks": (1.0, (0.3, 0.5), (0.3, 0.5)),
    "two suites": (0.4, (0.3, 0.4), (0.3, 0.4)),
    "one erratic agent": (0.5, (0.7, 0.7), (0.15, 0.2)),
    "rare runaways": (0.4, (0, 0.3), (0, 0.3)),
}
RUNAWAY_CHANCES, RUNAWAY_SIZE = (0.1, 0.02), 10
# No interval can allow for what is both rare and large, so this mix shows the method's limit, and has no target.
UNTARGETED = "rare runaways"
LEVELS, GAPS = (0.2, 0.5, 0.8), (0, 0.15)
CONCENTRATIONS = {"progress, similar tasks": 20.0, "progress, unlike tasks": 0.5}


def amounts(generator, mix, shape, ratio):
    """The differences of two agents whose true means are `ratio` and 1. `shape` is studies, tasks and trials."""

    def factor(spread, size):
        return generator.lognormal(-(spread**2) / 2, spread, size)

    between_tasks, *agents = SPREADS[mix]
    tasks = (*shape[:2], 1)
    sizes = factor(between_tasks, tasks)
    if mix == "two suites":
        sizes *= np.where(generator.random(tasks) < 0.4, 10, 1) / 4.6
    means = []
    for (own, noise), chance in zip(agents, RUNAWAY_CHANCES, strict=True):
        trials = sizes * factor(own, tasks) * factor(noise, shape)
        if mix == UNTARGETED:
            trials = np.where(generator.random(shape) < chance, RUNAWAY_SIZE, trials)
            trials /= 1 + (RUNAWAY_SIZE - 1) * chance
        means.append(trials.mean(axis=-1))
    return ratio * means[0] - means[1]


def progress(generator, mix, shape, level, gap):
    """The differences on tasks of four criteria, where A has mastered enough tasks to be `gap` ahead of B."""
    weight, tasks = CONCENTRATIONS[mix], shape[:2]
    chances = generator.beta(level * weight, (1 - level) * weight, tasks)
    a, b = generator.binomial(4 * shape[2], chances, (2, *tasks)) / (4 * shape[2])
    return np.where(generator.random(tasks) < gap / (1 - level), 1.0, a) - b


def covered(bounds, truth):
    return np.mean((bounds[0] <= truth) & (truth <= bounds[1]))


def plain_t(differences):
    tasks = differences.shape[-1]
    half = t_quantile(tasks) * differences.std(axis=-1, ddof=1) / np.sqrt(tasks)
    return differences.mean(axis=-1) - half, differences.mean(axis=-1) + half


def cells(generator, mix, studies):
    """Each cell's true difference, the coverage of its interval, and that of a plain t interval."""
    for shape in itertools.product([studies], TASKS, TRIALS):
        for ratio in RATIOS if mix in SPREADS else ():
            found = amounts(generator, mix, shape, ratio)
            yield ratio - 1, covered(amount_bounds(found), ratio - 1), covered(plain_t(found), ratio - 1)
        for level, gap in itertools.product(LEVELS, GAPS) if mix in CONCENTRATIONS else ():
            found = progress(generator, mix, shape, level, gap)
            # Widening to zero takes a permutation test for each study, and can only add to the coverage of a gap.
            bounds = difference_bounds(found) if gap else share_bounds(found)
            yield gap, covered(bounds, gap), covered(plain_t(found), gap)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=4000, help="in each cell; fewer may miss by chance")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    generator, misses = np.random.default_rng(options.seed), []
    print("| Mix | Coverage | False alarms | Coverage of plain t |\n|---|---|---|---|")
    for mix in (*SPREADS, *CONCENTRATIONS):
        truths, coverage, plain = np.array(list(cells(generator, mix, options.studies))).T
        alarms = 1 - coverage[truths == 0]
        columns = [(coverage, np.min), (alarms, np.max), (plain, np.min)]
        print("|", " | ".join([mix, *(f"{x.mean():.1%} ({worst(x):.1%})" for x, worst in columns)]), "|")
        targets = {
            "mean coverage is below 93%": coverage.mean() >= 0.93,
            "a cell's coverage is below 90%": coverage.min() >= 0.90,
            "a cell's false alarms are above 5%": alarms.max() <= 0.05,
        }
        misses += [f"{mix}: {miss}" for miss, met in targets.items() if not met and mix != UNTARGETED]
    for miss in misses:
        print(miss, file=sys.stderr)
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
