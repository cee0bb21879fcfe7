"""Formats the advice on which layers to keep in FP32, following a runtime's `precision.yaml`."""

from __future__ import annotations

import re
import shlex
from collections import Counter
from collections.abc import Sequence

import msgspec

from compatlint.model.graph import Node
from compatlint.precision.half import Layers
from compatlint.predict.schema import covers
from compatlint.resources import BACKENDS
from compatlint.targets import Target


class Controls(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How some versions of a runtime are told to keep layers in FP32. docs/fp16.md describes each key."""

    versions: str = ""
    obeys_types: bool = False
    advice: str = "Keep these nodes in FP32: `{layers}`."
    layer: str = "{name}"
    separator: str = ","
    quotes_colons: bool = False
    source: str = ""


def controls_of(target: Target) -> Controls:
    """Returns the entry of `precision.yaml` for a target's version, or the defaults."""
    file = BACKENDS / target.backend.name / "precision.yaml"
    listed = msgspec.yaml.decode(file.read_bytes(), type=list[Controls]) if file.is_file() else []
    return next((each for each in listed if covers(each.versions, target.version)), Controls())


def advice(kept: Sequence[Node], layers: Layers, controls: Controls) -> str:
    """Returns the flags that keep the `kept` nodes in FP32, or just their paths if their names cannot go in flags."""
    counts = Counter(node.name for node in layers.model.nodes)
    if any(counts[node.name] > 1 or not re.fullmatch(r"[^,*'`]+", node.name) for node in kept):
        places = ", ".join(f"{node.path} ({node.op})" for node in kept)
        return f"Keep these nodes in FP32: {places}. To list them in flags, give each one a unique, plain name."

    def listed(nodes: Sequence[Node]) -> str:
        names = [f"'{n.name}'" if controls.quotes_colons and ":" in n.name else n.name for n in nodes]
        entries = (controls.layer.format(name=name, pattern=re.escape(name)) for name in names)
        return shlex.quote(controls.separator.join(entries))

    writers = [node for node in kept if all(map(layers.is_float, node.writes))]
    return controls.advice.format(layers=listed(kept), writers=listed(writers))
