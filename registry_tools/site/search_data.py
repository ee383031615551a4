"""The data of the site's search: torch's phrases as patterns, and the index."""

import json
import re
from importlib.resources import files

from registry_tools.catalogue import guide, lookup, search
from registry_tools.catalogue.pages import Catalogue
from registry_tools.messages import identify, lines, phrases
from registry_tools.messages.model import Message
from registry_tools.messages.phrases import ANY_ERROR, PHRASES, loose
from registry_tools.site import functions


def _any(*names: str) -> str:
    """Return a pattern for any of these phrases."""
    return f"(?:{'|'.join(loose(*PHRASES[x].wordings) + PHRASES[x].then for x in names)})"


_WARNINGS = ("item_warning", "limit_warning", "recompile", "cudagraphs", "python_warning")
_OPENINGS = _any(*_WARNINGS, "logged", "unresumed", "suppressed", "explained", "listed")
_BEFORE_CHAINED = loose("following exception:", "exception occurred:", "occurred: ***", "due to:")
_PREFIXES = "|".join([phrases.HEADER.pattern, *phrases.COMMON_PREFIXES])
_RAISED = _any("raised")
_ENDS = _any("error_stack", "error_trailer")
_PATTERNS = {
    "colour": lines.COLOUR.pattern,
    "box": lines.BOX.pattern + r"|\|[ \t]*(?=\n|$)",
    "jsonLine": rf'\{{[^{{}}]{{0,300}}?"(?:{"|".join(lines.MESSAGE_KEYS)})": ?'
    r'"((?:[^"\\]|\\.)*?)(?:\\n)?"[^{}]*\}',
    "escapedMessage": lines.ESCAPED_MESSAGE.pattern,
    "escape": lines.ESCAPE.pattern,
    "prefix": rf"\n?(?:(?:{_PREFIXES}) ?)+"
    r"(?:\[?(?:DEBUG|INFO|WARNING|ERROR)\]? (?:[a-z_.]+: )?)?"
    r"|(?:^|\n)(?:>|[\w.-]+ +\|)",
    "process": r"rank\d+|\([^()]* pid=\d+\)|[\w.-]+(?= *\|)|(?<=\d )\d+(?= torch)",
    "echo": _any("echo") + r"[^]*?(?:user_stack=|graph_break=|$)",
    "start": rf"(?={_OPENINGS})(?<!Error:\s*)|(?=Traceback \()(?<!{_BEFORE_CHAINED}[^]{{0,200}})",
    "chain": _any("chain"),
    "end": rf"{_any('link', 'error_stack')}",
    "link": _any("link"),
    "heading": rf"""(?:{_RAISED}|_dynamo\.exc\.\w+:|Reason:|\(reason=|Graph break:)\s*['"]?""",
    "afterType": rf"""['"],\s*user_stack|{phrases.OPERATOR_LINE.pattern}|{_ENDS}|"""
    + _any("explanation", "stack", "explained_stack"),
    "explanation": rf"(?:{phrases.OPERATOR_LINE.pattern}[^]{{0,300}}?)?{_any('explanation')}",
    "typeStart": identify.TYPE_START.pattern,
    "outOfMemory": phrases.OUT_OF_MEMORY.pattern,
    "guardOnData": phrases.GUARD_ON_DATA.pattern,
    "word": search.WORD.pattern,
    "dotted": search.DOTTED.pattern,
    "idAlone": lookup.ID_ALONE.pattern,
    "idAmidWords": lookup.ID_AMID_WORDS.pattern,
}
_Signs = list[tuple[str | tuple[str, ...], str]]
"""Each is a kind of record or words of a break's type, with the pattern that shows it."""
# What a part of a paste shows if it names no break. The first that fits counts.
_SIGNS: _Signs = [
    (phrases.ITEM, _any("item_warning", "item_advice") + r"|captured graph\.\s*Graph break:"),
    (phrases.LIMIT, _any("limit_warning", "limit_error") + r"|last reason:\s*\d+/\d+: "),
    (phrases.UNTRACEABLE, _any("untraceable", "untraceable_advice")),
    ("recompile", _any("recompile", "refused_recompile")),
    ("cudagraphs-skipped", _any("cudagraphs") + r"\s*\S\S"),
    ("internal-error", _any("internal_error")),
    ("backend-failure", _any("backend_failure", "backend_named") + r"|_inductor\.exc\.\w+: "),
    ("backend-failure", loose(*PHRASES["backend_error"].wordings[1:])),
    (
        "unidentified-break",
        rf"_dynamo\.exc\.{_RAISED}|{_RAISED}[^]*{_ENDS}|{_any('explanation')}[^]*Hint:|"
        + _any("reason", "explained", "listed", "context"),
    ),
    ("user-error", _any("program_error") + r"|_dynamo\.exc\.UserError:"),
    ("compile-failure", rf"{_any('suppressed')}|_dynamo\.exc\.\w+: "),
    (
        "compile-failure",
        rf"^(?=[^]*{_ENDS})[^]*?(?:{ANY_ERROR.pattern}|(?:Error|Exception)\s+from)",
    ),
    ("user-error", rf"Traceback \([^]*?{phrases.COMPILER_PATH.pattern}[^]*(?:Error|Exception)\b"),
]
# These count only where nothing else was found in the whole paste.
_WEAK_SIGNS: _Signs = [
    ("unidentified-break", _any("logged", "logged_stack", "unresumed")),
    ("cut-off", _any("error_trailer") + r"|from\s+user\s+code:?\s*File"),
    ("ordinary-error", ANY_ERROR.pattern),
]


