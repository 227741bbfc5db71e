"""Tracking metrics, from tracks to figures. docs/reference/metrics.md defines them.

score(gold, predicted)["HOTA"]
clear(gold, predicted).switches
idf1(gold, predicted)
"""

from generator.metrics.clear_mot import Clear, Switch
from generator.metrics.scores import clear, idf1, score

__all__ = ["Clear", "Switch", "clear", "idf1", "score"]
