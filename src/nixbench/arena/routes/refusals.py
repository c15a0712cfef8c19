"""Why a request was turned down. Pages word each `code` in the visitor's language."""

from collections.abc import Mapping


class RefusedRequest(Exception):
    """Its message names no agent and repeats no input."""

    def __init__(
        self, status: int, code: str, message: str, headers: Mapping[str, str] | None = None, **fields: object
    ) -> None:
        super().__init__(message)
        self.status, self.headers = status, headers or {}
        self.body = {"error": message, "code": code, **fields}
