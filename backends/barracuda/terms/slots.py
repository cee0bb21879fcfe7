"""Where Barracuda 3.0 keeps the axes of a tensor.

Its tensors have no rank. Each has the eight slots of MEMORY_ORDER, and the importer assigns ONNX's axes to them.
"""

from __future__ import annotations

from collections.abc import Sequence

MEMORY_ORDER = "SRNTDHWC"
Layout = Sequence[str]
"""For each ONNX axis, the slots that hold it: none for an axis of size 1, and several after a Flatten."""

# For each rank, the slots of axis 0, 1, 2 and so on.
_CHANNELS_FIRST = ("", "N", "NC", "NCW", "NCHW", "NCDHW", "NCTDHW")
_CHANNELS_LAST = ("", "N", "NC", "NWC", "NHWC", "NDHWC", "NTDHWC")

# Squeeze and Unsqueeze become transposes, listed here by the input's rank and the axis. Each entry names the slots
# whose contents go to NHWC, or to NDHWC. Without an entry, nothing moves.
_MOVES = {
    ("Squeeze", False): {
        2: {0: "CNHW"},
        3: {0: "CNHW", 1: "NHCW"},
        4: {0: "CNWH", 1: "NCWH", 3: "NWHC"},
        5: {0: "CNHWD", 1: "NCHWD", 3: "NHDWC", 4: "NWDHC"},
    },
    ("Unsqueeze", False): {
        1: {0: "HWCN"},
        2: {0: "HWCN", 1: "NHCW"},
        3: {0: "HCWN", 1: "NCWH", 3: "NWHC"},
        4: {0: "DCHWN", 1: "NCHWD", 3: "NHDWC", 4: "NHWDC"},
    },
    ("Squeeze", True): {2: {1: "CNHW"}, 3: {0: "WNHC", 2: "NHCW"}, 4: {0: "HNWC", 2: "NWHC", 3: "NCHW"}},
    ("Unsqueeze", True): {1: {0: "HWCN"}, 2: {0: "HWNC", 2: "NHCW"}, 3: {0: "HNWC", 2: "NWHC", 3: "NWCH"}},
}


def slots_of(rank: int, is_last: bool) -> str:
    """Returns the slot of each axis in a channels-first or a channels-last region."""
    return (_CHANNELS_LAST if is_last else _CHANNELS_FIRST)[rank] if rank <= 6 else MEMORY_ORDER[-rank:]


def reshape_slots(rank: int, is_last: bool) -> str:
    """Returns the slot of each axis while a Reshape runs, for which the data is put in ONNX's order."""
    return "NHWC"[:rank] if rank <= 4 and not is_last else slots_of(rank, is_last=True)


def expected_layout(shape: Sequence[int], is_last: bool) -> Layout:
    """Returns the layout in which the layers of a region look for a tensor."""
    return tuple(slot if size != 1 else "" for slot, size in zip(slots_of(len(shape), is_last), shape))


def moved(layout: Layout, sources: str, destinations: str = "") -> Layout:
    """Returns the layout after a transpose of slots. The destinations default to NHWC or NDHWC."""
    table = str.maketrans(sources, destinations or slots_of(len(sources), is_last=True))
    return tuple(slots.translate(table) for slots in layout)


def after_rank_change(layout: Layout, op: str, axes: Sequence[int], rank: int, is_last: bool) -> Layout:
    """Moves the slots as a Squeeze or an Unsqueeze does, where the importer takes the input to have `rank`."""
    steps = []
    for axis in axes:  # they are not renumbered between steps
        last = rank if op == "Unsqueeze" else rank - 1
        taken = axis if is_last or 0 <= axis <= last else last
        steps.append(_MOVES[op, is_last].get(rank, {}).get(taken, "NHWC"))
        rank += 1 if op == "Unsqueeze" else -1
    for step in reversed(steps):  # the importer composes them in the wrong order
        layout = moved(layout, step)
    return layout


def is_ordered(layout: Layout, order: str = MEMORY_ORDER) -> bool:
    """Whether reading the slots in `order` gives the elements in ONNX's order."""
    used = "".join(layout)
    return list(used) == sorted(used, key=order.index)
