"""`python -m generator push BUNDLE... --url URL`"""

from generator.cli.output_options import add_public
from generator.cli.server_options import parsed, server_parser, show, show_json
from generator.servers.transfer import push


def main(argv: list[str]) -> int:
    parser = server_parser(
        "push",
        "Load each bundle into CVAT or Label Studio: labels, instruction, clip and start. "
        "Neither gold nor the seed is sent, and pushing again makes no duplicate.",
        user="the annotator, who gets a copy of their own",
    )
    add_public(parser)
    options = parsed(parser, argv)
    progress = None if options.json else show
    outcomes = push(
        options.bundles, options.url, user=options.user, public=options.public, progress=progress
    )
    if options.json:
        show_json(outcomes)
    return 0
