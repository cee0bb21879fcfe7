"""The geometry of convolution and pooling, for the rewrites that change it."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit


def kernel(edit: Edit) -> list[int]:
    return edit.attribute("kernel_shape") or edit.sizes(edit.input(1), 2)


def per_axis(edit: Edit, name: str, default: int = 1) -> list[int]:
    return edit.attribute(name) or [default] * len(kernel(edit))


def extents(edit: Edit) -> list[int]:
    return [(size - 1) * gap + 1 for size, gap in zip(kernel(edit), per_axis(edit, "dilations"), strict=True)]


def padding(edit: Edit) -> tuple[list[int], list[int]]:
    """Before and after each spatial axis, with `auto_pad` and `output_shape` worked out."""
    mode, count = edit.attribute("auto_pad"), len(kernel(edit))
    if not mode.startswith("SAME") and not edit.attribute("output_shape"):
        pads = edit.attribute("pads") or [0] * 2 * count
        return pads[:count], pads[count:]
    totals = []
    for k, (extent, stride) in enumerate(zip(extents(edit), per_axis(edit, "strides"), strict=True)):
        if edit.node.op == "ConvTranspose":
            full = (edit.size(edit.x, k + 2) - 1) * stride + extent + per_axis(edit, "output_padding", 0)[k]
            totals.append(full - edit.size(edit.y, k + 2))
        else:
            remainder = (edit.size(edit.x, k + 2) - 1) % stride if stride > 1 else 0
            totals.append(max(extent - 1 - remainder, 0))
    smaller, larger = [total // 2 for total in totals], [total - total // 2 for total in totals]
    return (smaller, larger) if mode == "SAME_UPPER" else (larger, smaller)


def overhang(edit: Edit) -> list[int]:
    """How far the last window of each axis reaches past the padding, because of `ceil_mode`."""
    if not edit.attribute("ceil_mode"):
        return [0] * len(kernel(edit))
    before, after = padding(edit)
    rows = zip(
        edit.sizes(edit.x, 2),
        edit.sizes(edit.y, 2),
        extents(edit),
        per_axis(edit, "strides"),
        before,
        after,
        strict=True,
    )
    return [max((out - 1) * stride + extent - size - a - b, 0) for size, out, extent, stride, a, b in rows]
