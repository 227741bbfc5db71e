"""What the commands `push` and `pull` share: their arguments and their output."""

import argparse
import json
import sys
from collections.abc import Callable, Sequence
from dataclasses import asdict

from generator.base.errors import InputError
from generator.base.text import printable
from generator.servers.tools import LOGINS, url_in_environment
from generator.servers.transfer import Pulled, Pushed


def server_parser(command: str, description: str, user: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=f"python -m generator {command}",
        description=description,
        epilog=f"The login is read from the environment: {LOGINS}.",
    )
    add = parser.add_argument
    add("bundles", nargs="+", metavar="BUNDLE", help="a bundle, or a folder of bundles")
    add("--url", help="such as http://localhost:8080 (default: $CVAT_URL or $LABEL_STUDIO_URL)")
    add("--user", metavar="NAME", help=f"{user}: a CVAT user name, or a Label Studio e-mail")
    add("--json", action="store_true", help="print the outcome as JSON")
    return parser


def transfer(
    function: Callable[..., Sequence[Pushed | Pulled]],
    parser: argparse.ArgumentParser,
    argv: list[str],
) -> int:
    """Call `push` or `pull` and print the outcomes. Gives 1 if the server lacks a bundle."""
    known, unknown = parser.parse_known_args(argv)
    if unknown:  # argparse would print them all, and with them the value of a --token
        raise InputError(f"an argument is unknown (see --help); the login goes in {LOGINS}")
    options = vars(known) | {"url": known.url or url_in_environment()}
    outcomes = function(progress=None if options.pop("json") else _show, **options)
    if known.json:
        print(json.dumps([asdict(outcome) for outcome in outcomes], indent=2))
    return int(any(outcome.status == "absent" for outcome in outcomes))


def _show(outcome: Pushed | Pulled) -> None:
    place = outcome.url if isinstance(outcome, Pushed) else outcome.export
    print(printable(f"{outcome.bundle}: {outcome.status}  {place or ''}".rstrip()), flush=True)
    for note in outcome.notes:
        print(printable(f"note: {outcome.bundle}: {note}"), file=sys.stderr)
