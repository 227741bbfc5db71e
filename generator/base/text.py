"""Text as it comes out of a user's file, and as it goes to a terminal."""

from json import detect_encoding


def decoded(data: bytes, errors: str = "replace") -> str:
    """UTF-8, or UTF-16 as PowerShell writes it, without a byte-order mark."""
    return data.decode(detect_encoding(data), errors)


def printable(text: object) -> str:
    """With control characters spelled out, so that a name cannot drive a terminal or add a line."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(text))
