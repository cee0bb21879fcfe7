"""The linear operators of ai.onnx.ml."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import Replacement, require
from compatlint.repair.rewrites.decompose.normalization import unit_length

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


def _numbers(ctx: RewriteContext, name: str, default: float = 0) -> np.ndarray:
    return np.array(ctx.attribute(name) or [default], np.float32)


def _features(ctx: RewriteContext) -> Operand:
    require(ctx.rank(ctx.x) == 2)
    return ctx.x if ctx.dtype(ctx.x) == np.float32 else ctx.cast(ctx.x, np.float32)


def _scores(ctx: RewriteContext) -> Operand:
    weights = _numbers(ctx, "coefficients").reshape(-1, ctx.size(ctx.x, 1))
    return ctx.op("Gemm", _features(ctx), weights, np.broadcast_to(_numbers(ctx, "intercepts"), len(weights)), transB=1)


def _transformed(ctx: RewriteContext, scores: Operand) -> Operand:
    transform = ctx.attribute("post_transform")
    require(transform in ("NONE", "LOGISTIC", "SOFTMAX"))
    if transform == "NONE":
        return scores
    return ctx.op("Sigmoid", scores) if transform == "LOGISTIC" else ctx.op("Softmax", scores, axis=1)


def _classifier(ctx: RewriteContext) -> list[Operand]:
    labels = ctx.attribute("classlabels_ints")
    require(labels and _numbers(ctx, "coefficients").size == len(labels) * ctx.size(ctx.x, 1))
    scores = _scores(ctx)
    best = ctx.op("ArgMax", scores, axis=1, keepdims=0)
    return [best if labels == list(range(len(labels))) else ctx.op("Gather", labels, best), _transformed(ctx, scores)]


def _normalizer(ctx: RewriteContext) -> Operand:
    x, norm = _features(ctx), ctx.attribute("norm")
    require(norm in ("L1", "L2"))
    return unit_length(ctx, x, 1, is_l2=norm == "L2")


def _scaler(ctx: RewriteContext) -> Operand:
    return ctx.op("Mul", ctx.op("Sub", _features(ctx), _numbers(ctx, "offset")[None]), _numbers(ctx, "scale", 1)[None])


def _feature_extractor(ctx: RewriteContext) -> Operand:
    positions = ctx.reshape(ctx.input(1), [None])
    picked = ctx.op("Gather", ctx.x, positions, axis=ctx.rank(ctx.x) - 1)
    return picked if ctx.rank(ctx.x) > 1 else ctx.reshape(picked, [1, None])


DECOMPOSITIONS: dict[str, Replacement] = {
    "ai.onnx.ml.ArrayFeatureExtractor": _feature_extractor,
    "ai.onnx.ml.LinearClassifier": _classifier,
    "ai.onnx.ml.LinearRegressor": lambda ctx: _transformed(ctx, _scores(ctx)),
    "ai.onnx.ml.Normalizer": _normalizer,
    "ai.onnx.ml.Scaler": _scaler,
}
