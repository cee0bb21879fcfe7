"""Reads a YAML file into a typed structure, with errors that name the file and the line."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import yaml

from compatlint.errors import UsageError, cause_of
from compatlint.options import did_you_mean

T = TypeVar("T")
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class YamlFile:
    """A parsed YAML file that can report errors by line. Raises UsageError if it cannot be read."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._text = path.read_text(encoding="utf-8-sig")
            self.data: Any = yaml.load(self._text, _Loader)
        except UnicodeDecodeError:
            raise UsageError(f"{path}: not UTF-8; save it again in that encoding") from None
        except OSError as error:
            raise UsageError(f"{path}: cannot be read: {error.strerror}") from None
        except (ValueError, RecursionError) as error:
            raise UsageError(f"{path}: cannot be read: {cause_of(error)}") from None
        except yaml.YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            raise UsageError(f"{path}:{mark.line + 1 if mark else 1}: {getattr(error, 'problem', error)}") from None

    def convert(self, kind: type[T]) -> T:
        """Converts the data to `kind`, or raises UsageError at the line that does not fit."""
        try:
            return msgspec.convert(self.data, kind)
        except msgspec.ValidationError as error:
            problem, keys = explain_mismatch(error, kind)
            raise self.error(problem, *keys) from None

    def error(self, problem: str, *keys: str) -> UsageError:
        """Builds an error that points at the deepest of `keys` in the file. A numeric key is a list index."""
        node, line = yaml.compose(self._text, _Loader), 0
        for key in keys:
            if isinstance(node, yaml.SequenceNode) and key.isdigit() and int(key) < len(node.value):
                node = node.value[int(key)]
                line = node.start_mark.line
                continue
            pairs = node.value if isinstance(node, yaml.MappingNode) else ()
            if found := next((pair for pair in pairs if pair[0].value == key), None):
                node, line = found[1], found[0].start_mark.line
        return UsageError(f"{self.path}:{line + 1}: {problem}")


def check_format(path: Path, content: Any) -> None:
    """Raises UsageError unless the file's `format` is supported.

    Call it before any other validation, since a file in a later format may differ in every way.
    """
    written = content.get("format", 1) if isinstance(content, dict) else 1
    if type(written) is not int or not 0 < written < 1000:
        raise UsageError(f"{path}: format: expected the whole number 1, without quotes")
    if written != 1:
        raise UsageError(f"{path}: this compatlint reads format 1, not {written}; upgrade it")


def explain_mismatch(error: msgspec.ValidationError, kind: type) -> tuple[str, list[str]]:
    """Rewords a msgspec validation error, and returns it with the keys that lead to the wrong value."""
    problem, _, place = str(error).partition(" - at `$")
    keys = re.findall(r"[.\[]([\w-]+)", place)
    named = ".".join(key for key in keys if not key.isdigit())
    if unknown := re.match(r"Object contains unknown field `(.*)`", problem, re.S):
        known = re.findall(r"encode_name='([\w-]+)'", repr(msgspec.inspect.type_info(kind)))
        return f"unknown key {unknown[1]!r}.{did_you_mean(unknown[1], known)}", [*keys, unknown[1]]
    problem = problem.replace("Object missing required field", "missing the key").replace("Invalid enum", "unknown")
    problem = problem.replace(r"Expected `str` matching regex '\\S'", "must not be empty")
    return (f"{named}: " if named else "") + problem[0].lower() + problem[1:], keys
