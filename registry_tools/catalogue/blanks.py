"""Turning one of torch's message templates into a sentence that a reader can follow."""

import re

from registry_tools.callsites.placeholders import pieces

BLANK = re.compile(r"⟨(\w+)⟩")
ABOUT_BLANKS = "A word in angle brackets is a blank, which your own message fills in."

# The first pattern that a placeholder's expression fits gives its word. Dynamo's own names for its
# variables would tell a reader nothing.
_WORDS = {
    r"^len\(": "number",
    r"url\b": "link",
    r"path\b|file(?:name)?\b": "file",
    r"\btype\(|python_type|typestr|_type\b|\btype_|\bcls\b|__class__": "type",
    r"msg|message|reason|info|hint|suffix|detail|extra|^(?:str\()?(?:e|exc|err|error)\b": "details",
    r"name\b|argval": "name",
    r"args\b": "arguments",
    r"\b(?:fn|func|op)\b": "function",
}
# Each of these reads better with its blank left out.
_NEEDLESS = [
    r"\A(?:⟨\w+⟩(?=\s*\n|[A-Z][a-z]| +(?:Detected|Dynamo|This)\b)\s*)+",  # a sentence before it
    r"(?:(?<=[a-z)`]\.) |\n|(?<=\.)(?=⟨details⟩))(?:\s*⟨\w+⟩)+\Z",  # a sentence after it
    r"(?<= the )⟨type⟩ (?=[a-z])",  # "the ⟨type⟩ limit"
    r" \([\w ]+[ =]⟨\w+⟩\)(?=[.,]|\Z)",  # "(currently set to ⟨value⟩)"
]


def _blank(expression: str, before: str) -> str:
    if re.search(r"""\bf['"][^'"]*\Z""", before):  # an f-string that the text gives as an example
        return f"{{{expression}}}"
    if re.search(r"\w\.\Z", before) and not re.search("info|msg|hint|suffix|detail", expression):
        return "⟨name⟩"
    return f"⟨{next((y for x, y in _WORDS.items() if re.search(x, expression)), 'value')}⟩"


def readable(template: str) -> str:
    """Return the text with a ⟨word⟩ for each placeholder that the sentence needs."""
    text = ""
    for piece in pieces(template.strip()):
        text += _blank(piece.text, text) if piece.is_placeholder else piece.text
    for pattern in _NEEDLESS:
        text = re.sub(pattern, "", text)
    return text
