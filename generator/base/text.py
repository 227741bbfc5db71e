"""Text as it comes out of a user's file, and as it goes to a terminal."""

from json import detect_encoding

from generator.base.errors import InputError


def decoded(data: bytes, name: object) -> str:
    """The text of a file in UTF-8 or UTF-16. Other bytes raise an InputError that names it."""
    try:
        return data.decode(detect_encoding(data))
    except UnicodeDecodeError as fault:
        line = fault.object.count(b"\n", 0, fault.start) + 1
        cause = "not UTF-8 or UTF-16 text; save it as UTF-8"
        raise InputError(f"{name}: line {line}: {cause}") from None


def first_characters(data: bytes) -> str:
    """How a file begins after any white space, which is enough to tell XML from JSON."""
    return data[:100_000].decode(detect_encoding(data), "ignore").lstrip()[:8]


def printable(text: object) -> str:
    """With control characters spelled out, so that a name cannot drive a terminal or add a line."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(text))
