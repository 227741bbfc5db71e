"""The page on a laptop and on a phone."""

import pytest
from playwright.sync_api import expect

from tests.pages.browser.looking import at_frame, jump


def swipe(phone, start, by):
    """As the screen reports a finger, so that the browser decides whether it scrolls."""
    session = phone.context.new_cdp_session(phone)
    for step in range(11):
        point = {"x": start[0] + by[0] * step / 10, "y": start[1] + by[1] * step / 10}
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def point_on(phone, row, frame):
    lane = phone.locator(f"{row} svg").first
    lane.evaluate("lane => lane.scrollIntoView({ block: 'end' })")
    box = lane.bounding_box()
    return box["x"] + box["width"] * (frame + 0.5) / 100, box["y"] + box["height"] / 2


@pytest.mark.parametrize(("width", "height"), [(1366, 650), (1280, 600), (1920, 950)])
def test_a_laptop_shows_a_large_picture_and_every_panel(page, attempt, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.goto(attempt("misflagged"))
    at_frame(page, 36)
    assert page.locator("#screen").bounding_box()["height"] > 0.6 * height
    for part in (
        "#screen",
        "#score",
        "#now h2",
        "#inspector",
        ".row.given",
        ".selected .row >> nth=0",
    ):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollHeight") == height


def test_a_swipe_over_the_timeline_scrolls_and_does_not_seek(phone, attempt):
    phone.goto(f"{attempt('short', {'name': 'fit', 'covered': {}})}#frame=5")
    at_frame(phone, 5)
    start = point_on(phone, ".group .row.gold", 50)
    before = phone.evaluate("scrollY")
    swipe(phone, start, (6, -150))
    phone.wait_for_function("before => scrollY > before + 100", arg=before)
    at_frame(phone, 5)
    assert phone.evaluate("document.documentElement.scrollWidth") == 390


def test_a_tap_and_a_sideways_drag_seek(phone, attempt):
    phone.goto(attempt("short"))
    phone.touchscreen.tap(*point_on(phone, ".row.chart", 20))
    at_frame(phone, 20)
    start, end = (point_on(phone, ".row.chart", frame) for frame in (30, 70))
    swipe(phone, start, (end[0] - start[0], 4))
    at_frame(phone, 70)


@pytest.mark.parametrize(("width", "height"), [(390, 664), (844, 340)])
def test_going_to_a_frame_on_a_phone_brings_the_picture_into_view(phone, attempt, width, height):
    phone.set_viewport_size({"width": width, "height": height})
    phone.goto(f"{attempt('short')}#frame=0")
    jump(phone, "followed").tap()
    at_frame(phone, 65)
    expect(phone.locator("#screen")).to_be_in_viewport(ratio=0.99)
