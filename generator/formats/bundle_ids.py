"""A bundle's ID, which names it to annotators, servers and readers without telling its seed."""

import hashlib
import re
from collections.abc import Iterable

import orjson

from generator.base.errors import InputError
from generator.base.outputs import ID_DIGITS
from generator.base.seeds import STRONG
from generator.formats.bundle import VIDEO, Bundle


def level_of(bundle: Bundle) -> str:
    return str(bundle.manifest.get("level") or "standard")


def id_of(bundle: Bundle) -> str | None:
    """Such as swap_seq-standard-3fa9c2d1e0. Without the video, two seeds can share a task/.

    Only what the annotator is given goes into the hash, so the ID tells them nothing new.
    """
    if VIDEO not in bundle.checksums:
        return None
    sums = {name: value for name, value in bundle.checksums.items() if name.startswith("task/")}
    digest = hashlib.sha256(orjson.dumps(sums, option=orjson.OPT_SORT_KEYS)).hexdigest()
    # It becomes the name of a file, and part of an address.
    return re.sub(r"[^\w-]", "_", f"{bundle.name}-{level_of(bundle)}-{digest[:ID_DIGITS]}")


def required_id(bundle: Bundle) -> str:
    if (id := id_of(bundle)) is None:
        raise InputError(
            f"{bundle.folder}: has no video, and so no ID; generate it again without video=false"
        )
    return id


def check_secret(bundles: Iterable[Bundle]) -> None:
    """Raises InputError if anyone who is handed one of these tasks could generate its gold."""
    if weak := [bundle for bundle in bundles if bundle.seed < STRONG]:
        more = f" (as can those of {len(weak) - 1:,} more)" * (len(weak) > 1)
        raise InputError(
            f"{weak[0].folder}: its seed can be guessed{more}, and a seed gives the gold away; "
            "generate with seed=secret, or add --public (public=True in Python) if that is no harm"
        )


def names_of(bundle: Bundle) -> tuple[str, ...]:
    """What an export or a log of this bundle may be called, before its suffix."""
    folder = bundle.folder.resolve() if bundle.folder.name in ("", "..") else bundle.folder
    return tuple(dict.fromkeys(filter(None, [id_of(bundle), folder.name])))
