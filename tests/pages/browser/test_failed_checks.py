"""A failed check leads in one click to what went wrong. attempts.py describes the clip."""

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from generator import ActorCondition, Finding, grade, review
from tests.grading.build import solved
from tests.pages.attempts import FRAMES, GOLD, KEYS, WRONG, write_export, write_task
from tests.pages.browser.looking import at_frame, canvas, go_to, jump, painted, spans, tags


@pytest.fixture(scope="module")
def reviewed(tmp_path_factory):
    """For each wrong answer, its verdict and its page."""
    folder = tmp_path_factory.mktemp("reviewed")
    bundle, found = write_task(folder / "task"), {}
    for name, tracks in WRONG.items():
        export = write_export(folder / f"{name}.xml", tracks)
        found[name] = grade(bundle, export), review(bundle, export, out=folder / f"{name}.html")
    return found


def is_outlined(overlay, layer, box, angle=0):
    """Does the layer's colour run along the edges of this box?"""
    scale = overlay.shape[1] / GOLD.size[0]
    outline = np.zeros(overlay.shape[:2], np.uint8)
    centre, size = (box[:2] + box[2:]) / 2 * scale, (box[2:] - box[:2]) * scale
    cv2.polylines(
        outline, [cv2.boxPoints((centre, size, angle)).round().astype(np.int32)], True, 1, 3
    )
    return painted(overlay, layer)[outline > 0].sum() > 20


def nearest_row(track, frame):
    return np.abs(track.frames - frame).argmin()


@pytest.mark.parametrize("key", KEYS)
def test_one_click_leads_to_the_frame_and_the_object_with_both_sides(page, reviewed, key):
    failing = [name for name, (verdict, _) in reviewed.items() if not verdict[key].passed]
    for name in dict.fromkeys([failing[0], failing[len(failing) // 2]]):
        verdict, file = reviewed[name]
        check, fault = verdict[key], verdict[key].fault
        page.goto(f"{file.as_uri()}#frame=3&object=other")
        at_frame(page, 3)
        page.keyboard.press("3")  # the click must bring back a hidden layer

        jump(page, key).click()

        at_frame(page, check.frame)
        expect(page.locator(".group.selected")).to_contain_text(check.actor or "On no object")
        for side, claim in [("wanted", fault.wanted), ("given", fault.given)]:
            assert any(tag.startswith(f"{side.title()}: {claim.words}") for tag in tags(page))
            expect(page.locator(f".row.{side}")).to_be_in_viewport()
            assert spans(page.locator(f".row.{side} .claim"), FRAMES) == list(claim.spans)
        overlay = canvas(page, "#overlay")
        for track in fault.tracks[:1]:
            row = nearest_row(track, check.frame)
            assert is_outlined(overlay, "submission", track.boxes[row], track.angles[row]), name
        if check.actor:
            page.keyboard.press("3")  # where they agree, these boxes lie over gold's
            page.keyboard.press("2")
            actor = GOLD[check.actor].as_track()
            box = actor.boxes[nearest_row(actor, check.frame)]
            shows = fault.start_tracks is None or check.frame in actor.frames
            assert is_outlined(canvas(page, "#overlay"), "gold", box) == shows, name


def test_a_joined_track_leads_to_the_join(page, attempt):
    check = {"name": "split", "parted": {"actors": ["first", "second"]}}
    page.goto(f"{attempt('joined', check)}#frame=0")
    jump(page, "split").click()
    at_frame(page, 80)
    assert "Given: one track for two objects in frames 10–39, 55–99" in tags(page)
    expect(page.locator("#inspector")).to_contain_text("Submission #1")


def test_a_wrong_interval_shows_beside_the_right_one(page, attempt):
    page.goto(attempt("misflagged"))
    at_frame(page, 36)
    assert {
        "Wanted: moving is false in frames 15–24",
        "Given: moving is false in frames 15–36",
        "first · moving: true",
        "#1 · moving: false",
    } <= set(tags(page))
    page.keyboard.press("Escape")  # the attribute shows without a failed check too
    assert "#1 · moving: false" in tags(page)
    for layer, end in [("gold", 24), ("submission", 36)]:
        off = page.locator(f".row.attribute.{layer} .value:not(.set)")
        expect(off).to_have_count(1)
        assert spans(off, FRAMES) == [(15, end)]


@pytest.mark.parametrize(
    ("answer", "key"), [("short", "ends"), ("joined", "parted"), ("strays", "closed")]
)
def test_zoom_moves_to_the_object_of_a_check_even_if_that_is_outside(page, attempt, answer, key):
    page.goto(f"{attempt(answer)}#frame=3&object=other&zoom=1")
    at_frame(page, 3)
    assert "other" in tags(page)
    jump(page, key).click()
    expect(page.locator("[data-action=zoom]")).to_have_attribute("aria-pressed", "true")
    assert (
        page.locator("#picture").bounding_box()["width"]
        > 2 * page.locator("#screen").bounding_box()["width"]
    )
    assert "other" not in tags(page) and any(tag.startswith("Given") for tag in tags(page))
    go_to(page, 0)
    assert "other" not in tags(page) and any(tag.startswith("Wanted") for tag in tags(page))


class Terse(ActorCondition):
    def measure(self, pair, attempt):
        return Finding(False, 7, "at most 3 wobbles", "it wobbles")


def test_a_users_own_condition_leads_to_its_object(page, attempt):
    page.goto(f"{attempt(solved(GOLD), {'name': 'calm', 'terse': Terse(actor='second')})}#frame=0")
    jump(page, "calm").click()
    at_frame(page, 88)
    assert {"Wanted: at most 3 wobbles", "Given: 7"} <= set(tags(page))
