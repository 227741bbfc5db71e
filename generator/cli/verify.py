"""`python -m generator verify BUNDLE...`"""

import argparse
import json
import sys
from dataclasses import asdict

from generator.base.errors import InputError
from generator.base.text import printable
from generator.grading.verification import Verification, verify


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m generator verify",
        description="Check stored bundles: checksums, decoded frame count and certification.",
        epilog="Exits 0 if all are sound, 1 if one is not, and 2 if one is no bundle.",
    )
    parser.add_argument("bundles", nargs="+", metavar="BUNDLE", help="a bundle's folder")
    parser.add_argument("--json", action="store_true", help="print the outcome as JSON")
    options = parser.parse_args(argv)

    status, outcomes = 0, []
    for bundle in options.bundles:
        try:
            outcome = verify(bundle)
        except InputError as error:
            status, outcome = 2, Verification(bundle, (str(error),), ())
            print(printable(f"error: {error}"), file=sys.stderr)
        else:
            status = max(status, int(not outcome.passed))
            if not options.json:
                state = f"ok ({', '.join(outcome.checked)})" if outcome.passed else "FAILED"
                lines = (f"{bundle}: {state}", *outcome.problems)
                print(*map(printable, lines), sep="\n  ", flush=True)
        outcomes.append({**asdict(outcome), "passed": outcome.passed})
    if options.json:
        print(json.dumps(outcomes, indent=2))
    return status
