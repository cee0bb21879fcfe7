"""What the user states about a model's inputs: their sizes, their values, and which of them carry state."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from compatlint.errors import UsageError

T = TypeVar("T")
SETTINGS = ("dims", "shapes", "ranges", "state")  # tables whose keys are names from the model
_COUNT = r"[0-9]{1,12}"
_FACTOR = re.compile(rf"{_COUNT}|[^\W\d][\w.]*")
_NUMBER = r"[-+]?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_SMALLEST_FAMILY = 3
_MAX_FACTORS = 16
_MAX_EXACT_DIGITS = 20  # enough for every 64-bit integer


class SizeRange(NamedTuple):
    """An inclusive range of sizes for one dimension. A fixed size has `low == high`."""

    low: int
    high: int

    def __str__(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}..{self.high}"


@dataclass(frozen=True)
class SizeExpression:
    """A dimension's size as a sum of products of other dimensions and numbers, such as `past+seq`."""

    terms: tuple[tuple[str | int, ...], ...]

    @property
    def names(self) -> list[str]:
        """The dimensions that the expression uses."""
        return list(dict.fromkeys(factor for term in self.terms for factor in term if isinstance(factor, str)))

    def __str__(self) -> str:
        return "+".join("*".join(map(str, term)) for term in self.terms)


class ValueRange(NamedTuple):
    """The inclusive range of the values that an input takes."""

    low: float
    high: float

    def __str__(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}..{self.high}"


DimSpec = SizeRange | SizeExpression
ShapeSpec = tuple[SizeRange | None, ...]  # None leaves an axis as the model declares it


def parse_input_settings(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Parses the tables named in `SETTINGS`, and returns them as fields of `Options`. Other keys are ignored."""
    dims, shapes, ranges, state = (settings.get(key) or {} for key in SETTINGS)
    return {
        "dims": {name: parse_dim(size) for name, size in dims.items()},
        "shapes": {name: parse_shape(shape) for name, shape in shapes.items()},
        "ranges": {name: parse_range(values) for name, values in ranges.items()},
        "state": {name: _parse_state_output(name, output) for name, output in state.items()},
    }


def parse_size(text: str | int) -> SizeRange:
    """Parses a size such as `4`, or a range such as `1..8`."""
    match = re.fullmatch(rf"({_COUNT})(?:\.\.({_COUNT}))?", str(text).strip())
    if not match or int(match[1]) > int(match[2] or match[1]):
        raise UsageError(f"{text!r} is not a size: write a number such as 4, or a range such as 1..8")
    return SizeRange(int(match[1]), int(match[2] or match[1]))


def parse_dim(text: str | int) -> DimSpec:
    """Parses a size, a range, or a sum of products of other dimensions and numbers."""
    terms = [[factor.strip() for factor in term.split("*")] for term in str(text).split("+")]
    factors = [factor for term in terms for factor in term]
    if len(factors) == 1 and not factors[0][:1].isidentifier():
        return parse_size(text)
    if len(factors) > _MAX_FACTORS or not all(_FACTOR.fullmatch(each) and ".." not in each for each in factors):
        raise UsageError(f"{text!r} is not a size: write 4, 1..8, or a sum or product of dims such as past+seq")
    return SizeExpression(tuple(tuple(int(each) if each.isdigit() else each for each in term) for term in terms))


def parse_shape(shape: str | Iterable[int | str]) -> ShapeSpec:
    """Parses a shape such as `1x3x224x224`. An axis may be a range, or -1 to keep the declared size."""
    sizes = re.split("[xX,]", shape) if isinstance(shape, str) else shape
    return tuple(None if str(size).strip() == "-1" else parse_size(size) for size in sizes)


def parse_range(values: str | float | Iterable[float]) -> ValueRange:
    """Parses a range of values such as `0..255` or `[-1, 1]`, or a single value."""
    is_pair = isinstance(values, Iterable) and not isinstance(values, str)
    text = "..".join(map(str, values)) if is_pair else str(values)  # type: ignore[arg-type]
    if match := re.fullmatch(rf"\s*({_NUMBER})(?:\s*\.\.\s*({_NUMBER}))?\s*", text):
        low, high = _number(match[1]), _number(match[2] or match[1])
        if low <= high and math.isfinite(high - low):
            return ValueRange(low, high)
    raise UsageError(f"{values!r} is not a range of values: write LOW..HIGH, such as 0..255 or -1..1, or one number")


def _number(text: str) -> float:
    return int(text) if text.lstrip("+-").isdigit() and len(text) <= _MAX_EXACT_DIGITS else float(text)


def _parse_state_output(name: str, output: object) -> str:
    if not isinstance(output, str) or output.count("*") not in (0, name.count("*")):
        raise UsageError(
            f"the state {name!r} needs the name of the output that feeds it, with a * for each * of its own, "
            f"not {output!r}"
        )
    return output


def match_name(pattern: str, name: str) -> tuple[str, ...] | None:
    """Matches a name against a glob, and returns what each `*` stands for; None if it does not match.

    Only `*` and `?` are special, because brackets are common in the names of tensors.
    """
    first, *parts = (re.escape(part).replace(r"\?", ".") for part in pattern.split("*"))
    if not (head := re.match(first, name, re.DOTALL)):
        return None
    position, found = head.end(), []
    for index, part in enumerate(parts, 1):  # one search for each part, so that no pattern takes exponential time
        if not (match := re.compile(part + (r"\Z" if index == len(parts) else ""), re.DOTALL).search(name, position)):
            return None
        found.append(name[position : match.start()])
        position = match.end()
    return tuple(found) if position == len(name) else None


def key_for(table: Mapping[str, object], name: str) -> str | None:
    """Returns the key that applies to an input: its exact name, or else the last glob that matches it."""
    if name in table:
        return name
    return next((pattern for pattern in reversed(list(table)) if match_name(pattern, name) is not None), None)


def setting_for(table: Mapping[str, T], name: str) -> T | None:
    """Returns an input's entry in `shapes`, `ranges` or `state`, whose keys may be globs."""
    return None if (key := key_for(table, name)) is None else table[key]


def describe_sizes(sizes: Mapping[str, Sequence[int]]) -> str:
    """Formats input sizes as `--shape` takes them: `x:1x3x8x8, past.*:1x4x0x8`."""
    shapes = with_globs({str(name): shape for name, shape in sizes.items()}).items()
    return ", ".join(f"{name}:{'x'.join(map(str, shape)) or 'scalar'}" for name, shape in shapes)


def with_globs(values: Mapping[str, T], others: Iterable[str] = ()) -> dict[str, T]:
    """Replaces numbered names that have one value, such as the inputs of a cache, with a glob that matches only them.

    `others` are further names, which no glob may match.
    """
    names = [*values, *(name for name in others if name not in values)]
    shortened: dict[str, T] = {}
    covered: set[str] = set()
    for name, value in values.items():
        if name in covered:
            continue
        key, members = name, [name]
        numbered = re.sub(r"\d+", "*", name)
        for glob in dict.fromkeys((re.sub(r"\d.*", "*", name), re.sub(r"(\*.*\.)\w+$", r"\1*", numbered), numbered)):
            matched = [each for each in names if glob != name and match_name(glob, each) is not None]
            if len(matched) >= _SMALLEST_FAMILY and all(each in values and values[each] == value for each in matched):
                key, members = glob, matched
                break
        shortened[key] = value
        covered.update(members)
    return shortened
