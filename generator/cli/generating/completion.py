"""Tab completion. Hydra answers the questions, but its own script does not know `python -m`."""

import os
import re

_SCRIPT = r"""_generator_completion() {
    local words=($COMP_LINE) typed=${COMP_LINE##* }
    [[ ${words[1]} == -m && ${words[2]} == generator ]] || return
    COMPREPLY=($(COMP_LINE=$COMP_LINE "${words[0]}" -m generator -sc query=bash 2>/dev/null))
    [[ $typed == *=* && $COMP_WORDBREAKS == *=* ]] && COMPREPLY=("${COMPREPLY[@]#*=}")
}
complete -o nospace -o default -F _generator_completion python python3"""
_ANSWERS = {"install=bash": _SCRIPT, "uninstall=bash": "complete -r python python3"}


def answered(argv: list[str]) -> bool:
    """Prints what the shell is to run, if that is asked for. Otherwise it readies Hydra's query."""
    if argv[0] not in ("-sc", "--shell-completion"):
        return False
    if argv[-1] in _ANSWERS:
        print(_ANSWERS[argv[-1]])
        return True
    line = os.environ.get("COMP_LINE", "")
    os.environ["COMP_LINE"] = re.sub(r"^\S+\s+-m\s+generator\b", "generator", line)
    return False
