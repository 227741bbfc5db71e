"""The solution agent: it plans from the bundle, and acts through a session like any other."""

from collections.abc import Callable
from contextlib import suppress

from generator.benchmark.browsing.session import Session
from generator.benchmark.solving.cvat import CvatEditor
from generator.benchmark.solving.hand import Hand, OutOfStepsError
from generator.benchmark.solving.label_studio import LabelStudioEditor
from generator.benchmark.solving.plan import Editor, gestures
from generator.formats.bundle import Bundle


def solve(session: Session, bundle: Bundle, before_step: Callable[[], None] = lambda: None) -> None:
    """`before_step` may raise to stop the work."""
    is_cvat = session.tool == "cvat"
    start = bundle.gold.annotation(bundle.start.tracks)
    with suppress(OutOfStepsError):
        hand = Hand(session, before_step)
        editor: Editor = CvatEditor(hand, start) if is_cvat else LabelStudioEditor(hand, start)
        for gesture in gestures(bundle, can_regroup=is_cvat):
            gesture(editor)
        editor.save()
