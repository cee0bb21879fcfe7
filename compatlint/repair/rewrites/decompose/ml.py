"""The linear operators of ai.onnx.ml."""

from __future__ import annotations

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require
from compatlint.repair.rewrites.decompose.normalization import unit_length


def _numbers(ctx: NodeFacts, name: str, default: float = 0) -> np.ndarray:
    return np.array(ctx.attribute(name) or [default], np.float32)


def _require_linear_model(ctx: NodeFacts) -> None:
    require(ctx.rank(ctx.x) == 2 and ctx.attribute("post_transform") in ("NONE", "LOGISTIC", "SOFTMAX"))
    ctx.require_static(ctx.x, 1)


def _features(ctx: RewriteContext) -> Operand:
    return ctx.x if ctx.dtype(ctx.x) == np.float32 else ctx.cast(ctx.x, np.float32)


def _scores(ctx: RewriteContext) -> Operand:
    weights = _numbers(ctx, "coefficients").reshape(-1, ctx.size(ctx.x, 1))
    return ctx.op("Gemm", _features(ctx), weights, np.broadcast_to(_numbers(ctx, "intercepts"), len(weights)), transB=1)


def _transformed(ctx: RewriteContext, scores: Operand) -> Operand:
    transform = ctx.attribute("post_transform")
    if transform == "NONE":
        return scores
    return ctx.op("Sigmoid", scores) if transform == "LOGISTIC" else ctx.op("Softmax", scores, axis=1)


def _classifier_preconditions(ctx: NodeFacts) -> None:
    _require_linear_model(ctx)
    labels = ctx.attribute("classlabels_ints")
    require(labels and _numbers(ctx, "coefficients").size == len(labels) * ctx.size(ctx.x, 1))


@replaces("ai.onnx.ml.LinearClassifier", requires=_classifier_preconditions)
def _classifier(ctx: RewriteContext) -> list[Operand]:
    """Writes LinearClassifier with Gemm and ArgMax.

        Before: LinearClassifier(x)
        After:  labels[ArgMax(scores)], transform(scores), with scores = Gemm(x, w, b)

    Preconditions:
    - The input is a matrix of static width. The labels are integers, each with a row of coefficients.
    - The transform is none, logistic or softmax.
    """
    labels = ctx.attribute("classlabels_ints")
    scores = _scores(ctx)
    best = ctx.op("ArgMax", scores, axis=1, keepdims=0)
    return [best if labels == list(range(len(labels))) else ctx.op("Gather", labels, best), _transformed(ctx, scores)]


def _normalizer_preconditions(ctx: NodeFacts) -> None:
    require(ctx.rank(ctx.x) == 2)
    norm = ctx.attribute("norm")
    require(norm in ("L1", "L2"))


@replaces("ai.onnx.ml.Normalizer", requires=_normalizer_preconditions)
def _normalizer(ctx: RewriteContext) -> Operand:
    """Writes Normalizer with a sum and a division.

        Before: Normalizer(x)
        After:  x / norm(x)

    Preconditions:
    - The input is a matrix, and the norm is L1 or L2.
    """
    x, norm = _features(ctx), ctx.attribute("norm")
    return unit_length(ctx, x, 1, is_l2=norm == "L2")


def _scaler_preconditions(ctx: NodeFacts) -> None:
    require(ctx.rank(ctx.x) == 2)


@replaces("ai.onnx.ml.Scaler", requires=_scaler_preconditions)
def _scaler(ctx: RewriteContext) -> Operand:
    """Writes Scaler with arithmetic.

        Before: Scaler(x)
        After:  (x - offset) * scale

    Preconditions:
    - The input is a matrix.
    """
    return ctx.op("Mul", ctx.op("Sub", _features(ctx), _numbers(ctx, "offset")[None]), _numbers(ctx, "scale", 1)[None])


@replaces("ai.onnx.ml.ArrayFeatureExtractor")
def _feature_extractor(ctx: RewriteContext) -> Operand:
    """Writes ArrayFeatureExtractor with Gather.

        Before: ArrayFeatureExtractor(x, i)
        After:  Gather(x, i, axis=-1)

    Preconditions: none.
    """
    positions = ctx.reshape(ctx.input(1), [None])
    picked = ctx.op("Gather", ctx.x, positions, axis=ctx.rank(ctx.x) - 1)
    return picked if ctx.rank(ctx.x) > 1 else ctx.reshape(picked, [1, None])


def _regressor_preconditions(ctx: NodeFacts) -> None:
    _require_linear_model(ctx)


@replaces("ai.onnx.ml.LinearRegressor", requires=_regressor_preconditions)
def _regressor(ctx: RewriteContext) -> Operand:
    """Writes LinearRegressor with Gemm.

        Before: LinearRegressor(x)
        After:  transform(Gemm(x, w, b))

    Preconditions:
    - The input is a matrix of static width, and the transform is none, logistic or softmax.
    """
    return _transformed(ctx, _scores(ctx))


DECOMPOSITIONS = [_classifier, _regressor, _normalizer, _scaler, _feature_extractor]
