"""The bytes of a share code: base64url text, LEB128 numbers and strings, and the fingerprint."""

import base64
import re

from ._errors import VoxolithError, brief
from ._rng import fnv1a

MAX_CODE_LENGTH = 8192
_BASE64URL = re.compile(r"[A-Za-z0-9_-]*")
_MAX_NUMBER_BYTES = 10


def damaged(reason: str) -> VoxolithError:
    """Make the error for a code that cannot be read."""
    return VoxolithError(f"This share code is mistyped or cut off: {reason}.")


def tidy(code: str) -> str:
    """Drop the spaces and line breaks that a pasted code picks up."""
    if not isinstance(code, str):
        raise VoxolithError(f"A share code is text, not {brief(code)}.")
    return "".join(code.split())


def to_text(data: bytes) -> str:
    """Write bytes as unpadded base64url."""
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def to_bytes(code: str) -> bytes:
    """Read unpadded base64url, strictly: only one text stands for any bytes."""
    text = tidy(code)
    if len(text) > MAX_CODE_LENGTH:
        raise damaged(f"it is longer than {MAX_CODE_LENGTH} characters")
    if not _BASE64URL.fullmatch(text):
        raise damaged("it may hold only letters, digits, '-' and '_'")
    if len(text) % 4 == 1:
        raise damaged("it has a character too many or too few")
    data = base64.urlsafe_b64decode(text + "==")
    if to_text(data) != text:
        raise damaged("its last character is wrong")
    return data


def fingerprint(code: str) -> str:
    """Hash a share code's text to 12 hex digits, for a file name or a label."""
    text = to_text(to_bytes(code)).encode()
    second = 0x9E3779B1
    for character in text:
        second = (second + character) * 0x85EBCA6B & 0xFFFFFFFF
    return f"{fnv1a(text):08x}{second >> 16:04x}"


def pack_number(number: int) -> bytes:
    """Write a whole number as unsigned LEB128."""
    packed = bytearray()
    while number > 0x7F:
        packed.append(number & 0x7F | 0x80)
        number >>= 7
    return bytes([*packed, number])


def pack_string(text: str) -> bytes:
    """Write a string as its length and UTF-8."""
    return pack_number(len(text.encode())) + text.encode()


class Reader:
    """Takes numbers and strings from the front of some bytes."""

    def __init__(self, data: bytes) -> None:
        self.rest = data

    def take(self, count: int) -> bytes:
        """Take `count` bytes."""
        if count > len(self.rest):
            raise damaged("it ends too early")
        taken, self.rest = self.rest[:count], self.rest[count:]
        return taken

    def number(self) -> int:
        """Take an unsigned LEB128 number."""
        number = 0
        for place in range(_MAX_NUMBER_BYTES):
            (byte,) = self.take(1)
            number |= (byte & 0x7F) << 7 * place
            if byte < 0x80:
                return number
        raise damaged("a number in it never ends")

    def string(self) -> str:
        """Take a string with its length."""
        text = self.take(self.number()).decode(errors="replace")
        if not text.isprintable() or "\ufffd" in text:
            raise damaged("a name in it is not text")
        return text
