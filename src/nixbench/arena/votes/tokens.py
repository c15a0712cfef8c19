"""Sealed references to contenders: a client can't read, forge or match them."""

import os
import struct

import msgspec
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

NONCE_BYTES = 12
# Fixed width, so that a token's length says nothing either.
LAYOUT = struct.Struct(">qII")


class TokenContent(msgspec.Struct, frozen=True):
    nonce: bytes
    expires: int
    a: int
    b: int


class TokenCipher:
    def __init__(self, key: bytes) -> None:
        self._cipher = AESGCM(key)

    def close(self, expires: int, a: int, b: int = 0) -> str:
        nonce = os.urandom(NONCE_BYTES)
        # Hexadecimal, since base64 would now and then spell a short name by chance.
        return (nonce + self._cipher.encrypt(nonce, LAYOUT.pack(expires, a, b), None)).hex()

    def open(self, token: str) -> TokenContent | None:
        try:
            data = bytes.fromhex(token)
            nonce, body = data[:NONCE_BYTES], data[NONCE_BYTES:]
            return TokenContent(nonce, *LAYOUT.unpack(self._cipher.decrypt(nonce, body, None)))
        except (ValueError, InvalidTag):
            return None
