"""`python -m generator push BUNDLE... --url URL`"""

import argparse
import json
import os
import sys
from dataclasses import asdict

from generator.base.errors import InputError
from generator.base.text import printable
from generator.servers.label_studio import TOKEN_VARIABLE, Pushed, push

URL_VARIABLE = "LABEL_STUDIO_URL"


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m generator push",
        description="Create a Label Studio project from each bundle: config, instruction, clip "
        "and start. Nothing from gold/ is sent, and pushing again makes no duplicate.",
        epilog=f"The token, personal or legacy, is read from {TOKEN_VARIABLE}.",
    )
    add = parser.add_argument
    add("bundles", nargs="+", metavar="BUNDLE", help="a bundle, or a folder of bundles")
    add("--url", help=f"the server, such as http://localhost:8080 (default: ${URL_VARIABLE})")
    add("--json", action="store_true", help="print the outcome as JSON")
    options, unknown = parser.parse_known_args(argv)
    if unknown:  # argparse would print them all, and with them the value of a --token
        raise InputError(
            f"push takes BUNDLE..., then --url and --json; the token goes in {TOKEN_VARIABLE}"
        )
    if not (url := options.url or os.environ.get(URL_VARIABLE)):
        raise InputError(f"name the server with --url, or in {URL_VARIABLE}")

    outcomes = push(options.bundles, url, progress=None if options.json else _show)
    if options.json:
        print(json.dumps([asdict(outcome) for outcome in outcomes], indent=2))
    return 0


def _show(outcome: Pushed) -> None:
    print(printable(f"{outcome.bundle}: {outcome.status}  {outcome.url}"), flush=True)
    for note in outcome.notes:
        print(printable(f"note: {outcome.bundle}: {note}"), file=sys.stderr)
