"""Applies one rewrite to one graph, and compares the result with the original in ONNX Runtime, on extreme inputs.

Nothing here comes from compatlint's own verification, so a fault in that cannot hide a fault in a rewrite. The lists of
operators below are what docs/fixes.md says about valid inputs and rounding. They name operators, never rewrites, so
no rewrite can be excused.
"""

import faulthandler
import importlib
import itertools
import math
import os
import random
import re
import signal
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnx
import onnxruntime

from compatlint.input_specs import SizeRange
from compatlint.inputs.sizes.choose import plan_sizes
from compatlint.model.io.load import load
from compatlint.options import Options
from compatlint.repair.editor.graph_editor import GraphEditor
from tests.repair.resized import other_value

CHOICE = re.compile(r"\$\{([^{}]*)\}")
SIZES = (1, 2, 3, 5, 8, 13)
OFFSET = 500  # a mean that is large beside a deviation of 1

# Runtimes differ among themselves on how far these spread an infinity or a NaN, and on where they overflow.
LAYERS = re.compile(r"Conv|MatMul|Gemm|Einsum|LSTM|GRU|RNN|Attention|Normaliz|^Linear|^Dynamic")
# The standard does not say what these make of a NaN, or for a Cast to an integer of a value out of range.
ORDERING = re.compile(r"Max|Min|Clip|TopK|Hard|Relu$|Celu|^Elu|Shrink|OneHot|Quantize")
INTERPOLATING = re.compile(r"Resize|Upsample|GridSample")
# These add terms that may cancel, so their rounding error follows the largest term and not the result.
SUMMING = re.compile(
    rf"{LAYERS.pattern}|{INTERPOLATING.pattern}|Det|Sum|Mean|Average|Scatter|Gelu|elu$|Elu|Mish|Sigmoid|Rotary"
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


def editor_for(path, *, may_be_empty=False):
    def compute(value):
        if not plan.tried:
            return None
        model = onnx.load(path)
        model.graph.output.add().name = value.name
        feeds = {v.name: np.ones(plan.first.sizes[v.name], _dtype(v)) for v in _inputs(model)}
        return session(model).run([value.name], feeds)[0]

    plan = plan_sizes(load(path), Options(), {})
    if may_be_empty:
        plan.given = dict.fromkeys(plan.dynamic_input_axes, SizeRange(0, 64))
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
    kinds = ["ordinary", "zeros", "ties", "tiny", "hundreds", "offset", "blank rows"]
    if _has(model, re.compile("GroupNormalization")):  # ONNX Runtime itself takes that variance in one pass
        kinds.remove("offset")
    if _has(model, re.compile("MeanVariance")):  # ONNX Runtime leaves out the standard's epsilon
        return ["ordinary", "hundreds", "offset", "large"]
    if _casts_to_integer(model) or _has(model, re.compile("OneHot|LSTM|GRU|RNN|Attention")):
        return kinds
    kinds += ["large", "mixed"]
    if _has(model, LAYERS):
        return kinds
    kinds += ["masked", "masked rows", "infinite"]
    return kinds if _has(model, ORDERING) else [*kinds, "nan"]


def _some_rows(shape, rng):
    return np.broadcast_to(rng.random((*shape[:-1], 1)[: len(shape)]) < 0.5, shape)


def _floats(kind, shape, rng, dtype):
    decades = 3 if dtype == np.float16 else 12
    normal = rng.standard_normal(shape)
    if kind in ("masked", "infinite", "nan"):
        specials = {"masked": [-np.inf], "infinite": [-np.inf, np.inf, 0], "nan": [np.nan, np.inf, 0]}[kind]
        return np.where(rng.random(shape) < (0.4 if kind == "masked" else 0.1), rng.choice(specials, shape), normal)
    if kind.endswith("rows"):
        return np.where(_some_rows(shape, rng), -np.inf if kind == "masked rows" else 0, normal)
    if kind == "offset":
        return normal + OFFSET
    scales = {"zeros": 0, "tiny": 10.0**-decades, "hundreds": 100, "large": 10.0**decades}
    if kind == "mixed":
        return normal * 10.0 ** rng.integers(-decades, decades, shape)
    return np.round(normal) if kind == "ties" else normal * scales.get(kind, 1)


def _values(kind, shape, rng, dtype):
    if dtype.kind == "f":
        return np.asarray(_floats(kind, shape, rng, dtype), dtype)
    if kind.endswith("rows"):
        return np.asarray(rng.integers(0, 2, shape) * ~_some_rows(shape, rng), dtype)
    if dtype.kind == "b" or kind in ("ordinary", "zeros", "tiny"):
        return np.asarray(rng.integers(0, 2, shape) * (kind != "zeros"), dtype)
    limits = np.iinfo(dtype)
    if kind == "mixed":  # neighbours that float32 cannot tell apart
        return np.asarray(min(2**24, limits.max - 3) + rng.integers(-2, 3, shape), dtype)
    reach = {"ties": 3, "hundreds": 300}.get(kind, 2**30)
    return np.asarray(rng.integers(max(-reach, limits.min), min(reach, limits.max), shape), dtype)


def _attention_mask(kind, shape, rng, dtype):
    """Flags that are 0 or 1, or else what is added to the scores."""
    keeps = _values(kind if kind in ("zeros", "ordinary") else "blank rows", shape, rng, np.dtype(bool))
    if dtype.kind != "f":
        return keeps.astype(dtype)
    masked = np.finfo(dtype).min if kind == "ties" else -np.inf
    return np.where(keeps, 0, masked).astype(dtype)


def _dynamic_size(name, rng, sizes):
    """With `sizes` as "usual", an axis keeps the size that it once had. With "edge", it may also be 1 or empty."""
    _, was_static, usual = name.rpartition("_was_")
    usual = int(usual) if was_static else rng.choice(SIZES)
    return usual if sizes == "usual" else rng.choice([0, 1, usual, usual + 1])


def feeds_for(model, kind, rng, sizes="usual"):
    symbols, feeds = {}, {}
    grids = {node.input[1] for node in model.graph.node if node.op_type == "GridSample"}
    for info in _inputs(model):
        names = [dim.dim_value or dim.dim_param for dim in info.type.tensor_type.shape.dim]
        shape = [n if isinstance(n, int) else symbols.setdefault(n, _dynamic_size(n, rng, sizes)) for n in names]
        name = info.name.removeprefix("all_")
        if name == "kept":
            feeds[name] = rng.random(shape) < (1 if sizes == "usual" else rng.choice([0, 0.5]))
        elif name == "attention_mask":
            feeds[info.name] = _attention_mask(kind, shape, rng, _dtype(info))
        else:
            feeds[info.name] = _values("ordinary" if name in grids else kind, shape, rng, _dtype(info))
    return feeds


def _peak(arrays):
    return max((np.abs(a[np.isfinite(a)]).max(initial=0) for a in arrays if a.dtype.kind == "f"), default=0)


def assert_same(expected, actual, model, feeds, kind):
    label = f"on {kind} values of the shapes {[array.shape for array in feeds.values()]}"
    assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape), label
    if expected.dtype.kind != "f":
        np.testing.assert_array_equal(actual, expected, label)
        return
    limits = np.finfo(expected.dtype)
    if _has(model, INTERPOLATING):
        # Whether an infinite neighbour of weight zero counts is the runtime's choice, but it must spread no further.
        actual = np.where(np.isfinite(expected), actual, expected)
    if _has(model, re.compile("MeanVariance")):  # without that epsilon, a constant input gives 0 / 0
        expected = np.nan_to_num(expected)
    if _has(model, re.compile("MaxPool")):  # ONNX Runtime starts each window at the lowest finite value
        actual, expected = np.maximum(actual, limits.min), np.maximum(expected, limits.min)
    relative = 2e-3 if expected.dtype == np.float16 else 2e-5
    terms = [expected] if _has(model, re.compile("Normaliz|Sigmoid|Det")) else [expected, *feeds.values()]
    terms = [term for term in terms if term is not feeds.get("attention_mask")]
    if kind.endswith("rows") and _has(model, re.compile("Det")):  # equal rows cancel, and the entries are at most 1
        terms.append(np.ones(1))
    absolute = relative * _peak(terms) if _has(model, SUMMING) else limits.tiny
    if kind == "offset" and _has(model, re.compile("Normaliz")):
        absolute += 8 * limits.eps * OFFSET * _peak([expected])  # the rounding of the mean, and not of its square
    np.testing.assert_allclose(actual, expected, relative, absolute, equal_nan=True, err_msg=label)


