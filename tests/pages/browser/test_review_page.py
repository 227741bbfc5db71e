"""The review page and the gallery, opened from disk in Chromium."""

import re
import shutil

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from generator import generate, review
from tests.grading.build import solved
from tests.pages.attempts import GOLD, WRONG
from tests.pages.browser.looking import at_frame, canvas, go_to, painted, show, tags
from tests.pages.browser.sliding import SIZE, WATCH, assert_in_step, slide
from tests.support.sample_scenes import actor, line, rectangle, scene


@pytest.fixture(scope="module")
def swapped(tmp_path_factory):
    """Its bundle, and the frame of the swap."""
    left = actor("left", rectangle(40, 40), motion=line((20, 170), (610, 170)))
    right = actor("right", rectangle(40, 40, "red"), motion=line((620, 190), (30, 190)))
    keys = {
        "instruction": "Each track jumps to the other cyclist.",
        "corruptions": [{"kind": "swap", "actors": ["left", "right"], "frame": 30}],
        "task": {"checks": [{"name": "fit", "weight": 100, "mean_iou": {"at_least": 0.7}}]},
    }
    clip = generate(scene(left, right, frames=60, size=SIZE, **keys))
    return clip.save(tmp_path_factory.mktemp("outputs") / "swapped"), 30


@pytest.mark.parametrize("fps", [10, 25, 30])
def test_picture_boxes_and_number_agree_when_stepping(page, tmp_path, fps):
    show(page, generate(slide(fps=fps)).save(tmp_path / "slide"))
    page.evaluate(WATCH)
    steps = {"f": 1, "ArrowRight": 2, "v": 12, "V": 22, "F": 23, "End": 59, "d": 58, "c": 48}
    for key, frame in (steps | {"ArrowLeft": 47, "Home": 0}).items():
        page.keyboard.press(key)
        at_frame(page, frame)
    for frame in (24, 25, 26, 50, 49):  # round the video's own keyframes
        go_to(page, frame)
    assert len(set(assert_in_step(page.evaluate("seen")))) == 15


def test_picture_boxes_and_number_agree_while_playing(page, tmp_path):
    show(page, generate(slide()).save(tmp_path / "slide"))
    page.evaluate(WATCH)
    for key in ("s", "s", " "):  # at quarter speed, so that a busy machine still shows many frames
        page.keyboard.press(key)
    at_frame(page, 59)
    expect(page.locator("#play")).to_have_attribute("aria-pressed", "false")
    assert len(set(assert_in_step(page.evaluate("seen")))) > 10


def test_a_rotated_box_is_drawn_round_its_pixels(page, tmp_path):
    bar = actor(sprite=rectangle(200, 60), at=[300, 170], angle=30, box="rotated")
    show(page, generate(scene(bar, size=SIZE)).save(tmp_path / "bar"))
    for key in ("t", "4"):  # no names, and gold alone
        page.keyboard.press(key)
    white = canvas(page, "#picture")[..., 0] > 128
    boxed = cv2.resize(canvas(page, "#overlay")[..., 3], SIZE, interpolation=cv2.INTER_NEAREST) > 0
    assert white.sum() == pytest.approx(200 * 60, rel=0.02) and boxed[white].all()
    assert not boxed[cv2.dilate(white.astype(np.uint8), np.ones((7, 7))) == 0].any()


def test_each_layer_toggles(page, swapped):
    bundle, _ = swapped
    show(page, bundle, bundle / "gold" / "solution.xml")
    painted = [canvas(page, "#overlay")]
    for name in ("Gold", "Start", "Submission"):
        page.locator("#layers").get_by_role("button", name=name).click()
        painted.append(canvas(page, "#overlay"))
        assert (painted[-1] != painted[-2]).any()
    assert not painted[-1].any()
    page.keyboard.press("1")
    assert canvas(page, "#overlay").any()


def test_the_timeline_shows_intervals_and_a_click_seeks(page, tmp_path):
    # The square spans 12 + 10 f to 28 + 10 f, and the wall 250 to 350.
    wall = {"sprite": rectangle(100, 60, "blue"), "at": [300, 180]}
    show(page, generate(slide(occluders=[wall])).save(tmp_path / "slide"))
    lane = page.locator(".row.gold svg")
    width = lane.bounding_box()["width"]
    for frame, words in [(23, "occluded"), (28, "outside 24–32"), (45, "Frame 45")]:
        lane.click(position={"x": (frame + 0.5) / 60 * width, "y": 9})
        at_frame(page, frame)
        lane.hover(position={"x": (frame + 0.6) / 60 * width, "y": 9})
        expect(page.locator("#tip")).to_contain_text(words)
    for row in page.locator(".row").all():
        name, marks = (row.locator(part).bounding_box() for part in (".name", "svg"))
        assert name["y"] == marks["y"] and name["height"] == marks["height"]


def test_keys_hop_between_keyframes_and_to_the_injected_fault(page, swapped):
    bundle, swap = swapped
    page.goto(f"{review(bundle).as_uri()}#frame={swap - 1}")
    at_frame(page, swap - 1)
    expect(page.get_by_text("injected swap")).to_have_count(2)
    for key, frame in [("r", swap), ("e", swap - 1), ("]", swap)]:
        page.keyboard.press(key)
        at_frame(page, frame)


