"""A model at work in a session: its turns become steps, and the pictures come back to it."""

import base64
from collections.abc import Callable, Iterator, Sequence

from anyio import to_thread
from inspect_ai.model import (
    ChatMessage,
    ChatMessageTool,
    ChatMessageUser,
    Content,
    ContentImage,
    ContentText,
    get_model,
)
from inspect_ai.solver import TaskState
from inspect_ai.tool import ToolCall, ToolCallError, ToolInfo

from generator.benchmark.browsing.protocol import PICTURES_KEPT
from generator.benchmark.browsing.session import Observation, Session
from generator.benchmark.records import Ending
from generator.benchmark.running.computer_tools import actions_of, ends_step

_REMOVED = ContentText(text="(An earlier picture, which is no longer shown.)")


async def work(
    session: Session, state: TaskState, tool: ToolInfo, count_tokens: Callable[[int], None]
) -> Ending:
    """Until the model answers without a call, or its steps or its context run out."""
    model, messages = get_model(), state.messages
    messages[:] = [
        ChatMessageUser(content=[ContentText(text=session.prompt), *_shown(session.seen)])
    ]
    while session.steps_left:
        state.output = output = await model.generate(with_latest_pictures(messages), [tool])
        count_tokens(output.usage.total_tokens if output.usage else 0)
        if output.stop_reason == "model_length":
            return "limit"
        messages.append(output.message)
        said, calls = output.message.text, output.message.tool_calls
        if not calls and output.stop_reason != "max_tokens":
            return "finished"
        if not calls:  # it was cut off, which costs it a step but not the task
            seen = await to_thread.run_sync(session.step, [], said)
            messages.append(ChatMessageUser(content=_shown(seen)))
        for step in _steps(calls or ()):
            if not session.steps_left:
                break
            actions = [action for call in step for action in actions_of(call)]
            seen = await to_thread.run_sync(session.step, actions, said)
            messages.extend(_answer(call, seen, is_last=call is step[-1]) for call in step)
            said = ""
    return "budget"


def with_latest_pictures(messages: Sequence[ChatMessage]) -> list[ChatMessage]:
    """The messages as the model gets them. Each has at most one picture."""
    pictured = [
        place
        for place, message in enumerate(messages)
        if any(isinstance(part, ContentImage) for part in message.content)
    ]
    sent = list(messages)
    for place in pictured[: max(len(pictured) // PICTURES_KEPT - 1, 0) * PICTURES_KEPT]:
        parts = [_REMOVED if isinstance(p, ContentImage) else p for p in sent[place].content]
        sent[place] = sent[place].model_copy(update={"content": parts})
    return sent


def _steps(calls: Sequence[ToolCall]) -> Iterator[list[ToolCall]]:
    """The calls of one turn, cut after each that asks for a picture."""
    step: list[ToolCall] = []
    for call in calls:
        step.append(call)
        if ends_step(call) or call is calls[-1]:
            yield step
            step = []


def _answer(call: ToolCall, seen: Observation, is_last: bool) -> ChatMessageTool:
    return ChatMessageTool(
        tool_call_id=call.id,
        function=call.function,
        content=_shown(seen) if is_last else "Done.",
        error=ToolCallError("parsing", call.parse_error or seen.text) if seen.error else None,
    )


def _shown(seen: Observation) -> list[Content]:
    picture = f"data:image/jpeg;base64,{base64.b64encode(seen.picture).decode()}"
    return [ContentText(text=seen.text), ContentImage(image=picture, detail="high")]
