"""Reading what a page shows."""

import base64

import cv2
import numpy as np
from playwright.sync_api import expect

from generator import review

COLORS = {"gold": (255, 210, 31), "start": (226, 155, 255), "submission": (53, 220, 255)}


def show(page, bundle, export=None, frame=0):
    page.goto(review(bundle, export).as_uri())
    at_frame(page, frame)


def at_frame(page, frame):
    expect(page.locator("#screen")).to_have_attribute("data-frame", str(frame))


def go_to(page, frame):
    page.fill("#frame", str(frame))
    page.keyboard.press("Enter")
    at_frame(page, frame)


def jump(page, check):
    return (
        page.locator(".checks li")
        .filter(has=page.locator(f"b:text-is('{check}')"))
        .locator(".jump")
    )


def canvas(page, name):
    url = page.locator(name).evaluate("canvas => canvas.toDataURL()")
    return cv2.imdecode(np.frombuffer(base64.b64decode(url.partition(",")[2]), np.uint8), -1)


def painted(overlay, layer):
    """The pixels of the overlay that have this layer's colour."""
    distance = np.abs(overlay[..., 2::-1].astype(int) - COLORS[layer]).max(axis=2)
    return (distance < 60) & (overlay[..., 3] > 128)


def tags(page):
    """The words drawn on the picture, which the canvas repeats for screen readers."""
    return page.locator("#overlay").get_attribute("aria-label").split("; ")


def spans(marks, frames):
    """The first and last frame under each bar that these paths of one row draw."""
    edges = marks.evaluate_all(
        """paths => paths.flatMap((path) => {
          const { width } = path.ownerSVGElement.getBoundingClientRect();
          const bars = [...path.getAttribute("d").matchAll(/M(\\S+) [^h]+h([^v]+)/g)];
          return bars.map(([, x, length]) => [x / width, (+x + +length) / width]);
        })"""
    )
    return [(round(left * frames), round(right * frames) - 1) for left, right in edges]
