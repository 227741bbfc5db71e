"""Take docs/images/report.png. It needs the extra `browser`, and `chromium` on PATH.

python measurements/reporting.py --attempts 1000 --keep simulated
python docs/figures/report.py simulated/report/index.html
"""

import io
import shutil
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1120, "height": 900}, device_scale_factor=1.5)
    page.goto(Path(sys.argv[1]).resolve().as_uri())
    height = page.locator("#outcomes").bounding_box()["y"]
    shot = page.screenshot(full_page=True, clip={"x": 0, "y": 0, "width": 1120, "height": height})
    picture = Image.open(io.BytesIO(shot)).convert("RGB")
    picture.quantize(256, Image.Quantize.FASTOCTREE).save("docs/images/report.png", optimize=True)
