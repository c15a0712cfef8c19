"""Build and boot a candidate's systems, and probe them. A task that imports this sets `rig = true`."""

from ..criteria import AFTER_BASELINE, AFTER_CRITERION
from .gateway import Gateway
from .machines import Client, DaemonStart, Host, RunningMachine
from .session import RigSession
from .sharing import once

rig = RigSession()
"""The one rig of a grading. It starts when it is first used."""
AFTER_BASELINE.append(rig.leave_starter)
AFTER_CRITERION.append(rig.after_criterion)

__all__ = ["Client", "DaemonStart", "Gateway", "Host", "RigSession", "RunningMachine", "once", "rig"]
