"""A class's name is enough to find it."""

import ast
from collections import defaultdict

from tests.support.command_line import ROOT


def test_no_two_classes_share_a_name():
    places = defaultdict(list)
    for path in [*ROOT.glob("generator/**/*.py"), *ROOT.glob("hydra_plugins/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ClassDef):
                places[node.name].append(path.relative_to(ROOT).as_posix())
    assert places
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}
