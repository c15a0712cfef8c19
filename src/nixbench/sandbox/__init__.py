"""The only place that starts an untrusted process."""
