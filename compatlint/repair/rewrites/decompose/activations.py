"""Activation functions."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from compatlint.repair.rewrite import Replacement

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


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
    line = edit.op("Add", edit.op("Mul", edit.x, alpha), beta)
    return edit.op("Sub", edit.op("Relu", line), edit.op("Relu", edit.op("Add", line, -1)))


def _swish(edit: Edit, default: float) -> Operand:
    return edit.op("Mul", edit.x, edit.op("Sigmoid", edit.op("Mul", edit.x, edit.attribute("alpha", default))))


def _softplus(edit: Edit) -> Operand:
    """In the form that does not overflow."""
    tail = edit.op("Log", edit.op("Add", edit.op("Exp", edit.op("Neg", edit.op("Abs", edit.x))), 1))
    return edit.op("Add", edit.op("Relu", edit.x), tail)


def _prelu(edit: Edit) -> Operand:
    negative = edit.op("Relu", edit.op("Neg", edit.x))
    return edit.op("Sub", edit.op("Relu", edit.x), edit.op("Mul", negative, edit.input(1)))


def _erf(edit: Edit) -> Operand:
    """Formula 7.1.26 of Abramowitz and Stegun, which is within 1.5e-7."""
    size = edit.op("Abs", edit.x)
    t = edit.op("Pow", edit.op("Add", edit.op("Mul", size, 0.3275911), 1), -1)
    series = edit.op("Mul", t, 1.061405429)
    for coefficient in (-1.453152027, 1.421413741, -0.284496736, 0.254829592):
        series = edit.op("Mul", edit.op("Add", series, coefficient), t)
    tail = edit.op("Mul", series, edit.op("Exp", edit.op("Neg", edit.op("Mul", size, size))))
    sign = edit.op("Div", edit.x, edit.op("Add", size, 1e-20))
    return edit.op("Mul", sign, edit.op("Add", edit.op("Neg", tail), 1))


DECOMPOSITIONS: dict[str, Replacement] = {
    "Erf": _erf,
    "Gelu": lambda edit: gelu(edit, edit.x, approximate=edit.attribute("approximate") == "tanh"),
    "HardSigmoid": lambda edit: _hard_sigmoid(edit, edit.attribute("alpha"), edit.attribute("beta")),
    "HardSwish": lambda edit: edit.op("Mul", edit.x, edit.op("HardSigmoid", edit.x, alpha=1 / 6, beta=0.5)),
    "Mish": lambda edit: edit.op("Mul", edit.x, edit.op("Tanh", edit.op("Softplus", edit.x))),
    "PRelu": _prelu,
    "Softplus": _softplus,
    "Softsign": lambda edit: edit.op("Div", edit.x, edit.op("Add", edit.op("Abs", edit.x), 1)),
    "Swish": lambda edit: _swish(edit, 1),
    "com.microsoft.BiasGelu": lambda edit: gelu(edit, _biased(edit), approximate=False),
    "com.microsoft.FastGelu": lambda edit: gelu(edit, _biased(edit), approximate=True),
    "com.microsoft.Gelu": lambda edit: gelu(edit, edit.x, approximate=False),
    "com.microsoft.QuickGelu": lambda edit: _swish(edit, 1.702),
}
