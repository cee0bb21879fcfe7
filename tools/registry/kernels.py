"""Turns ONNX Runtime's lists of kernels into operators, and into the types that ONNX allows and it lacks."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

import onnx

from compatlint.model.graph import find_schema
from compatlint.model.types import dtype_name
from compatlint.targets import Target
from tools.survey.operators import version_ranges

_NUMBERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
_TYPES = {
    f"tensor({name})": dtype_name(onnx.TensorProto.DataType.Value(name.upper()))
    for name in ("float", "double", "float16", "bfloat16", *_NUMBERS, "bool", "string")
}
_OLDEST_OPSET, _NO_LAST_OPSET = 7, 2**31 - 1
_NEEDS_NO_KERNEL = "Constant"


def qualified(domain: str, op: str) -> str:
    """Prefixes an operator with its domain, unless that is the default one."""
    return f"{domain}.{op}" if domain else op


def _is_function(schema: Any) -> bool:
    return bool(schema and (schema.has_function or schema.has_context_dependent_function))


class Kernels:
    """The kernels of one release. Operators that ONNX defines as functions count as supported too."""

    def __init__(self, kernels: list[Any], schemas: list[Any]) -> None:
        self._kernels = defaultdict(list)
        for domain, op, first, last, types in kernels:
            # A kernel with no last opset serves only the form of the operator that it was written for.
            opsets = range(first, (first if last == _NO_LAST_OPSET else last) + 1)
            self._kernels[qualified(domain, op)].append((opsets, types))
        self._schemas = {(qualified(domain, op), since) for domain, op, since in schemas}
        functions = {qualified(d, op) for d, op, since in schemas if _is_function(find_schema(op, d, since))}
        self.operators = {_NEEDS_NO_KERNEL, *self._kernels, *functions}

    def lacks(self, schema: Any, parameter: str, dtype: str) -> bool | None:
        """Returns whether the release has no kernel for this type, or None if it predates the schema.

        float16 counts as supported if float32 is, since ONNX Runtime inserts the casts.
        """
        if (schema.name, schema.since_version) not in self._schemas:
            return None
        kernels = [types for opsets, types in self._kernels.get(schema.name, ()) if schema.since_version in opsets]
        usable = {dtype, "tensor(float)"} if dtype == "tensor(float16)" else {dtype}
        return not any(usable.intersection(types.get(parameter, usable)) for types in kernels)


def missing_kernel_lines(targets: Sequence[Target], kernels: dict[Target, Kernels]) -> list[str]:
    """Returns the `missing_kernels` section of the operator table, as lines of YAML.

    Function operators are omitted: without a kernel they are expanded, and what that needs depends on the release.
    """
    history = defaultdict(list)
    for schema in sorted(onnx.defs.get_all_schemas_with_history(), key=lambda s: (s.name, s.since_version)):
        if not schema.domain and schema.name != _NEEDS_NO_KERNEL and schema.name in kernels[targets[-1]].operators:
            history[schema.name].append(schema)
    lines = ["missing_kernels:"]
    for op, schemas in history.items():
        if entries := [f"    - {entry}" for entry in _missing_kernel_entries(schemas, targets, kernels)]:
            lines += [f"  {op}:", *entries]
    return lines


def _missing_kernel_entries(
    schemas: list[Any], targets: Sequence[Target], kernels: dict[Target, Kernels]
) -> Iterator[str]:
    """Yields one entry for each set of types that is missing at the same opsets of the same releases."""
    oldest = max((s.since_version for s in schemas if s.since_version <= _OLDEST_OPSET), default=0)
    schemas = [schema for schema in schemas if schema.since_version >= oldest]
    allowed = [{c.type_param_str: c.allowed_type_strs for c in schema.type_constraints} for schema in schemas]
    merged = defaultdict(list)
    for parameter, dtype in ((p, t) for p in sorted({p for each in allowed for p in each}) for t in _TYPES):
        lacking = [
            _lacking(schema, parameter, dtype, targets, kernels) if dtype in each.get(parameter, ()) else set()
            for schema, each in zip(schemas, allowed, strict=True)
        ]
        for releases, run in groupby(range(len(schemas)), lacking.__getitem__):
            opsets = [schemas[k].since_version for k in run]
            first, last = opsets[0], opsets[-1]
            if releases:
                merged[first, last, parameter, json.dumps(version_ranges(targets, releases))].append(_TYPES[dtype])
    for (first, last, parameter, versions), types in sorted(merged.items()):
        only = f", versions: {versions}" if versions != '""' else ""
        yield f"{{opsets: [{first}, {last}], of: {parameter}, types: {' '.join(types)}{only}}}"


def _lacking(
    schema: Any, parameter: str, dtype: str, targets: Sequence[Target], kernels: dict[Target, Kernels]
) -> set[Target]:
    """Returns the releases that lack a kernel. Those older than the schema copy the first that has it, for brevity."""
    found, is_lacking = set(), False
    for target in () if _is_function(schema) else reversed(targets):
        answer = kernels[target].lacks(schema, parameter, dtype)
        is_lacking = is_lacking if answer is None else answer
        if is_lacking:
            found.add(target)
    return found
