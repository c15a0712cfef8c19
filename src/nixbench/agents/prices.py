"""What tokens cost: the table that ships in `genai-prices`, under the user's own file."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Annotated

import msgspec

from nixbench.errors import InputError
from nixbench.files import read_toml
from nixbench.results.usage import Usage

Rate = Annotated[float, msgspec.Meta(ge=0)]
MILLION = 1_000_000
ANY_PROVIDER = "litellm"
"""Has the table find the provider from the model's name, which may be PROVIDER/MODEL."""
EXAMPLE = '[models."NAME"] with input and output, in US dollars per million tokens'


class Rates(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """US dollars per million tokens. A cache rate that is left out is the input rate."""

    input: Rate
    output: Rate
    cached: Rate | None = None
    cache_write: Rate | None = None
    cache_write_1h: Rate | None = None


class Price(msgspec.Struct, frozen=True):
    """One model's rates."""

    rates: Rates
    long_prompts: tuple[tuple[int, Rates], ...] = ()
    """Ascending: a prompt longer than the number is billed, whole, at those rates."""

    def cost(self, usage: Usage, cache_write_1h_tokens: int = 0) -> float | None:
        """The cost of one request. Totals won't do, because the rates depend on the prompt's length."""
        if usage.input_tokens is None or usage.output_tokens is None:
            return None
        rates = self._rates(usage.input_tokens)
        cached, written = usage.cached_tokens or 0, usage.cache_write_tokens or 0
        long_lived = min(written, cache_write_1h_tokens)
        write_rate = _or(rates.cache_write, rates.input)
        return (
            max(0, usage.input_tokens - cached - written) * rates.input
            + cached * _or(rates.cached, rates.input)
            + (written - long_lived) * write_rate
            + long_lived * _or(rates.cache_write_1h, write_rate)
            + usage.output_tokens * rates.output
        ) / MILLION

    def ceiling(self, input_tokens: int, output_tokens: int) -> float:
        """The most that a request of at most these sizes can cost."""
        reachable = [self.rates, *(rates for start, rates in self.long_prompts if input_tokens > start)]
        return max(
            input_tokens * max(r.input, r.cached or 0, r.cache_write or 0, r.cache_write_1h or 0)
            + output_tokens * r.output
            for r in reachable
        ) / MILLION  # fmt: skip

    def _rates(self, input_tokens: int) -> Rates:
        longer = (rates for start, rates in reversed(self.long_prompts) if input_tokens > start)
        return next(longer, self.rates)


@dataclass(frozen=True)
class Prices:
    overrides: Mapping[str, Rates] = field(default_factory=dict)
    """By the model's exact name, as it is sent."""
    likes: Mapping[str, str] = field(default_factory=dict)
    """By the same: the listed model whose price it has."""

    @classmethod
    def load(cls, path: Path | None = None) -> "Prices":
        if path is None:
            return cls()
        document = read_toml(path)
        models = document.get("models")
        if set(document) != {"models"} or not isinstance(models, dict):
            raise InputError(f"{path}: expected only tables of the form {EXAMPLE}")
        likes = {
            name: _like(path, name, t) for name, t in models.items() if isinstance(t, dict) and "like" in t
        }
        return cls({name: _checked(path, name, t) for name, t in models.items() if name not in likes}, likes)

    def find(self, provider: str, model: str, base_url: str | None = None) -> Price | None:
        """A reseller that the table knows by its URL has its own prices. Any other server may run anything, for free."""
        if model in self.overrides:
            return Price(self.overrides[model])
        if model in self.likes:
            return _listed(ANY_PROVIDER, self.likes[model], None)
        return _listed(provider, model, base_url)


def ask_for_price(model: str, server: str | None) -> str:
    """Says that none is known, and ends in the lines for a file of prices."""
    name = json.dumps(model, ensure_ascii=False)
    hosted = server and _listed(ANY_PROVIDER, model, None)
    return (
        f"no price is known for {name}{f' at {server}' if server else ''}. Save these lines as prices.toml, "
        "put in its rates, and give --prices prices.toml:\n\n"
        f"[models.{name}]\ninput = 0.0   # US dollars for a million tokens\noutput = 0.0\n"
        + (f"# For a proxy to the hosted model, replace both rates with: like = {name}\n" if hosted else "")
    )


def _like(path: Path, name: str, table: dict[str, object]) -> str:
    like = table["like"]
    if len(table) > 1:
        raise InputError(f'{path}: model "{name}": has both like and rates; keep one of them')
    if not isinstance(like, str) or not _listed(ANY_PROVIDER, like, None):
        raise InputError(f'{path}: model "{name}": no price is known for {like!r}; write {EXAMPLE}')
    return like


def _or(rate: float | None, fallback: float) -> float:
    return fallback if rate is None else rate


def _checked(path: Path, name: str, table: object) -> Rates:
    try:
        rates = msgspec.convert(table, Rates)
    except msgspec.ValidationError as error:
        raise InputError(f'{path}: model "{name}": {error}; write {EXAMPLE}') from None
    if not all(math.isfinite(rate or 0) for rate in msgspec.structs.astuple(rates)):
        raise InputError(f'{path}: model "{name}": a price is infinite; write {EXAMPLE}')
    return rates


@lru_cache(maxsize=256)
def _listed(provider: str, model: str, base_url: str | None) -> Price | None:
    from genai_prices.data_snapshot import get_snapshot
    from genai_prices.types import TieredPrices

    table = get_snapshot()
    try:
        seller = table.find_provider(None, None, base_url) if base_url else None
        _, found = table.find_provider_model(
            model, seller, "google" if provider == "gemini" else provider, None
        )
    except LookupError:
        return None
    listed = found.get_prices(datetime.now(UTC))
    columns = {
        "input": listed.input_mtok,
        "output": listed.output_mtok,
        "cached": listed.cache_read_mtok,
        "cache_write": listed.cache_write_mtok,
        "cache_write_1h": listed.cache_write_1h_mtok,
    }
    if columns["input"] is None or columns["output"] is None:
        return None

    def above(start: int) -> Rates:
        rates = {}
        for name, rate in columns.items():
            if isinstance(rate, TieredPrices):
                rate = next((tier.price for tier in reversed(rate.tiers) if tier.start <= start), rate.base)
            if rate is not None:
                rates[name] = float(rate)
        return Rates(**rates)

    starts = {t.start for rate in columns.values() if isinstance(rate, TieredPrices) for t in rate.tiers}
    return Price(above(-1), tuple((start, above(start)) for start in sorted(starts)))
