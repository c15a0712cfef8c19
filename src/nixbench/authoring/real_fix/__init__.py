"""Make a task of a real fix: two commits of a git repository."""
