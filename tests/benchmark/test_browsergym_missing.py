import importlib
import sys

import pytest


@pytest.mark.parametrize(
    ("version", "advice"),
    [((3, 12), "pip install browsergym-core"), ((3, 13), "cannot be installed on Python 3.13")],
)
def test_without_browsergym_the_import_says_what_to_do(monkeypatch, version, advice):
    importlib.import_module("generator.benchmark.episodes")  # libraries see the true version
    monkeypatch.delitem(sys.modules, "generator.benchmark.browsergym", raising=False)
    monkeypatch.setitem(sys.modules, "browsergym.core.action.highlevel", None)
    monkeypatch.setattr(sys, "version_info", version)
    with pytest.raises(ImportError, match=advice):
        importlib.import_module("generator.benchmark.browsergym")
