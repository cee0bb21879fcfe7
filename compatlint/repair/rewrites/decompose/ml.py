"""The linear operators of ai.onnx.ml."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import Replacement, require
from compatlint.repair.rewrites.decompose.normalization import unit_length

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


def _numbers(edit: Edit, name: str, default: float = 0) -> np.ndarray:
    return np.array(edit.attribute(name) or [default], np.float32)


def _features(edit: Edit) -> Operand:
    require(edit.rank(edit.x) == 2)
    return edit.x if edit.dtype(edit.x) == np.float32 else edit.cast(edit.x, np.float32)


def _scores(edit: Edit) -> Operand:
    weights = _numbers(edit, "coefficients").reshape(-1, edit.size(edit.x, 1))
    return edit.op(
        "Gemm", _features(edit), weights, np.broadcast_to(_numbers(edit, "intercepts"), len(weights)), transB=1
    )


def _transformed(edit: Edit, scores: Operand) -> Operand:
    transform = edit.attribute("post_transform")
    require(transform in ("NONE", "LOGISTIC", "SOFTMAX"))
    if transform == "NONE":
        return scores
    return edit.op("Sigmoid", scores) if transform == "LOGISTIC" else edit.op("Softmax", scores, axis=1)


def _classifier(edit: Edit) -> list[Operand]:
    labels = edit.attribute("classlabels_ints")
    require(labels and _numbers(edit, "coefficients").size == len(labels) * edit.size(edit.x, 1))
    scores = _scores(edit)
    best = edit.op("ArgMax", scores, axis=1, keepdims=0)
    return [best if labels == list(range(len(labels))) else edit.op("Gather", labels, best), _transformed(edit, scores)]


def _normalizer(edit: Edit) -> Operand:
    x, norm = _features(edit), edit.attribute("norm")
    require(norm in ("L1", "L2"))
    return unit_length(edit, x, 1, is_l2=norm == "L2")


def _scaler(edit: Edit) -> Operand:
    return edit.op(
        "Mul", edit.op("Sub", _features(edit), _numbers(edit, "offset")[None]), _numbers(edit, "scale", 1)[None]
    )


def _feature_extractor(edit: Edit) -> Operand:
    positions = edit.reshape(edit.input(1), [None])
    picked = edit.op("Gather", edit.x, positions, axis=edit.rank(edit.x) - 1)
    return picked if edit.rank(edit.x) > 1 else edit.reshape(picked, [1, None])


DECOMPOSITIONS: dict[str, Replacement] = {
    "ai.onnx.ml.ArrayFeatureExtractor": _feature_extractor,
    "ai.onnx.ml.LinearClassifier": _classifier,
    "ai.onnx.ml.LinearRegressor": lambda edit: _transformed(edit, _scores(edit)),
    "ai.onnx.ml.Normalizer": _normalizer,
    "ai.onnx.ml.Scaler": _scaler,
}
