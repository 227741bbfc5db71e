"""What the scripted agents for BrowserGym share."""

import browsergym.core
import pytest
from browsergym.core.action.highlevel import HighLevelActionSet

SEED = 8675309123
ACTIONS = HighLevelActionSet(["chat", "coord", "nav"], multiaction=True).to_python_code


@pytest.fixture(scope="module", autouse=True)
def playwright():
    """BrowserGym never stops its own, which would keep other tests from running an event loop."""
    yield
    browsergym.core._get_global_playwright().stop()
    browsergym.core._set_global_playwright(None)


def moves_in(env):
    """Carries out moves as one step, which must neither fail nor tell anything of the score."""

    def act(*moves):
        action = "\n".join(f"{name}({', '.join(map(repr, rest))})" for name, *rest in moves)
        seen, reward, done, _, info = env.step(action)
        assert (seen["last_action_error"], reward, done, info["task_info"]) == ("", 0, False, {})

    return act
