"""`python -m generator push BUNDLE... --url URL`"""

from generator.cli.options import add_public
from generator.cli.server_options import server_parser, transfer
from generator.servers.transfer import push


def main(argv: list[str]) -> int:
    parser = server_parser(
        "push",
        "Load each bundle into CVAT or Label Studio: labels, instruction, clip and start. "
        "Neither gold nor the seed is sent, and pushing again makes no duplicate.",
        user="the annotator, who gets a copy of their own",
    )
    add_public(parser)
    return transfer(push, parser, argv)
