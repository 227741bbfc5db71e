"""The benchmark's report on a phone."""

import shutil

import pytest

from generator import report
from tests.benchmark.session_results import keep_attempt
from tests.benchmark.tiny_tasks import saved

# Whether the element is what shows at its own middle, and so is neither cut off nor covered.
SHOWS = """element => {
  const {x, y, width, height} = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


@pytest.fixture(scope="module")
def sent_alone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    for task in range(12):
        bundle = saved(folder / "bundles", f"task{task}", task)
        for agent, run in ((agent, run) for agent in (1, 2, 3) for run in (1, 2)):
            place = folder / f"results/provider_a-model-with-a-long-name-{agent}/{run}"
            keep_attempt(bundle, place, solved=task < 3 * agent + run, tokens=9**agent * 1000)
    report(folder / "bundles", folder / "results", out=folder / "out")
    return shutil.copy(folder / "out/index.html", folder / "alone.html").as_uri()


def test_every_plot_fits_the_screen_and_keeps_its_text_readable(phone, sent_alone):
    phone.goto(sent_alone)
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    assert phone.locator(".chart").count() == 3
    for plot in phone.locator(".chart, .strip").all():
        box = plot.bounding_box()
        assert box["width"] > 280 and box["x"] + box["width"] <= 390
    assert min(text.bounding_box()["height"] for text in phone.locator("svg text").all()) >= 11


def test_a_table_keeps_its_headers_in_view_when_scrolled(phone, sent_alone):
    phone.goto(sent_alone)
    table = phone.locator("#tasks .scroll")
    table.scroll_into_view_if_needed()
    table.evaluate("frame => frame.scrollTo(1e4, 1e4)")
    assert table.evaluate("frame => Math.min(frame.scrollLeft, frame.scrollTop)") > 100
    assert table.locator("thead th").last.evaluate(SHOWS)
    assert table.locator("tbody th").last.evaluate(SHOWS)
