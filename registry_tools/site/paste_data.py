"""What the paste box needs in order to read a text as `regtool triage` does."""

import re

from registry_tools.messages import (
    draft,
    failures,
    identify,
    lines,
    parser,
    phrases,
    prefixes,
    sections,
)
from registry_tools.messages.error_kinds import KIND_OF_ERROR

# An error's own line, and no source that catches or raises one.
_OUT_OF_MEMORY = re.compile(
    r"""Error: [^\n"#]{0,200}(?:out of memory|can't allocate memory)"""
    r"""|memory\. Tried to allocate \d"""
)


def _for_javascript(pattern: re.Pattern[str]) -> str:
    return pattern.pattern.replace("(?P<", "(?<")


def paste_data(identifier: identify.Identifier) -> dict[str, object]:
    """The second argument of `readPaste` in assets/paste.js."""
    patterns = {
        "anchor": phrases.ANCHOR,
        "header": phrases.HEADER,
        "lineOpening": phrases.LINE_OPENING,
        "compilerPath": phrases.COMPILER_PATH,
        "errorLine": phrases.ERROR_LINE,
        "operatorLine": phrases.OPERATOR_LINE,
        "warningSource": phrases.WARNING_SOURCE,
        "lineStart": phrases.LINE_START,
        "barEnd": lines.BAR_END,
        "colour": lines.COLOUR,
        "escapedMessage": lines.ESCAPED_MESSAGE,
        "box": lines.BOX,
        "asciiBox": lines.ASCII_BOX,
        "escape": lines.ESCAPE,
        "errorName": failures.ERROR_NAME,
        "constraintDetail": failures.CONSTRAINT_DETAIL,
        "time": prefixes.TIME,
        "label": prefixes.LABEL,
        "typeStart": identify.TYPE_START,
        "outOfMemory": _OUT_OF_MEMORY,
        "guardOnData": re.compile(phrases.loose(*phrases.PHRASES["program_error"].wordings[:2])),
    }
    return {
        "patterns": {name: _for_javascript(pattern) for name, pattern in patterns.items()},
        "labels": [name for name, phrase in phrases.PHRASES.items() if phrase.is_label],
        "keywords": {
            "item": phrases.ITEM,
            "limit": phrases.LIMIT,
            "untraceable": phrases.UNTRACEABLE,
        },
        "errors": draft.ERRORS,
        "errorKinds": KIND_OF_ERROR,
        "lead": parser.LEAD_LENGTH,
        "messageKeys": lines.MESSAGE_KEYS,
        "unescaped": lines.UNESCAPED,
        "rank": prefixes.RANK,
        "echoEndings": sections.ECHO_ENDINGS,
        "maxEcho": sections.MAX_ECHO,
        "minOpening": identify.MIN_OPENING,
        "oldWordings": identify.OLD_OPENINGS,
        "types": list(identifier.id_of_type.items()),
        "explanations": identifier.distinctive,
        "minProse": identify.MIN_DISTINCTIVE,
    }
