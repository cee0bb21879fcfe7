"""Applies one rewrite to one graph, and compares the result with the original in ONNX Runtime, on extreme inputs.

Nothing here comes from compatlint's own verification, so a fault in that cannot hide a fault in a rewrite. The lists of
operators below are what docs/fixes.md says about valid inputs and rounding. They name operators, never rewrites, so
no rewrite can be excused.
"""

import importlib
import itertools
import math
import random
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnx
import onnxruntime

from compatlint.inputs.sizes.choose import plan_sizes
from compatlint.model.io.load import load
from compatlint.options import Options
from compatlint.repair.editor.graph_editor import GraphEditor

CHOICE = re.compile(r"\$\{([^{}]*)\}")
SIZES = (1, 2, 3, 5, 8, 13)

# Runtimes differ among themselves on how far these spread an infinity or a NaN, and on where they overflow.
LAYERS = re.compile(r"Conv|MatMul|Gemm|Einsum|LSTM|GRU|RNN|Attention|Normaliz|^Linear|^Dynamic")
# The standard does not say what these make of a NaN, or for a Cast to an integer of a value out of range.
ORDERING = re.compile(r"Max|Min|Clip|TopK|Hard|Relu$|Celu|^Elu|Shrink|OneHot|Quantize")
INTERPOLATING = re.compile(r"Resize|Upsample|GridSample")
# These add terms that may cancel, so their rounding error follows the largest term and not the result.
SUMMING = re.compile(
    rf"{LAYERS.pattern}|{INTERPOLATING.pattern}|Det|Sum|Mean|Average|Scatter|Gelu|elu$|Elu|Mish|Sigmoid"
)


class Assuming(NamedTuple):
    """A case that the rewrite may take only under an assumption. It is fed ordinary values."""

    opset: str
    graph: str


def all_cases():
    """For each rewrite, the cases in the module of its name in `rewrites/`."""
    stems = sorted(file.stem for file in (Path(__file__).parent / "rewrites").glob("*.py"))
    return {stem.replace("_", "-"): importlib.import_module(f"tests.repair.rewrites.{stem}").CASES for stem in stems}


def variants(opset, template, limit=12):
    """Each choice at least once, and then further combinations up to the limit."""
    text = f"{opset} {template}"
    choices = [found.split("|") for found in CHOICE.findall(text)]
    picks = [tuple(each[k % len(each)] for each in choices) for k in range(max(map(len, choices), default=1))]
    others = [pick for pick in itertools.product(*choices) if pick not in picks]
    picks += random.Random(0).sample(others, max(min(limit - len(picks), len(others)), 0))
    for pick in map(iter, picks):
        number, _, graph = CHOICE.sub(lambda _, pick=pick: next(pick), text).partition(" ")
        yield int(number), graph


def session(model):
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    return onnxruntime.InferenceSession(model.SerializeToString(), options, providers=["CPUExecutionProvider"])


def editor_for(path):
    def compute(value):
        model = onnx.load(path)
        model.graph.output.add().name = value.name
        feeds = {v.name: np.zeros(plan.first.sizes[v.name], _dtype(v)) for v in _inputs(model)}
        return session(model).run([value.name], feeds)[0]

    plan = plan_sizes(load(path), Options(), {})
    return GraphEditor(plan, Options(), compute)


def _inputs(model):
    weights = {tensor.name for tensor in model.graph.initializer}
    return [value for value in model.graph.input if value.name not in weights]


def _dtype(info):
    return onnx.helper.tensor_dtype_to_np_dtype(info.type.tensor_type.elem_type)


def _nodes(graph):
    return [each for node in graph.node for a in (None, *node.attribute) for each in (_nodes(a.g) if a else [node])]


def _has(model, pattern):
    nodes = _nodes(model.graph)
    reductions = [a.s.decode().title() for node in nodes for a in node.attribute if a.name == "reduction"]
    return any(map(pattern.search, [node.op_type for node in nodes] + reductions))


def _casts_to_integer(model):
    casts = (node.attribute[0].i for node in _nodes(model.graph) if node.op_type == "Cast")
    return any(onnx.helper.tensor_dtype_to_np_dtype(to).kind in "iu" for to in casts)


def kinds_of_values(model):
    """Those that are valid for this model."""
    kinds = ["ordinary", "zeros", "ties", "tiny", "hundreds"]
    if _casts_to_integer(model) or _has(model, re.compile("OneHot|LSTM|GRU|RNN|Attention")):
        return kinds
    kinds += ["large", "mixed"]
    if _has(model, LAYERS):
        return kinds
    kinds += ["masked", "infinite"]
    return kinds if _has(model, ORDERING) else [*kinds, "nan"]