def with_reciprocals(model):
    """Divides as many runtimes do, by multiplying with the reciprocal. A rewrite for integers must allow for that."""
    model = onnx.shape_inference.infer_shapes(model)
    floats = {info.name for info in model.graph.value_info if _dtype(info).kind == "f"}
    for index, node in reversed(list(enumerate(model.graph.node))):
        if node.op_type == "Div" and node.output[0] in floats:
            inverse = onnx.helper.make_node("Reciprocal", [node.input[1]], [f"{node.output[0]}/inverse"])
            node.op_type, node.input[1] = "Mul", inverse.output[0]
            model.graph.node.insert(index, inverse)
    return model


def _crashes(original, feeds):
    """Some of ONNX Runtime's layers crash or hang on an empty tensor, so a copy of the process goes first."""
    if (child := os.fork()) == 0:
        try:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.alarm(1)
            faulthandler.disable()
            original.run(None, feeds)
        finally:
            os._exit(0)
    return os.waitpid(child, 0)[1] != 0


def _defaults(model):
    listed = {info.name for info in model.graph.input}
    return [tensor for tensor in model.graph.initializer if tensor.name in listed]


def compare(before, after, trials, *, is_unsafe=False, defaults=()):
    """Compares on each kind of values and of sizes, and returns how many of those the original took."""
    rng, compared = np.random.default_rng(0), 0
    old, sessions = session(before), [session(after)]
    if _has(before, re.compile("^Div|^Mod")) and _dtype(before.graph.output[0]).kind in "iu":
        sessions.append(session(with_reciprocals(after)))
    for kind, sizes in trials:
        feeds = feeds_for(before, kind, rng, sizes)
        overrides = {tensor.name: other_value(tensor, rng) for tensor in _defaults(before) if tensor.name in defaults}
        has_empty_layer = sizes == "edge" and _has(before, LAYERS) and not all(map(np.any, feeds.values()))
        if has_empty_layer and _crashes(old, feeds | overrides):
            continue
        try:
            wanted = old.run(None, feeds | overrides)
        except Exception:
            continue
        compared += 1
        converted = {info.name: feeds[info.name].astype(_dtype(info)) for info in _inputs(after)}
        for new in sessions:
            for expected, actual in zip(wanted, new.run(None, converted | overrides), strict=True):
                if is_unsafe:
                    np.testing.assert_allclose(actual, expected, atol=0.1 * _peak([expected]))
                else:
                    assert_same(expected, actual, before, feeds, kind)
    return compared


def assert_equivalent(before, after, *, is_assumed=False, is_unsafe=False):
    """An input that the original refuses is not valid, but most must be."""
    kinds = ["ordinary"] * 3 if is_assumed or is_unsafe else ["ordinary", *kinds_of_values(before)]
    trials = [(kind, "usual") for kind in kinds] + [("ordinary", "edge")] * 4
    assert compare(before, after, trials, is_unsafe=is_unsafe) >= math.ceil(len(kinds) / 3)
