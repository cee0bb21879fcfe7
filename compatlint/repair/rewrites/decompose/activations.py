"""Activation functions."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from compatlint.repair.rewrite import Replacement, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


# A minimax fit of erf(x) = tanh(x * P(x^2)), highest power first. The relative error is below 1e-7 for every x.
_ERF_SERIES = (1.41852898e-7, -5.66848772e-6, 8.76374037e-5, -6.19784868e-4, -1.91830552e-4, 0.102769056, 1.12837927)


def gelu(edit: Edit, x: Operand, *, approximate: bool) -> Operand:
    if approximate:
        cubic = edit.op("Mul", x, edit.op("Add", edit.op("Mul", edit.op("Mul", x, x), 0.044715), 1))
        gate = edit.op("Tanh", edit.op("Mul", cubic, math.sqrt(2 / math.pi)))
    else:
        gate = edit.op("Erf", edit.op("Div", x, math.sqrt(2)))
    return edit.op("Mul", edit.op("Mul", x, edit.op("Add", gate, 1)), 0.5)


def _biased(edit: Edit) -> Operand:
    return edit.op("Add", edit.x, bias) if (bias := edit.node.input(1)) else edit.x


def _hard_sigmoid(edit: Edit, alpha: float, beta: float) -> Operand:
    return edit.clip(edit.op("Add", edit.op("Mul", edit.x, alpha), beta), 0, 1)


def _swish(edit: Edit, default: float) -> Operand:
    return edit.op("Mul", edit.x, edit.op("Sigmoid", edit.op("Mul", edit.x, edit.attribute("alpha", default))))


def _softplus(edit: Edit) -> Operand:
    """In the form that does not overflow. What 1 + t rounds away is added back, which keeps the tiny results."""
    t = edit.op("Exp", edit.op("Neg", edit.op("Abs", edit.x)))
    rounded = edit.op("Add", t, 1)
    lost = edit.op("Div", edit.op("Sub", t, edit.op("Add", rounded, -1)), rounded)
    return edit.op("Add", edit.op("Relu", edit.x), edit.op("Add", edit.op("Log", rounded), lost))


def _shrink(edit: Edit) -> Operand:
    require(not edit.attribute("bias") and edit.attribute("lambd") >= 0 and edit.dtype(edit.x).kind == "f")
    above, below = (
        edit.op("ThresholdedRelu", x, alpha=edit.attribute("lambd")) for x in (edit.x, edit.op("Neg", edit.x))
    )
    return edit.op("Sub", above, below)


def _prelu(edit: Edit) -> Operand:
    negative = edit.op("Relu", edit.op("Neg", edit.x))
    return edit.op("Sub", edit.op("Relu", edit.x), edit.op("Mul", negative, edit.input(1)))


def _erf(edit: Edit) -> Operand:
    square = edit.op("Mul", edit.x, edit.x)
    series = edit.op("Mul", square, _ERF_SERIES[0])
    for coefficient in _ERF_SERIES[1:-1]:
        series = edit.op("Mul", edit.op("Add", series, coefficient), square)
    return edit.op("Tanh", edit.op("Mul", edit.x, edit.op("Add", series, _ERF_SERIES[-1])))


DECOMPOSITIONS: dict[str, Replacement] = {
    "Erf": _erf,
    "Gelu": lambda edit: gelu(edit, edit.x, approximate=edit.attribute("approximate") == "tanh"),
    "HardSigmoid": lambda edit: _hard_sigmoid(edit, edit.attribute("alpha"), edit.attribute("beta")),
    "HardSwish": lambda edit: edit.op("Mul", edit.x, edit.op("HardSigmoid", edit.x, alpha=1 / 6, beta=0.5)),
    "Mish": lambda edit: edit.op("Mul", edit.x, edit.op("Tanh", edit.op("Softplus", edit.x))),
    "PRelu": _prelu,
    "Shrink": _shrink,
    "Softplus": _softplus,
    "Softsign": lambda edit: edit.op("Div", edit.x, edit.op("Add", edit.op("Abs", edit.x), 1)),
    "Swish": lambda edit: _swish(edit, 1),
    "ThresholdedRelu": lambda edit: edit.op("Where", edit.op("Greater", edit.x, edit.attribute("alpha")), edit.x, 0),
    "com.microsoft.BiasGelu": lambda edit: gelu(edit, _biased(edit), approximate=False),
    "com.microsoft.FastGelu": lambda edit: gelu(edit, _biased(edit), approximate=True),
    "com.microsoft.Gelu": lambda edit: gelu(edit, edit.x, approximate=False),
    "com.microsoft.QuickGelu": lambda edit: _swish(edit, 1.702),
}
