"""Run with Harbor's Python: prints, as JSON, its validator's errors for each file given."""

import json
import sys

from harbor.utils.trajectory_validator import TrajectoryValidator


def errors(path):
    validator = TrajectoryValidator()
    return [] if validator.validate(path) else validator.get_errors()


print(json.dumps([errors(path) for path in sys.argv[1:]]))
