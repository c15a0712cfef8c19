"""What a trial used of a model, in one form for every provider."""

from typing import Annotated

import msgspec

Count = Annotated[int, msgspec.Meta(le=2**62)]


class Usage(msgspec.Struct, frozen=True, kw_only=True):
    """Totals over a trial's requests. Unknown is None, never 0."""

    input_tokens: Count | None = None
    """Every prompt token, cached ones included."""
    cached_tokens: Count | None = None
    """The prompt tokens that were read from the provider's cache."""
    cache_write_tokens: Count | None = None
    """The prompt tokens that were written to it, where the provider bills that."""
    output_tokens: Count | None = None
    """Every generated token, reasoning included."""
    reasoning_tokens: Count | None = None
    """The generated tokens that were reasoning."""
    cost_usd: float | None = None
    """From the price table."""
    lower_bound: bool = False
    """A request's usage was never reported, so the true figures may be higher."""
