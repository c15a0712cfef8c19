"""A sweep's configurations share one environment, so a key that is meant for one server could go to another."""

import os
from collections.abc import Sequence
from urllib.parse import urlsplit

from nixbench.agents.gateway.headers import key_header
from nixbench.agents.gateway.hosts import is_loopback
from nixbench.agents.gateway.providers import APIS, is_placeholder
from nixbench.study.readiness import Unready
from nixbench.trial.edit import Agent


def check_shared_keys(names: Sequence[str], agents: Sequence[Agent], *, keys_are_here: bool) -> None:
    """Servers on this machine don't count. A cluster's workers have keys of their own, which may be real."""
    for provider, api in APIS.items():
        key = next(filter(None, map(os.environ.get, api.key_variables)), "")
        if keys_are_here and (not key or is_placeholder(key)):
            continue
        takers: dict[str, str] = {}
        for name, agent in zip(names, agents, strict=True):
            config = agent.config
            if config.gateway == provider and not (config.login or key_header(provider, agent.headers)):
                host = urlsplit(config.base_url or api.url).hostname or ""
                if not is_loopback(host):
                    takers.setdefault(host, name)
        if len(takers) > 1:
            host, name = next(
                item for item in reversed(takers.items()) if item[0] != urlsplit(api.url).hostname
            )
            other = next(each for each in takers if each != host)
            raise Unready(
                f"{name}: {api.key_variables[0]} would go both to {host} and to {other}; give this one its own key, "
                'with header = "Authorization=VARIABLE" and "Bearer KEY" exported in that variable'
            )
