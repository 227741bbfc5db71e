"""Take docs/images/review.jpg. It needs the extra `browser`, and `chromium` on PATH."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from generator import generate, grade, review

with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    bundle = generate("swap_seq").save(Path(folder, "swap_seq"))
    export = shutil.copy(bundle / "task/start.xml", Path(folder, "export.xml"))
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.goto(review(bundle, export).as_uri())
    fault = grade(bundle, export).checks[0].frame  # where the page opens
    page.wait_for_selector(f"#screen[data-frame='{fault}']")
    page.screenshot(path="docs/images/review.jpg", quality=88)
