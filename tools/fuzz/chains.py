"""Generates a small graph from a seed, by chaining the steps in `steps.py`. Half of the graphs have dynamic dims."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from random import Random

import numpy as np
import onnx
import onnxruntime

from compatlint.pipeline.examples import build_example
from tools.fuzz.steps import STEPS
from tools.survey.draws import filled_in, with_choices_made

Shape = tuple[str, ...]  # each a number, a name, or "?" for another dynamic dimension
_INPUT_SHAPES = [
    "1,4,8,8", "1,3,7,10", "2,4,6,6", "1,5,6", "3,2,4", "3,8", "1,6",
    "N,4,8,8", "N,3,6,9", "1,4,H,W", "N,4,H,W", "N,5,6", "1,T,6", "N,8",
]  # fmt: skip
_SIZES = [{"N": 1, "H": 32, "W": 32, "T": 8}, {"N": 3, "H": 13, "W": 18, "T": 5}]
_MAX_ELEMENTS = 200_000


@dataclass(frozen=True)
class _Chain:
    """The steps so far. Value `vK` has the shape `shapes[K]`, and `v0` is the input."""

    opset: int
    shapes: tuple[Shape, ...]
    constants: tuple[str, ...] = ()
    nodes: tuple[str, ...] = ()

    def model(self) -> onnx.ModelProto:
        first, last = (",".join(self.shapes[k]) for k in (0, -1))
        constants = f"<{', '.join(self.constants)}>" if self.constants else ""
        text = f"(float[{first}] v0) => (float[{last}] v{len(self.nodes)}) {constants} {{ {' '.join(self.nodes)} }}"
        return build_example(text, self.opset)


def generate(seed: int) -> onnx.ModelProto:
    """Returns a valid model of two to five steps, which ONNX Runtime runs at several sizes."""
    random = Random(seed)
    chain = _Chain(random.choice([13, 13, 17, 18, 20]), (tuple(random.choice(_INPUT_SHAPES).split(",")),))
    length = random.randint(2, 5)
    while len(chain.nodes) < length:
        chain = _extended(chain, random) or chain
    return chain.model()


def _extended(chain: _Chain, random: Random) -> _Chain | None:
    """Adds a random step. Returns None if that step does not fit."""
    count, shape = len(chain.nodes), chain.shapes[-1]
    axis = random.randrange(len(shape))
    words = {"S": ",".join(shape), "R": str(len(shape)), "A": str(axis), "B": str(axis - len(shape))}
    words |= {"D": shape[axis], "C": shape[min(1, len(shape) - 1)], "L": shape[-1]}
    words["P"] = ",".join(map(str, random.sample(range(len(shape)), len(shape))))
    names = {"x": f"v{count}", "y": f"v{count + 1}", "other": f"v{random.randint(0, count)}"}
    step = filled_in(with_choices_made(random.choice(STEPS), random), words)
    step = re.sub(r"\b_(\w+)", rf"\1_{count}", re.sub(r"\b(x|y|other)\b", lambda name: names[name[1]], step))
    declared, nodes = step.split(";")
    if re.search(r"\[[^\]]*[A-Z?]", declared):  # a weight cannot have a dynamic dimension
        return None
    used = [each for each in re.split(r", (?=\w+[\[ ][^}]*?_)", declared) if _is_read(each, nodes)]
    longer = replace(chain, constants=(*chain.constants, *used), nodes=(*chain.nodes, nodes))
    try:
        return replace(longer, shapes=(*chain.shapes, _output_shape(longer)))
    except Exception:  # the parser, the checker and ONNX Runtime each have errors of their own
        return None


def _is_read(declaration: str, nodes: str) -> bool:
    return any(re.search(rf"\b{name}\b", nodes) for name in re.findall(r"\w+_\d+", declaration))


def _output_shape(chain: _Chain) -> Shape:
    """Runs the chain at two sizes, and raises if it is invalid or its result is of no use."""
    model = chain.model()
    onnx.checker.check_model(model)
    model.graph.output[0].type.tensor_type.ClearField("shape")
    onnx.shape_inference.infer_shapes(model, check_type=True, strict_mode=True)
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level, options.intra_op_num_threads = 4, 1
    session, shapes = onnxruntime.InferenceSession(model.SerializeToString(), options), []
    for sizes in _SIZES:
        noise = np.random.default_rng(0).normal(size=[int(sizes.get(dim, dim)) for dim in chain.shapes[0]])
        (result,) = session.run(None, {"v0": noise.astype(np.float32)})
        if not (1 < result.size < _MAX_ELEMENTS and np.isfinite(result).all() and result.std() > 0):
            raise ValueError("the result could not show a fault")
        shapes.append(result.shape)
    return tuple(str(one) if one == other else "?" for one, other in zip(*shapes, strict=True))