def _for_javascript(pattern: str) -> str:
    return re.sub(r"\(\?P<\w+>", "(?:", pattern)


def paste_data(identifier: identify.Identifier) -> dict[str, object]:
    """Return the second argument of `readPaste` in assets/paste.js."""

    def meaning(shown: str | tuple[str, ...]) -> str | None:
        return (
            shown if isinstance(shown, str) else identifier.by_type(Message(keywords=shown)).gb_id
        )

    def signs(table: _Signs) -> list[tuple[str, str]]:
        return [(meaning(x) or "unidentified-break", _for_javascript(y)) for x, y in table]

    types = [(identify.bare(name), gb_id) for name, gb_id in identifier.id_of_type.items()]
    return {
        "patterns": {name: _for_javascript(pattern) for name, pattern in _PATTERNS.items()},
        "signs": signs(_SIGNS),
        "weakSigns": signs(_WEAK_SIGNS),
        "unescaped": lines.UNESCAPED,
        "types": sorted(types, key=lambda each: -len(each[0])),
        "oldWordings": [(parts, meaning(words)) for parts, words in identify.OLD_OPENINGS],
        "explanations": identifier.distinctive,
        "minProse": identify.MIN_DISTINCTIVE,
        "minOpening": identify.MIN_OPENING,
    }


def search_assets(catalogue: Catalogue, titles: dict[str, str]) -> dict[str, bytes]:
    """Return the scripts that search.js needs. `titles` has each id for which there is a page."""
    built = search.WordIndex(catalogue)
    data = {
        "label": catalogue.label,
        "pages": titles,
        "names": lookup.type_names(catalogue),
        "limitId": catalogue.limit_id,
        "paste": paste_data(catalogue.identifier),
        "functions": functions.search_data(catalogue.functions),
        "topics": {key: topic[:2] for key, topic in guide.all_topics(catalogue).items()},
        "topicOfKind": guide.TOPIC_OF_KIND,
        "hits": built.hits,
        "index": built.index.serialize(),
        "ignored": sorted(search.IGNORED),
        "maxWords": search.MAX_WORDS,
        "maxLacking": search.MAX_LACKING,
        "nameBoost": search.NAME_BOOST,
        "weakest": search.WEAKEST,
    }
    script = f"self.REGTOOL_SITE = {json.dumps(data, separators=(',', ':'))};\n"
    # MkDocs ships lunr.js, whichever builder is used.
    lunr = files("mkdocs") / "contrib/search/templates/search/lunr.js"
    return {"assets/breaks.js": script.encode(), "assets/lunr.js": lunr.read_bytes()}
