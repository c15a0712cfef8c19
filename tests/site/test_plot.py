from nixbench.report.load import load_results
from nixbench.results.usage import Usage
from nixbench.site.plot import MEASURES, WIDE, make_plot
from nixbench.site.scrub import Scrubber
from nixbench.site.views import board_views
from tests.support.stored_runs import store_run


def by_cost(results, agents):
    for name, (outcomes, cost, config) in agents.items():
        store_run(results, name, outcomes, trial={"usage": Usage(cost_usd=cost)}, **config)
    (view,) = board_views(load_results(results).runs, Scrubber(), redacted=False, suite_sizes={})
    return make_plot(view.ranked, MEASURES[1], WIDE)


def names(points):
    return [point.agent.row.agent_id for point in points]


def test_the_frontier_is_the_models_that_none_beats_on_both_axes(tmp_path):
    agents = {
        "cheap": ("Pfff", 1, {}),
        "beaten": ("PPff", 50, {}),
        "best": ("PPPf", 20, {}),
        "script": ("PPPP", 0.1, {"scripted": True}),
        "unpriced": ("PPPP", None, {}),
    }
    plot = by_cost(tmp_path, agents)
    assert names(plot.frontier) == ["cheap", "best"]
    assert plot.left_out == 1
    assert all(plot.frame.left < p.x < plot.frame.right and p.top <= p.y <= p.bottom for p in plot.points)


def test_a_line_joins_the_efforts_of_one_model_in_one_harness_in_order(tmp_path):
    agents = {
        effort: ("Pf", cost, {"model": "m", "effort": effort})
        for cost, effort in enumerate(("high", "low", "medium"))
    }
    agents["elsewhere"] = ("ff", 1, {"model": "m", "effort": "low", "harness": "pi"})
    assert [names(line) for line in by_cost(tmp_path, agents).series] == [
        ["low", "medium", "high"],
        ["elsewhere"],
    ]
