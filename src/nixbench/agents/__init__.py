"""Adapters and the model gateway."""
