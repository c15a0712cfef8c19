"""Takes the place of the kit's `main.py` in `systems.py`: one default Nix process for each host."""

import importlib
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
evaluation = importlib.import_module("kit.evaluation")


class OneForEachHost:
    def __init__(self, stage, tree):
        self._stage, self._tree, self._hosts = stage, tree, {}

    def probe(self, name, arguments, *, view, variant):
        # A probe's first argument names its host.
        host = repr(arguments[:1])
        if host not in self._hosts:
            self._hosts[host] = evaluation.Evaluator(self._stage, self._tree)
        return self._hosts[host].probe(name, arguments, view=view, variant=variant)


evaluation.HEAP.clear()
importlib.import_module("kit.candidate").Evaluator = OneForEachHost
sys.exit(importlib.import_module("kit.grade").grade(sys.argv[1]))
