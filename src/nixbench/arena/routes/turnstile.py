"""Cloudflare Turnstile's check that a voter is a person. When it can't be asked, no vote is taken."""

import uuid
from collections.abc import Callable

import httpx
import msgspec

from nixbench.arena.routes.refusals import RefusedRequest
from nixbench.arena.settings import TurnstileKeys

ACTION = "vote"
LONGEST_TOKEN = 2048
ATTEMPTS = 2
VISITORS_FAULTS = {"missing-input-response", "invalid-input-response", "timeout-or-duplicate"}


class _TurnstileReply(msgspec.Struct, frozen=True, rename="kebab"):
    success: bool
    error_codes: list[str] = []
    action: str | None = None


class Turnstile:
    def __init__(self, keys: TurnstileKeys, host: str, say: Callable[[str], None]) -> None:
        self._keys, self._host, self._say = keys, host, say
        self._client = httpx.AsyncClient(timeout=5)
        script = f"{host}/turnstile/v0/api.js?render=explicit"
        self.widget = {"sitekey": keys.site, "action": ACTION, "script": script}

    async def check(self, token: str) -> None:
        failed = RefusedRequest(403, "challenge", "the Turnstile check did not pass; try it again")
        if not 0 < len(token) <= LONGEST_TOKEN:
            raise failed
        # With one key for both attempts, the second doesn't find the token spent by the first.
        form = {"secret": self._keys.secret, "response": token, "idempotency_key": str(uuid.uuid4())}
        for _ in range(ATTEMPTS):
            answer = await self._ask(form)
            if answer.success and answer.action in (None, "", ACTION):
                return
            if answer.success or VISITORS_FAULTS.issuperset(answer.error_codes):
                raise failed
            if "internal-error" not in answer.error_codes:
                break
        self._say(
            f"{self._host}: {', '.join(answer.error_codes)}; check the Turnstile secret and the network"
        )
        raise RefusedRequest(503, "unavailable", "the Turnstile check can't be made now; try again later")

    async def _ask(self, form: dict[str, str]) -> _TurnstileReply:
        try:
            reply = await self._client.post(f"{self._host}/turnstile/v0/siteverify", data=form)
            return msgspec.json.decode(reply.content, type=_TurnstileReply)
        except (httpx.HTTPError, msgspec.DecodeError, UnicodeDecodeError) as error:
            return _TurnstileReply(False, ["internal-error", type(error).__name__])

    async def close(self) -> None:
        await self._client.aclose()
