"""`python -m generator pull BUNDLE... --url URL --out FOLDER`"""

from generator.cli.server_options import parsed, server_parser, show, show_json
from generator.servers.transfer import pull


def main(argv: list[str]) -> int:
    parser = server_parser(
        "pull",
        "Fetch the work on each pushed bundle, as `grade` and `report` read it: ID.zip and its "
        "event log ID.csv from CVAT, or ID.json from Label Studio. Exits with 1 if the server "
        "lacks one of the bundles.",
        user="whose work to fetch",
    )
    parser.add_argument("--out", required=True, metavar="FOLDER", help="such as results/AGENT/RUN")
    options = parsed(parser, argv)
    progress = None if options.json else show
    outcomes = pull(options.bundles, options.url, options.out, user=options.user, progress=progress)
    if options.json:
        show_json(outcomes)
    return int(any(outcome.status == "absent" for outcome in outcomes))