def _floats(kind, shape, rng, dtype):
    decades = 3 if dtype == np.float16 else 12
    normal = rng.standard_normal(shape)
    if kind in ("masked", "infinite", "nan"):
        specials = {"masked": [-np.inf], "infinite": [-np.inf, np.inf, 0], "nan": [np.nan, np.inf, 0]}[kind]
        return np.where(rng.random(shape) < (0.4 if kind == "masked" else 0.1), rng.choice(specials, shape), normal)
    scales = {"zeros": 0, "tiny": 10.0**-decades, "hundreds": 100, "large": 10.0**decades}
    if kind == "mixed":
        return normal * 10.0 ** rng.integers(-decades, decades, shape)
    return np.round(normal) if kind == "ties" else normal * scales.get(kind, 1)


def _values(kind, shape, rng, dtype):
    if dtype.kind == "f":
        return np.asarray(_floats(kind, shape, rng, dtype), dtype)
    if dtype.kind == "b" or kind in ("ordinary", "zeros", "tiny"):
        return np.asarray(rng.integers(0, 2, shape) * (kind != "zeros"), dtype)
    limits = np.iinfo(dtype)
    if kind == "mixed":  # neighbours that float32 cannot tell apart
        return np.asarray(min(2**24, limits.max - 3) + rng.integers(-2, 3, shape), dtype)
    reach = {"ties": 3, "hundreds": 300}.get(kind, 2**30)
    return np.asarray(rng.integers(max(-reach, limits.min), min(reach, limits.max), shape), dtype)


def feeds_for(model, kind, rng):
    symbols, feeds = {}, {}
    grids = {node.input[1] for node in model.graph.node if node.op_type == "GridSample"}
    for info in _inputs(model):
        dims = info.type.tensor_type.shape.dim
        shape = [dim.dim_value or symbols.setdefault(dim.dim_param, rng.choice(SIZES)) for dim in dims]
        is_tame = info.name in grids or info.name == "attention_mask"  # coordinates, and flags that are 0 or 1
        feeds[info.name] = _values("ordinary" if is_tame else kind, shape, rng, _dtype(info))
    return feeds


def _peak(arrays):
    return max((np.abs(a[np.isfinite(a)]).max(initial=0) for a in arrays if a.dtype.kind == "f"), default=0)


def assert_same(expected, actual, model, feeds, label):
    assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape), label
    if expected.dtype.kind != "f":
        np.testing.assert_array_equal(actual, expected, label)
        return
    limits = np.finfo(expected.dtype)
    if _has(model, INTERPOLATING):
        # Whether an infinite neighbour of weight zero counts is the runtime's choice, but it must spread no further.
        actual = np.where(np.isfinite(expected), actual, expected)
    if _has(model, re.compile("MaxPool")):  # ONNX Runtime starts each window at the lowest finite value
        actual, expected = np.maximum(actual, limits.min), np.maximum(expected, limits.min)
    relative = 2e-3 if expected.dtype == np.float16 else 2e-5
    terms = [expected] if _has(model, re.compile("Normaliz|Sigmoid|Det")) else [expected, *feeds.values()]
    absolute = relative * _peak(terms) if _has(model, SUMMING) else limits.tiny
    np.testing.assert_allclose(actual, expected, relative, absolute, equal_nan=True, err_msg=label)


def assert_equivalent(before, after, *, is_assumed=False, is_unsafe=False):
    """An input that the original refuses is not valid, but most must be."""
    rng, compared = np.random.default_rng(0), 0
    old, new = session(before), session(after)
    kinds = ["ordinary"] * 3 if is_assumed or is_unsafe else ["ordinary", *kinds_of_values(before)]
    for kind in kinds:
        feeds = feeds_for(before, kind, rng)
        try:
            wanted = old.run(None, feeds)
        except Exception:
            continue
        compared += 1
        given = new.run(None, {info.name: feeds[info.name].astype(_dtype(info)) for info in _inputs(after)})
        for expected, actual in zip(wanted, given, strict=True):
            if is_unsafe:
                np.testing.assert_allclose(actual, expected, atol=0.1 * _peak([expected]))
            else:
                assert_same(expected, actual, before, feeds, f"on {kind} values")
    assert compared >= math.ceil(len(kinds) / 3)
