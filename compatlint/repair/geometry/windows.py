"""The geometry of convolution and pooling, for the rewrites that change it."""

from __future__ import annotations

from compatlint.repair.editor.facts import NodeFacts


def kernel(ctx: NodeFacts) -> list[int]:
    """Returns the kernel's size on each spatial axis."""
    return ctx.attribute("kernel_shape") or ctx.sizes(ctx.input(1), 2)


def per_axis(ctx: NodeFacts, name: str, default: int = 1) -> list[int]:
    """Returns an attribute that has one number for each spatial axis."""
    return ctx.attribute(name) or [default] * len(kernel(ctx))


def extents(ctx: NodeFacts) -> list[int]:
    """Returns the window's size on each spatial axis, with its dilation."""
    return [(size - 1) * gap + 1 for size, gap in zip(kernel(ctx), per_axis(ctx, "dilations"), strict=True)]


def padding(ctx: NodeFacts) -> tuple[list[int], list[int]]:
    """Returns the pads before and after each spatial axis, with `auto_pad` and `output_shape` worked out."""
    mode, count = ctx.attribute("auto_pad"), len(kernel(ctx))
    if not mode.startswith("SAME") and not ctx.attribute("output_shape"):
        pads = ctx.attribute("pads") or [0] * 2 * count
        return pads[:count], pads[count:]
    totals = []
    for k, (extent, stride) in enumerate(zip(extents(ctx), per_axis(ctx, "strides"), strict=True)):
        if ctx.node.op == "ConvTranspose":
            full = (ctx.size(ctx.x, k + 2) - 1) * stride + extent + per_axis(ctx, "output_padding", 0)[k]
            totals.append(full - ctx.size(ctx.y, k + 2))
        else:
            remainder = (ctx.size(ctx.x, k + 2) - 1) % stride if stride > 1 else 0
            totals.append(max(extent - 1 - remainder, 0))
    smaller, larger = [total // 2 for total in totals], [total - total // 2 for total in totals]
    return (smaller, larger) if mode == "SAME_UPPER" else (larger, smaller)


def overhang(ctx: NodeFacts) -> list[int]:
    """Returns how far the last window of each axis reaches past the padding, because of `ceil_mode`."""
    if not ctx.attribute("ceil_mode"):
        return [0] * len(kernel(ctx))
    before, after = padding(ctx)
    rows = zip(
        ctx.sizes(ctx.x, 2),
        ctx.sizes(ctx.y, 2),
        extents(ctx),
        per_axis(ctx, "strides"),
        before,
        after,
        strict=True,
    )
    return [max((out - 1) * stride + extent - size - a - b, 0) for size, out, extent, stride, a, b in rows]
