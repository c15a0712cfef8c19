"""Plan, schedule and resume."""