def test_a_failed_check_leads_to_the_frame_at_fault(page, swapped):
    bundle, swap = swapped
    page.goto(f"{review(bundle, bundle / 'task' / 'start.xml').as_uri()}#frame=0")
    at_frame(page, 0)
    expect(page.locator("#score")).to_have_text("0")
    at_first = page.locator(".row.chart output").first.inner_text()
    button = page.locator(".jump").first
    frame = int(button.inner_text().split()[-1])
    assert swap <= frame <= swap + 15
    button.click()
    at_frame(page, frame)
    page.keyboard.press("End")
    at_frame(page, 59)
    at_last = page.locator(".row.chart output").first.inner_text()
    assert {at_first, at_last} == {"Submission 1.00", "Submission 0.00"}


def test_without_video_the_boxes_still_step_and_play(page, tmp_path):
    show(page, generate(slide()).save(tmp_path / "slide", video=False))
    expect(page.locator("#no-video")).to_contain_text("without video")
    page.keyboard.press("v")
    expect(page.locator("#inspector")).to_contain_text("16.0×16.0 at 112.0, 172.0")
    page.keyboard.press(" ")
    at_frame(page, 59)


def test_the_gallery_leads_to_each_page_and_back(page, swapped, tmp_path):
    shutil.copytree(swapped[0], tmp_path / "outputs" / "swap #1?")
    generate(slide()).save(tmp_path / "outputs" / "slide")
    page.goto(review(tmp_path / "outputs").as_uri())
    card = page.locator("article", has_text="swap #1?")
    expect(card).to_contain_text("Each track jumps to the other cyclist")
    expect(card.get_by_label("Difficulty 3 of 5")).to_be_visible()
    expect(card.locator("img")).not_to_have_js_property("naturalWidth", 0)
    page.fill("#filter", "cyclist")
    expect(page.locator("article:visible")).to_have_count(1)
    card.click()
    expect(page.locator("h1")).to_have_text("swap #1?")
    page.get_by_role("link", name="Gallery").click()
    expect(page.locator("article")).to_have_count(2)


def test_labels_and_instructions_stay_text(page, tmp_path):
    label = "<img src=x onerror=ran=1>"
    instruction = "</script><script>ran=1</script> <b>bold</b> &amp; {{ 7 * 7 }} <!--"
    square = actor(sprite=rectangle(16, 16), at=[50, 50], label=label)
    bundle = generate(scene(square, instruction=instruction)).save(tmp_path / "<i>it")
    show(page, bundle, bundle / "gold" / "cvat.xml")
    expect(page.locator("#instruction")).to_have_text(instruction)
    expect(page.locator("#inspector")).to_contain_text(label)
    expect(page.locator("h1")).to_have_text("<i>it")
    assert page.evaluate("window.ran") is None and page.locator("img").count() == 0
    page.goto(review(tmp_path).as_uri())
    expect(page.locator(".instruction")).to_have_text(instruction)
    assert page.evaluate("window.ran") is None


def test_a_wrapped_sentence_that_ends_in_a_number_is_no_list(page, tmp_path):
    instruction = "It drifts in frames 120 to\n150. Correct it:\n1. Drag.\n2. Save.\n"
    show(page, generate(slide(instruction=instruction)).save(tmp_path / "slide", video=False))
    lines = page.locator("#instruction").inner_text().splitlines()
    assert lines == ["It drifts in frames 120 to 150. Correct it:", "1. Drag.", "2. Save."]


def test_a_track_has_one_number_in_the_start_and_the_submission(page, attempt):
    first, _, other = solved(GOLD)
    page.goto(attempt([other, WRONG["strays"][-1], first]))  # the start: first, second, other
    for name, numbers in [
        ("first", ["#1", "#1"]),
        ("other", ["#3", "#3"]),
        ("On no object", ["#4"]),
    ]:
        group = page.locator(".group", has=page.locator(f"b:text-is('{name}')"))
        assert re.findall(r"(?:Start|Submission) (#\d)", group.inner_text()) == numbers


@pytest.mark.parametrize("frames", [60, 600])
def test_keyframes_on_every_frame_look_like_keyframes(page, tmp_path, frames):
    square = actor(motion=line((20, 60), (140, 60)))
    pasted = [{"kind": "resample", "actor": "box", "keys": "all"}]
    bundle = generate(scene(square, frames=frames, corruptions=pasted)).save(
        tmp_path / "it", video=False
    )
    show(page, bundle)
    expect(page.locator(".row.start .key").first).to_be_visible()
    shot = page.locator(".row.start svg").screenshot()
    solid = cv2.imdecode(np.frombuffer(shot, np.uint8), cv2.IMREAD_COLOR)[..., 1] < 110
    # Full-sized diamonds all along, which neither dots nor hatching have.
    tall = np.flatnonzero(solid.sum(axis=0) >= 7)
    assert np.diff([0, *tall, solid.shape[1]]).max() < 32
    assert frames == 60 or solid[9, 5:-5].mean() > 0.8


def test_names_show_in_a_crowd(page, tmp_path):
    people = [actor(f"p{n}", at=[50 + 75 * (n % 8), 50 + 65 * (n // 8)]) for n in range(40)]
    show(page, generate(scene(*people, frames=2, size=SIZE)).save(tmp_path / "it", video=False))
    before = painted(canvas(page, "#overlay"), "gold").sum()
    page.get_by_role("button", name="Names").click()
    assert tags(page) == [f"p{n}" for n in range(40)]
    assert painted(canvas(page, "#overlay"), "gold").sum() > before + 40 * 200
