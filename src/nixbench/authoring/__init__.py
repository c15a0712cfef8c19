"""Validate, audit and the life of a task."""
