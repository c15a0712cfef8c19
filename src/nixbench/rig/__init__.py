"""Boot a candidate's systems with real programs, for a judge to probe. docs/rig.md has the design."""
