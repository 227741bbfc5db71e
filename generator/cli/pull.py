"""`python -m generator pull BUNDLE... --url URL --out FOLDER`"""

from generator.cli.server_options import server_parser, transfer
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
    return transfer(pull, parser, argv)
