import pytest

from nixbench.kit import Unmet, require
from nixbench.kit.story import Story


class Evening(Story):
    def __init__(self):
        super().__init__(["doors", "bar", "show"])
        self.happened = []

    def events(self):
        self.stage = "at seven"
        yield self.check("doors", require, False, "they are locked")
        self.happened.append("interval")
        self.stage = "at nine"
        yield self.check("doors", self.happened.append, "doors again")
        yield self.check("bar", require, True, "it is dry")
        self.unsettled.remove("bar")
        raise Unmet("the power is off")


def test_a_story_stops_at_the_fault_of_the_criterion_that_is_followed():
    evening = Evening()
    with pytest.raises(Unmet, match="at seven: they are locked"):
        evening.follow("doors")
    assert evening.happened == []


def test_a_story_that_cannot_go_on_costs_only_the_criteria_that_are_unsettled():
    evening = Evening()
    evening.follow("bar")
    assert evening.happened == ["interval"]
    with pytest.raises(Unmet, match="at nine, the story can't go on: the power is off"):
        evening.follow("show")
    with pytest.raises(Unmet, match="at seven"):
        evening.follow("doors")
