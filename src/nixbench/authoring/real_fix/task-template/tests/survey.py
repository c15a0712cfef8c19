"""Takes the evaluator's place while the task is made, and is then removed. Arguments: the tree, and the roots."""

import json
import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(os.environ["NIXBENCH_KIT"]).parent))

from kit import Candidate
from kit.confinement import Stage
from kit.outputs import survey

with Stage(Path(sys.argv[1])) as stage:
    found = survey(Candidate(stage, stage.workdir), sys.argv[2:])
Path(os.environ["NIXBENCH_SCORE_FILE"]).write_text(json.dumps(found))
