"""Decoding bytes, which may be compressed, into blocks of whole lines."""

import io
import re
from collections.abc import Iterator
from typing import BinaryIO

import webencodings
from xopen import xopen

from registry_tools.support.errors import RegtoolError

BLOCK = 16_384
MAX_LINE = 1_000_000

# Those that terminals act on, such as the bell and escape, are at home in a log.
_CONTROL = re.compile(r"[\x01-\x06\x0e-\x1a]")


class UnreadableLog(RegtoolError):
    """A file cannot be read. In a folder, this costs one file and not the whole report."""


def _chunks(stream: BinaryIO, name: str) -> Iterator[bytes]:
    try:
        unpacked = xopen(stream, "rb", threads=0)
        while chunk := unpacked.read1(BLOCK):  # type: ignore[attr-defined]
            yield chunk
    except Exception as error:  # each decompressor has a class of its own
        raise UnreadableLog(
            f"{name} is damaged, or compressed and cut short ({error}). Copy it again."
        ) from error


def _texts(stream: BinaryIO, name: str) -> Iterator[str]:
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    texts, _ = webencodings.iter_decode(_chunks(stream, name), "utf-8")
    for text in map(str, texts):
        # A log that was truncated while its writer ran has NULs in place of what was cut.
        yield newlines.decode(text.replace("\0", "") if "\0" in text else text)  # `in` is quicker


def _is_binary(text: str) -> bool:
    return any(len(_CONTROL.findall(part)) > 2 + len(part) // 30 for part in (text[:500], text))


def blocks(stream: BinaryIO, name: str) -> Iterator[str]:
    """Yield whole lines. One of over `MAX_LINE` characters comes in parts that are that long."""
    held, is_first = "", True
    for text in _texts(stream, name):
        if is_first and _is_binary(text):
            raise UnreadableLog(f"{name} is not text. Name a log; unpack an archive first.")
        is_first = is_first and not text
        end = text.rfind("\n") + 1
        if end:
            yield held + text[:end]
            held = text[end:]
        elif len(held := held + text) > MAX_LINE:
            yield held
            held = ""
    if held:
        yield held
