"""Compares the structure of two versions of a model: interface, opsets, operators and size."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from compatlint.model.graph import Value
from compatlint.model.io.load import Model
from compatlint.model.io.weights import tensors
from compatlint.results import Change, Changes


def structural_changes(before: Model, after: Model) -> Changes:
    """Returns all that can be said without running either model. Raises InvalidModelError."""
    sizes = _changed({"parameters": _parameters(before)}, {"parameters": _parameters(after)})
    files = _changed({"bytes": _bytes(before)}, {"bytes": _bytes(after)})
    return Changes(
        model=after.name,
        base=before.name,
        inputs=_interface(before.graph.inputs, after.graph.inputs),
        outputs=_interface(before.graph.outputs, after.graph.outputs),
        opsets=_changed(_opsets(before), _opsets(after)),
        operators=_changed(Counter(node.op for node in before.nodes), Counter(node.op for node in after.nodes)),
        parameters=next(iter(sizes), None),
        file_size=next(iter(files), None),
    )


def _changed(before: Mapping[str, str | int], after: Mapping[str, str | int]) -> list[Change]:
    changes = (Change(name=name, before=before.get(name), after=after.get(name)) for name in {**after, **before})
    return [change for change in changes if change.before != change.after]


def _interface(before: Sequence[Value], after: Sequence[Value]) -> list[Change]:
    """A name that is gone and a new one in the same position count as a renaming. Callers may also go by position."""
    old, new = ({str(value.name): str(value.declared) for value in values} for values in (before, after))
    renamed = {b: a for a, b in zip(old, new, strict=False) if a not in new and b not in old}
    changes = [Change(name=name, before=old[was], after=new[name], renamed_from=was) for name, was in renamed.items()]
    changes += [each for each in _changed(old, new) if each.name not in {*renamed, *renamed.values()}]
    if [name for name in old if name in new] != [name for name in new if name in old]:
        changes.append(Change(name="(order)", before=", ".join(old), after=", ".join(new)))
    return changes


def _opsets(model: Model) -> dict[str, int]:
    return {domain or "ai.onnx": version for domain, version in model.graph.opsets.items()}


def _parameters(model: Model) -> int:
    return sum(math.prod(tensor.dims) for tensor in tensors(model.proto))


def _bytes(model: Model) -> int:
    files = {model.path, *(model.weights.span(tensor).file for tensor in model.external)}
    return sum(file.stat().st_size for file in files)
