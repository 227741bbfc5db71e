"""The main flows in Firefox, through WebDriver. PATH needs `firefox-esr` and `geckodriver`."""

import io
import shutil
from contextlib import ExitStack

import numpy as np
import pytest
from PIL import Image
from selenium.webdriver import ActionChains, FirefoxOptions, FirefoxService, Keys, Remote
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.support.wait import WebDriverWait

from generator import generate, review
from tests.pages.browser.sliding import WATCH, assert_in_step, slide


@pytest.fixture(scope="module")
def firefox():
    programs = [shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")]
    assert all(programs), __doc__
    options = FirefoxOptions()
    options.binary_location = programs[0]
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    with ExitStack() as stack:
        service = FirefoxService(programs[1])
        service.start()
        stack.callback(service.stop)
        # On a busy machine, Firefox takes longer to start than Selenium would wait.
        patient = ClientConfig(service.service_url, timeout=400)
        driver = stack.enter_context(
            Remote(service.service_url, options=options, client_config=patient)
        )
        driver.implicitly_wait(60)
        frame = driver.execute_script("return outerHeight - innerHeight")
        driver.set_window_size(1366, 650 + frame)
        yield driver


@pytest.fixture(scope="module")
def gallery(tmp_path_factory):
    """Of three attempts, one is right, one is missing, and one is cut off after frame 39."""
    folder = tmp_path_factory.mktemp("run")
    keys = {
        "corruptions": [{"kind": "truncate", "actor": "box", "end": 39}],
        "task": {"checks": [{"name": "whole", "weight": 100, "covered": {}}]},
    }
    bundle = generate(slide(**keys)).save(folder / "all/cut")
    shutil.copytree(bundle, folder / "all/done")
    shutil.copytree(bundle, folder / "all/missing")
    (folder / "results").mkdir()
    shutil.copy(bundle / "task/start.xml", folder / "results/cut.xml")
    shutil.copy(bundle / "gold/solution.xml", folder / "results/done.xml")
    return review(folder / "all", folder / "results")


def find(firefox, selector):
    return firefox.find_element(By.CSS_SELECTOR, selector)


def at_frame(firefox, frame):
    find(firefox, f"#screen[data-frame='{frame}']")


def press(firefox, *keys):
    ActionChains(firefox).send_keys(*keys).perform()


def open_page(firefox, gallery, name, frame):
    firefox.get("about:blank")
    firefox.get(f"{gallery.with_name(f'{name}.review.html').as_uri()}#frame={frame}")
    at_frame(firefox, frame)


def assert_square_and_box_at(firefox, frame):
    """By the pixels on screen."""
    shot = np.array(
        Image.open(io.BytesIO(find(firefox, "#screen").screenshot_as_png)).convert("RGB")
    )
    row = shot[len(shot) // 2].astype(int)
    for pixels in (row.min(axis=1) > 190, row[:, 0] - row[:, 2] > 120):
        xs = np.flatnonzero(pixels) * 640 / len(row)
        assert (xs[0] + xs[-1]) / 2 == pytest.approx(20 + 10 * frame, abs=2)


def test_picture_and_boxes_agree_when_stepping(firefox, gallery):
    open_page(firefox, gallery, "missing", 7)
    press(firefox, "2")  # gold alone
    for key, frame in [("f", 8), ("v", 18), ("v", 28), ("d", 27), (Keys.END, 59), (Keys.HOME, 0)]:
        press(firefox, key)
        at_frame(firefox, frame)
        assert_square_and_box_at(firefox, frame)


def test_picture_and_boxes_agree_while_playing(firefox, gallery):
    open_page(firefox, gallery, "missing", 0)
    press(firefox, "2")
    firefox.execute_script(f"({WATCH})()")
    press(firefox, "s", "s")
    for _ in range(8):  # a busy machine shows few frames each time
        press(firefox, Keys.HOME)
        at_frame(firefox, 0)
        press(firefox, " ")
        at_frame(firefox, 59)
        find(firefox, "#play[aria-pressed=false]")
        seen = set(assert_in_step(firefox.execute_script("return window.seen")))
        if len(seen) > 10:
            break
    assert len(seen) > 10


def test_a_failed_check_leads_to_its_frame_and_the_address_follows(firefox, gallery):
    open_page(firefox, gallery, "cut", 3)
    press(firefox, Keys.ESCAPE)
    find(firefox, ".jump").click()
    at_frame(firefox, 40)
    assert "Given: no box in frames 40–59" in find(firefox, "#overlay").accessible_name
    assert find(firefox, ".row.wanted").text.endswith("its track on it in frames 0–59")
    find(firefox, ".row.ruler svg").click()
    WebDriverWait(firefox, 30).until(lambda _: firefox.current_url.endswith(("=29", "=30")))
    frame = firefox.current_url[-2:]
    firefox.refresh()
    at_frame(firefox, frame)
    picture, panel = (find(firefox, part).rect for part in ("#screen", "#inspector"))
    assert picture["height"] > 400 and panel["y"] + panel["height"] < 650


@pytest.mark.parametrize("way", ["link", "history"])
def test_the_gallery_keeps_its_filter(firefox, gallery, way):
    firefox.get(gallery.as_uri())
    find(firefox, "#filter").send_keys("fail")
    firefox.find_element(By.LINK_TEXT, "cut").click()
    at_frame(firefox, 40)
    find(firefox, ".back").click() if way == "link" else firefox.back()
    shown = firefox.find_elements(By.CSS_SELECTOR, "article:not([hidden]) h2")
    assert [name.text for name in shown] == ["cut", "missing"]
