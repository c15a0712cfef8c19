"""The arena's flags as settings."""

import os
from argparse import Namespace
from pathlib import Path

from nixbench.arena import settings
from nixbench.arena.settings import ArenaSettings, TurnstileKeys, VoteSettings
from nixbench.cli.arena_flags import NONE
from nixbench.errors import InputError

SECRET = "NIXBENCH_TURNSTILE_SECRET"


def arena_settings(arguments: Namespace, votes_url: str | None) -> ArenaSettings:
    usual = Path("showcase").resolve()
    avatars = arguments.avatar_host or settings.AVATAR_HOST
    return ArenaSettings(
        data=arguments.data or (usual if (usual / "cases.json").exists() else None),
        votes_url=votes_url,
        script_hosts=tuple(host for host in arguments.script_host or settings.SCRIPT_HOSTS if host != NONE),
        avatar_host=None if avatars == NONE else avatars,
        turnstile_host=arguments.turnstile_host or settings.TURNSTILE_HOST,
        node_modules=arguments.node_modules,
    )


def vote_settings(arguments: Namespace) -> VoteSettings:
    key, secret = arguments.turnstile_site_key, os.environ.get(SECRET, "").strip()
    if key and not secret:
        raise InputError(f"--turnstile-site-key: {SECRET} is not set; set it to the widget's secret key")
    if secret and not key:
        raise InputError(f"{SECRET}: is set, but no voter would be checked; add --turnstile-site-key")
    return VoteSettings(
        database=arguments.votes,
        origins=tuple(arguments.allow_origin or ()),
        proxies=tuple(arguments.trusted_proxy or ()),
        limit=settings.VOTE_LIMIT if arguments.vote_limit is None else arguments.vote_limit,
        turnstile=TurnstileKeys(site=key, secret=secret) if key else None,
    )
