"""Reading a request's body, which may be compressed, without trusting its size."""

import sys
import zlib
from collections.abc import Callable

from aiohttp import web

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

MAX_BODY = 32 * 2**20
MAX_HELD = 4 * MAX_BODY
"""For all of a session's running requests: the sandbox's memory limit doesn't cover the gateway."""


class Unreadable(Exception):
    """The gateway forwards nothing that it can't inspect."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


async def read_body(request: web.BaseRequest, hold: Callable[[int], None]) -> tuple[bytes, bytes]:
    """The body as it was sent, and the same decompressed. `hold` is told of the bytes kept."""
    sent = bytearray()
    async for chunk in request.content.iter_any():
        hold(len(chunk))
        sent += chunk
        _check_size(sent)
    raw = bytes(sent)
    encoding = ",".join(request.headers.getall("Content-Encoding", ["identity"])).strip().lower()
    if encoding == "identity":
        return raw, raw
    if encoding not in ("gzip", "deflate", "zstd"):
        raise Unreadable(415, "the request's Content-Encoding is unknown; use gzip, deflate or zstd")
    # The 32 makes zlib accept both gzip's header and its own.
    reader = zstd.ZstdDecompressor() if encoding == "zstd" else zlib.decompressobj(zlib.MAX_WBITS | 32)
    try:
        plain = reader.decompress(raw, MAX_BODY + 1)
    except (zlib.error, zstd.ZstdError):
        raise Unreadable(400, f"the request is not valid {encoding}") from None
    _check_size(plain)
    hold(len(plain))
    if not reader.eof or reader.unused_data:
        raise Unreadable(400, f"the request is not one whole {encoding} stream")
    return raw, plain


def _check_size(body: bytes | bytearray) -> None:
    if len(body) > MAX_BODY:
        raise Unreadable(413, f"the request is larger than {MAX_BODY // 2**20} MiB")
