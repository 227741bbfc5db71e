"""Addresses, the gallery's filter, and the links between pages."""

import shutil

import pytest
from playwright.sync_api import expect

from generator import generate, review
from generator.formats.bundle import Bundle
from generator.grading.bundles import GradeOptions
from generator.grading.folder_grader import grade_filed
from generator.pages.pages import linked_page, shared_files
from generator.pages.subject import read_subject, with_graded
from tests.grading.build import solved
from tests.pages.attempts import GOLD, WRONG, write_export, write_task
from tests.pages.browser.looking import at_frame, canvas, go_to, jump, tags
from tests.support.sample_scenes import behind_wall


@pytest.fixture
def gallery(tmp_path):
    """Of five tasks one passes, and each of the others fails in its own way."""
    for name in ("bypassed", "damaged", "failsafe", "garbled", "missing"):
        write_task(tmp_path / "outputs" / name, {"name": "fit", "covered": {}})
    (tmp_path / "outputs/damaged/gold/tracks.json").write_text("{}")
    write_export(tmp_path / "results/failsafe.xml", solved(GOLD))
    write_export(tmp_path / "results/bypassed.xml", WRONG["short"])
    (tmp_path / "results/garbled.xml").write_text("<annotations>")
    return review(tmp_path / "outputs", tmp_path / "results")


def listed(page):
    return page.locator("article:visible h2")


def test_the_address_follows_the_frame_the_check_and_the_object(page, attempt):
    page.goto(attempt("short"))
    go_to(page, 17)
    assert page.url.endswith("#frame=17")
    page.reload()
    at_frame(page, 17)
    for act in (jump(page, "ends").click, page.locator(".name", has_text="other").click):
        act()
        page.keyboard.press("z")
        page.keyboard.press("f")
        seen, frame = tags(page), page.input_value("#frame")
        with page.context.new_page() as shared:
            shared.goto(page.url)
            at_frame(shared, frame)
            assert tags(shared) == seen


def test_the_address_keeps_up_with_a_held_key_and_adds_no_history(page, attempt):
    page.goto(f"{attempt('short')}#frame=0")
    before = page.evaluate("history.length")
    for _ in range(45):
        page.keyboard.press("f")
    page.wait_for_url("**#frame=45")
    assert page.evaluate("history.length") == before


@pytest.mark.parametrize(("ending", "frame"), [("frame=1000", 99), ("frame=x&object=%&check=y", 0)])
def test_a_mistyped_address_still_opens(page, attempt, ending, frame):
    page.goto(f"{attempt('short')}#{ending}")
    at_frame(page, frame)


def test_the_filter_finds_every_failure_and_marks_those_without_a_verdict(page, gallery):
    page.goto(gallery.as_uri())
    page.fill("#filter", "Fail")
    expect(listed(page)).to_have_text(["bypassed", "damaged", "garbled", "missing"])
    expect(page.locator(".lack")).to_have_text(["Damaged bundle", "Not graded", "No export"])
    page.get_by_role("button", name="Pass").click()
    expect(listed(page)).to_have_text(["failsafe"])
    page.fill("#filter", "no export")
    expect(listed(page)).to_contain_text(["missing"])


@pytest.mark.parametrize("way", ["link", "history"])
def test_the_filter_and_the_order_are_kept_on_the_way_back(page, gallery, way):
    page.goto(gallery.as_uri())
    page.fill("#filter", "fail")
    page.select_option("#order", "difficulty")
    page.get_by_role("link", name="bypassed").click()
    go_to(page, 20)
    page.reload()
    page.get_by_role("link", name="Gallery").click() if way == "link" else page.go_back()
    expect(page.locator("#filter")).to_have_value("fail")
    expect(listed(page)).to_have_text(["damaged", "bypassed", "garbled", "missing"])


def test_reviewing_one_bundle_leaves_the_gallerys_page_as_it_was(page, gallery):
    page.goto(review(gallery.parent / "bypassed").as_uri())
    at_frame(page, 0)
    expect(page.locator("#verdict")).to_have_count(0)
    page.goto(gallery.as_uri())
    page.get_by_role("link", name="bypassed").click()
    expect(page.locator("#score")).to_have_text("0")


def test_a_page_sent_on_its_own_has_no_dead_link(page, gallery, tmp_path):
    page.goto(gallery.as_uri())
    page.get_by_role("link", name="bypassed").click()
    at_frame(page, 65)
    shutil.copy(gallery.with_name("bypassed.review.html"), tmp_path)
    page.goto(page.url.replace("/outputs/", "/"))
    at_frame(page, 65)
    expect(page.locator("a")).to_have_count(0)


def test_a_linked_page_plays_the_clip_that_it_shares(page, tmp_path):
    folder = generate(behind_wall()).save(tmp_path / "wall")
    bundle = Bundle.open(folder)
    subject = read_subject(bundle, "wall #1")
    subject = with_graded(
        subject, grade_filed(bundle, folder / "gold/solution.xml", GradeOptions())
    )
    for name, text in shared_files(subject).items():
        (tmp_path / name).write_text(text)
    (file := folder / "page.html").write_text(linked_page(subject, "../", ("../all.html", "All")))
    page.goto(f"{file.as_uri()}#frame=2")
    at_frame(page, 2)
    assert tags(page) == ["box", "#1"] and canvas(page, "#picture")[40, 22, 0] > 200
    expect(page.get_by_role("link", name="All")).to_be_visible()
    assert file.stat().st_size < 20_000
