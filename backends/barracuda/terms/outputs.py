"""The transpose that Barracuda 3.0 appends to the outputs of a model exported from TensorFlow."""

from __future__ import annotations

from collections.abc import Sequence

from .slots import MEMORY_ORDER, Layout, moved, slots_of


def corrected(layout: Layout, shape: Sequence[int], taken_shape: Sequence[int]) -> Layout | None:
    """Returns an output's layout after that transpose, or None if the importer cannot build it.

    It is meant to restore ONNX's order, and is found by matching the sizes in `shape` with those that the importer
    inferred. It is then applied the wrong way round, which matters unless it is its own inverse.
    """
    wanted = dict.fromkeys(MEMORY_ORDER, 1) | dict(zip(slots_of(len(taken_shape), is_last=True), taken_shape))
    present = dict.fromkeys(MEMORY_ORDER, 1) | {slots: size for slots, size in zip(layout, shape) if len(slots) == 1}
    if present == wanted:
        return layout
    sizes = dict.fromkeys(present.values())
    sources = "".join(slot for size in sizes for slot in MEMORY_ORDER if wanted[slot] == size)
    return moved(layout, sources, MEMORY_ORDER) if len(sources) == len(MEMORY_ORDER) else None
