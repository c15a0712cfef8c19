"""What an adapter says about its CLI. It starts nothing and writes no file."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from nixbench.agents.gateway.providers import APIS, DUMMY_KEY, LoginToken, Provider
from nixbench.errors import InputError, did_you_mean

UNSET = "default"
"""The effort that names none, for models that take none. Every adapter has it."""
THINKING_LEVELS = ("minimal", "low", "medium", "high", "xhigh")
"""Gemini's."""
PREFIXES: dict[str, Provider] = {
    "openai": "openai",
    "anthropic": "anthropic",
    "gemini": "gemini",
    "google": "gemini",
}


@dataclass(frozen=True)
class Target:
    provider: Provider
    model: str
    """As the provider names it."""

    @property
    def key_variables(self) -> tuple[str, ...]:
        """Where the user keeps the real key."""
        return APIS[self.provider].key_variables


def has_thinking_levels(target: Target) -> bool:
    """They came with Gemini 3. Earlier models take a number of tokens."""
    return target.provider == "gemini" and not target.model.startswith(("gemini-1", "gemini-2"))


def thinking_config(target: Target, effort: str) -> dict[str, object] | None:
    """Gemini's own setting, for CLIs that would drop or change a level that they don't know the model to have."""
    known = has_thinking_levels(target) and effort in THINKING_LEVELS
    return {"includeThoughts": True, "thinkingLevel": effort} if known else None


def api_effort(target: Target, effort: str) -> str:
    """Gemini has no level called max, so there it means the model's highest."""
    return top_api_effort(target) if effort == "max" and has_thinking_levels(target) else effort


def top_api_effort(target: Target) -> str:
    """For CLIs that pass any effort on, since an API refuses one that is above the model's highest."""
    if gpt := re.match(r"gpt-(\d+)(?:\.(\d+))?", target.model):
        version = (int(gpt[1]), int(gpt[2] or 0))
        steps = (((5, 6), "max"), ((5, 2), "xhigh"), ((5, 0), "high"))
        return next((effort for since, effort in steps if version >= since), UNSET)
    if re.match(r"claude-3-(?!7)|gemini-(1|2\.0)", target.model):
        return UNSET
    if re.match(r"gemini-4-(hydrogen|neon)", target.model):
        return "xhigh"
    before_max = re.search(r"^claude-3|-4(-[015])?(-\d{8})?$", target.model)
    return "max" if target.model.startswith("claude-") and not before_max else "high"


@dataclass(frozen=True, kw_only=True)
class LaunchRequest:
    target: Target
    effort: str
    instruction: str
    home: str
    """The agent's empty home folder, as the agent sees it."""
    gateway_url: str = ""
    """Such as http://127.0.0.1:4000, with no path."""
    key: str = DUMMY_KEY
    version: str = ""
    """The CLI's."""
    other_server: bool = False
    """The gateway leads to a `--base-url`, which may have only this model and the commonest protocol."""

    def if_effort(self, *arguments: str) -> tuple[str, ...]:
        return () if self.effort == UNSET else arguments


@dataclass(frozen=True, kw_only=True)
class Invocation:
    argv: tuple[str, ...]
    """Starts with the program's bare name. Run it in the worktree, with stdin closed."""
    env: Mapping[str, str] = field(default_factory=dict)
    home_files: Mapping[str, str] = field(default_factory=dict)
    """Text by path within the home folder."""


@dataclass(frozen=True, kw_only=True)
class Login:
    """A subscription. The gateway holds its token, and the agent has a dummy."""

    hint: str
    """How to get one."""
    read: Callable[[], LoginToken | None]
    """Called before each trial, on the machine that runs it. Raises `InputError` for one that can't be used."""
    launch: Callable[[LaunchRequest], Invocation]
    variable: str | None = None
    """Where the user keeps the token, if in a variable."""
    route: Callable[[LoginToken], LoginToken] | None = None
    """Asks the provider where this account's requests go. Not called with `--base-url`."""


@dataclass(frozen=True, kw_only=True)
class Adapter:
    name: str
    program: str
    install_hint: str
    providers: tuple[Provider, ...]
    """The first takes the models whose names point to no other."""
    efforts: tuple[str, ...]
    """Lowest first."""
    launch: Callable[[LaunchRequest], Invocation]
    top_effort: Callable[[Target], str] | None = None
    """Where the highest effort depends on the model."""
    sent_effort: Callable[[Target, str], str] | None = None
    """Where the CLI lowers or drops an effort that the model lacks: what it sends in its place."""
    login: Login | None = None
    login_files: tuple[str, ...] = ()
    """Where it keeps a login, within the home folder. `--agent-file` refuses to copy these."""
    version_arguments: tuple[str, ...] = ("--version",)
    version_env: Mapping[str, str] = field(default_factory=dict)
    version_pattern: str = r"\b(\d+\.\d+\.\d+[\w.+-]*)"

    def parse_version(self, output: str) -> str | None:
        found = re.search(self.version_pattern, output)
        return found[1] if found else None

    def target(self, model: str, *, other_server: bool = False) -> Target:
        """A CLI for several providers takes PROVIDER/MODEL, and otherwise goes by the model's name.

        Another server's names have slashes of their own, so there the name stays whole.
        """
        if not re.fullmatch(r"[\w@/.][\w@/.:+\[\]-]{0,199}(?<!/)", model, re.ASCII):
            raise InputError(f'--model is "{model}"; give the name that its API uses, such as gpt-5.5')
        prefix, _, rest = model.partition("/")
        if len(self.providers) > 1 and rest and not other_server and PREFIXES.get(prefix) in self.providers:
            return Target(PREFIXES[prefix], rest)
        guess = {"claude": "anthropic", "gemini": "gemini"}.get(model.partition("-")[0])
        return Target(next((each for each in self.providers if each == guess), self.providers[0]), model)

    def effort(self, target: Target, asked: str | None = None) -> str:
        """The effort to run at: the highest, unless another was asked for."""
        offered = (UNSET, *self.efforts)
        if asked is None:
            asked = self.top_effort(target) if self.top_effort else offered[-1]
        elif asked not in offered:
            raise InputError(
                f'--effort is "{asked}"{did_you_mean(asked, offered)}; {self.name} has {", ".join(offered)}'
            )
        return self.sent_effort(target, asked) if self.sent_effort and asked != UNSET else asked
