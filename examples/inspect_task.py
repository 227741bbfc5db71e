"""The benchmark as an Inspect task, in which a model works with screenshots, mouse and keyboard.

    pip install inspect-ai playwright
    inspect eval examples/inspect_task.py -T bundles="$PWD/outputs" --model PROVIDER/MODEL

The servers and the operator's login come from the environment (docs/guides/episodes.md).
"""

import asyncio
import base64
import shutil
from pathlib import Path

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import ContentImage
from inspect_ai.scorer import Score, mean, scorer
from inspect_ai.solver import solver
from inspect_ai.tool import ToolDef, ToolError
from inspect_ai.util import apply_limits, message_limit
from playwright.async_api import Error, async_playwright

from generator import Episode


@task
def tracking(bundles: str, results: str | None = None, messages: int = 400) -> Task:
    # A bundle's folder may be named by its seed, and Inspect logs what a sample holds.
    folders = sorted(path.parent for path in Path(bundles).glob("*/manifest.json"))
    samples = [Sample(input="(set at the start)", id=number + 1) for number in range(len(folders))]
    return Task(
        samples, solver=in_browser(lambda id: folders[id - 1], results, messages), scorer=verdict()
    )


@solver
def in_browser(bundle_of, results, messages):
    async def solve(state, generate):
        with await asyncio.to_thread(Episode, bundle_of(state.sample_id)) as episode:
            async with async_playwright() as playwright:
                browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = await browser.new_page(viewport={"width": 1600, "height": 1080})
                cookies = [
                    {"name": n, "value": v, "url": episode.origin}
                    for n, v in episode.cookies.items()
                ]
                await page.context.add_cookies(cookies)
                page.set_default_timeout(120_000)
                await page.goto(episode.url)
                state.user_prompt.text = (
                    f"{episode.instruction}\nSave or submit your work, then say so."
                )
                state.tools = tools(page)
                with apply_limits([message_limit(messages)], catch_errors=True):
                    state = await generate(state)
            run = results and Path(results, f"run-{state.epoch}")
            state.metadata["verdict"] = (await asyncio.to_thread(episode.finish, run)).as_dict()
        return state

    return solve


@scorer(metrics=[mean()])
def verdict():
    async def score(state, target):
        found = state.metadata["verdict"]
        return Score(value=found["score"] / 100, explanation=found["rejected"])

    return score


def tools(page):
    """There is no address bar and no shell, so the model stays in the annotation tool."""

    async def look():
        await page.wait_for_timeout(500)
        return ContentImage(
            image="data:image/png;base64," + base64.b64encode(await page.screenshot()).decode()
        )

    async def click(x: float, y: float):
        await page.mouse.click(x, y)
        return await look()

    async def drag(x: float, y: float, to_x: float, to_y: float):
        await page.mouse.move(x, y)
        await page.mouse.down()
        await page.mouse.move(to_x, to_y, steps=5)
        await page.wait_for_timeout(500)  # the editors follow the pointer a moment late
        await page.mouse.up()
        return await look()

    async def press(keys: list[str]):
        try:
            for key in keys:
                await page.keyboard.press(key)
        except Error as error:
            raise ToolError(error.message) from None
        return await look()

    at = {"x": "Pixels from the left.", "y": "Pixels from the top."}
    to = {"to_x": "Where x ends.", "to_y": "Where y ends."}
    described = [
        (look, "Take a screenshot.", {}),
        (click, "Click with the left button.", at),
        (drag, "Drag with the left button.", at | to),
        (press, "Press keys in turn.", {"keys": "Such as 7, Enter or Control+s."}),
    ]
    return [
        ToolDef(tool, description=text, parameters=names, parallel=False)
        for tool, text, names in described
    ]
