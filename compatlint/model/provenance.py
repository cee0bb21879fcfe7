"""The record that a repair carries in its metadata: which source it was made from, with which settings and rewrites.

Users store repaired models, so every later release must read these keys. They hold no time, path or version of
compatlint, so that the same input gives the same bytes.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from onnx import ModelProto

from compatlint.model.io.load import Model
from compatlint.model.io.weights import Span

_SOURCE, _SETTINGS, _REWRITES = _KEYS = "compatlint.source", "compatlint.settings", "compatlint.rewrites"


@dataclass(frozen=True)
class Provenance:
    """Where a repair came from. `source` is a digest, and `rewrites` counts the nodes that each rewrite changed."""

    source: str
    settings: Mapping[str, Any]
    rewrites: Mapping[str, int] = field(default_factory=dict)


def digest_of(model: Model) -> str:
    """Returns the SHA-256 of a model's file, followed by its external weights files in the order of their names."""
    weights = sorted({model.weights.span(tensor).file for tensor in model.external}, key=Path.as_posix)
    return f"sha256:{sha256_of([model.path, *weights])}"


def sha256_of(files: Iterable[Path]) -> str:
    """Hashes the contents of the files, one after another."""
    digest = hashlib.sha256()
    for file in files:
        for chunk in Span(file, 0, file.stat().st_size).chunks():
            digest.update(chunk)
    return digest.hexdigest()


def read_provenance(proto: ModelProto) -> Provenance | None:
    """Returns a model's record, or None if it has none or a damaged one."""
    entries = {entry.key: entry.value for entry in proto.metadata_props}
    try:
        settings, rewrites = json.loads(entries[_SETTINGS]), json.loads(entries[_REWRITES])
        return Provenance(entries[_SOURCE], {**settings}, {**rewrites})
    except (KeyError, TypeError, ValueError, RecursionError):
        return None


def with_provenance(proto: ModelProto, record: Provenance) -> ModelProto:
    """Returns a copy of the model that has this record in place of any earlier one."""
    copy = ModelProto()
    copy.CopyFrom(proto)
    copy.ClearField("metadata_props")
    copy.metadata_props.extend(entry for entry in proto.metadata_props if entry.key not in _KEYS)
    copy.metadata_props.add(key=_SOURCE, value=record.source)
    for key, table in ((_SETTINGS, record.settings), (_REWRITES, record.rewrites)):
        copy.metadata_props.add(key=key, value=json.dumps(table, sort_keys=True))
    return copy
