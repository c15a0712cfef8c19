"""A sandbox's only way out: a relay to one model API, and a proxy for the hosts that were allowed.

Start at `session`. It alone, with what it imports, needs aiohttp; `settings`, `providers`, `budget`,
`record`, `provider_errors` and `diagnosis` are cheap to import.
"""
