"""Matches the sizes that the user gave to a model's inputs."""

from __future__ import annotations

from collections.abc import Mapping

from compatlint.errors import UsageError
from compatlint.input_specs import SizeRange, match_name, setting_for
from compatlint.model.io.load import Model
from compatlint.model.shapes.plan import Axis
from compatlint.model.types import text
from compatlint.options import Options, did_you_mean


def given_sizes(
    model: Model, options: Options, real: Mapping[str, tuple[int, ...]]
) -> tuple[dict[str, int], dict[Axis, SizeRange]]:
    """Returns the rank of each input that has one, and the range of each dynamic axis that the user sized."""
    ranks: dict[str, int] = {}
    given: dict[Axis, SizeRange] = {}
    by_symbol = {name: size for name, size in options.dims.items() if isinstance(size, SizeRange)}
    for value in model.graph.inputs:
        declared, spec = value.declared.shape, setting_for(options.shapes, text(value.name))
        if value.name in real:
            spec = tuple(SizeRange(size, size) for size in real[value.name])
        if declared is not None or spec is not None:
            ranks[value.name] = len(declared if declared is not None else spec or ())
        if spec is None:
            continue
        pairs = list(zip(declared or (None,) * len(spec), spec, strict=False))
        if ranks[value.name] != len(spec) or any(isinstance(d, int) and s and s != (d, d) for d, s in pairs):
            written = "x".join(str(size or -1) for size in spec)
            raise UsageError(f"input {value.name!r} is {value.declared}, so it cannot take the shape {written}")
        for k, (dim, size) in enumerate(pairs):
            if size and not isinstance(dim, int):
                given[value.name, k] = size
                if dim:
                    by_symbol[dim] = size
    for value in model.graph.inputs:
        for k, dim in enumerate(value.declared.shape or ()):
            if isinstance(dim, str) and dim in by_symbol:
                given.setdefault((value.name, k), by_symbol[dim])
    return ranks, given


def unmatched_names(model: Model, options: Options) -> dict[str, str]:
    """Returns a message for each name in --dim, --shape, --range and `state` that this model lacks.

    A model with no named dims passes, so that the command that pinned them can be run again.
    """
    inputs = [value.name for value in model.graph.inputs]
    symbols = sorted({d for value in model.graph.inputs for d in value.declared.shape or () if isinstance(d, str)})
    named_and_known = [
        ("dim", list(options.dims) if symbols else [], symbols),
        ("input", [*options.shapes, *options.state], inputs),
        ("input", list(options.ranges), inputs + [value.name for value in model.graph.defaults]),
    ]
    return {
        f"{kind}:{name}": f"it has no {kind} named {name!r} (it has {', '.join(map(repr, known)) or 'none'})."
        + did_you_mean(name, map(str, known))
        for kind, named, known in named_and_known
        for name in named
        if name not in known and (kind == "dim" or all(match_name(name, str(each)) is None for each in known))
    }
