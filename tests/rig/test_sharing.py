import pytest

from nixbench.kit import Unmet
from nixbench.kit.criteria import AFTER_BASELINE
from nixbench.kit.rig import once


def test_work_is_done_once_whether_it_succeeds_or_fails():
    tried = []

    @once
    def boot(name):
        tried.append(name)
        if name == "broken":
            raise Unmet("broken doesn't boot")
        return name.upper()

    for _ in range(2):
        assert boot("shop") == "SHOP"
        with pytest.raises(Unmet, match="broken doesn't boot"):
            boot("broken")
    assert tried == ["shop", "broken"]


def test_what_was_made_for_the_baseline_is_made_again_for_the_candidate():
    client = once(object)
    first = client()
    for finish in AFTER_BASELINE:
        finish()
    assert client() is not first
    assert client() is client()
