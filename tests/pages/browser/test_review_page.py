"""The review page and the gallery, opened from disk in Chromium."""

import base64
import shutil

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from generator import generate, review
from tests.support.sample_scenes import actor, line, rectangle, scene

SIZE = (640, 360)
# Calls `seen` with the frame number, the white square's centre and the overlay's, in clip pixels.
WATCH = """() => {
  const centre = (canvas, counts) => {
    const { width, height } = canvas;
    const row = canvas.getContext("2d").getImageData(0, height / 2, width, 1).data;
    const xs = [...Array(width).keys()].filter((x) => counts(row.subarray(4 * x, 4 * x + 4)));
    return (((xs[0] + xs.at(-1) + 1) / 2) * 640) / width;
  };
  const [screen, picture, overlay] =
    ["#screen", "#picture", "#overlay"].map((id) => document.querySelector(id));
  window.seen = [];
  new MutationObserver(() =>
    seen.push([
      +screen.dataset.frame,
      centre(picture, (p) => p[0] > 128),
      centre(overlay, (p) => p[3] > 0),
    ]),
  ).observe(screen, { attributes: true });
}"""


def slide(**keys):
    """On frame f the square's centre is at x = 20 + 10 f."""
    square = actor(sprite=rectangle(16, 16), motion=line((20, 180), (610, 180)))
    return scene(square, frames=60, size=SIZE, **keys)


def show(page, bundle, export=None, frame=0):
    page.goto(review(bundle, export).as_uri())
    at_frame(page, frame)


def at_frame(page, frame):
    expect(page.locator("#screen")).to_have_attribute("data-frame", str(frame))


def canvas(page, name):
    url = page.locator(name).evaluate("canvas => canvas.toDataURL()")
    return cv2.imdecode(np.frombuffer(base64.b64decode(url.partition(",")[2]), np.uint8), -1)


@pytest.fixture(scope="module")
def swapped(tmp_path_factory):
    """Its bundle, and the frame of the swap."""
    clip = generate("swap_seq")
    bundle = clip.save(tmp_path_factory.mktemp("outputs") / "swap_seq")
    return bundle, clip.scene.crossings[0].frame


def assert_in_step(page):
    frames, square, box = np.array(page.evaluate("seen"), float).T
    assert square == pytest.approx(20 + 10 * frames, abs=1)
    assert box == pytest.approx(20 + 10 * frames, abs=1)
    return frames


@pytest.mark.parametrize("fps", [10, 25, 30])
def test_picture_boxes_and_number_agree_when_stepping(page, tmp_path, fps):
    show(page, generate(slide(fps=fps)).save(tmp_path / "slide"))
    page.evaluate(WATCH)
    steps = {"f": 1, "ArrowRight": 2, "v": 12, "V": 22, "F": 23, "End": 59, "d": 58, "c": 48}
    for key, frame in (steps | {"ArrowLeft": 47, "Home": 0}).items():
        page.keyboard.press(key)
        at_frame(page, frame)
    for frame in (24, 25, 26, 50, 49):  # round the video's own keyframes
        page.fill("#frame", str(frame))
        page.keyboard.press("Enter")
        at_frame(page, frame)
    assert len(set(assert_in_step(page))) == 15


def test_picture_boxes_and_number_agree_while_playing(page, tmp_path):
    show(page, generate(slide()).save(tmp_path / "slide"))
    page.evaluate(WATCH)
    for key in ("s", "s", " "):  # at quarter speed, so that a busy machine still shows many frames
        page.keyboard.press(key)
    at_frame(page, 59)
    expect(page.locator("#play")).to_have_attribute("aria-pressed", "false")
    assert len(set(assert_in_step(page))) > 10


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
    expect(page.locator(".row.chart")).to_contain_text("Submission 1.00")
    button = page.locator(".jump").first
    frame = int(button.inner_text().split()[-1])
    assert swap <= frame <= swap + 15
    button.click()
    at_frame(page, frame)
    page.keyboard.press("End")
    expect(page.locator(".row.chart")).to_contain_text("Submission 0.00")


def test_without_video_the_boxes_still_step(page, tmp_path):
    show(page, generate(slide()).save(tmp_path / "slide", video=False))
    expect(page.locator("#no-video")).to_contain_text("without video")
    page.keyboard.press("v")
    expect(page.locator("#inspector")).to_contain_text("16.0×16.0 at 112.0, 172.0")


def test_the_gallery_leads_to_each_page_and_back(page, swapped, tmp_path):
    shutil.copytree(swapped[0], tmp_path / "outputs" / "swap #1?")
    generate(slide()).save(tmp_path / "outputs" / "slide")
    page.goto(review(tmp_path / "outputs").as_uri())
    card = page.locator("article", has_text="swap #1?")
    expect(card).to_contain_text("each track jumps to the other cyclist")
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
