"""An editable copy of a model, tied to what is known about the original."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, cast

import numpy as np
import onnx

from compatlint.model.bounds import Ranges
from compatlint.model.graph import FUNCTION_BODY, Node, Value
from compatlint.model.io.write import write
from compatlint.model.shapes.plan import SizePlan
from compatlint.options import Options
from compatlint.repair.editor.context import Operand, RewriteContext, Tensor
from compatlint.repair.rewrite import NeedsAssumptionError, Replacement, require

if TYPE_CHECKING:
    import onnx_ir

    from compatlint.repair.editor.ir_adapter import IrAdapter

_FIRST_IR_WITH_PLAIN_INITIALIZERS = 4
Compute = Callable[[Value], np.ndarray | None]  # runs the reference, for a constant too large for shape inference


def is_in_function(node: Node) -> bool:
    return f"/{FUNCTION_BODY}/" in node.path


class GraphEditor:
    """Rewrites read the examined model, which never changes, and write to a copy. Weights stay on disk throughout."""

    def __init__(self, plan: SizePlan, options: Options, compute: Compute = lambda _: None) -> None:
        self.model, self.plan, self.options, self._compute = plan.model, plan, options, compute
        self.static, self.from_shapes = self.model.constness
        self.ranges, self.valid_ranges = Ranges(plan, self.stored), Ranges(plan, self.stored, trusts_layers=True)
        self.keeps_weights_apart = bool(self.model.external)
        self.may_assume = False
        self.assumed: list[str] = []
        self.made: dict[str, Node] = {}  # each new value's name, and the node that it helps to replace
        self.gone: set[Node] = set()
        self.finishers: list[Callable[[onnx.ModelProto], onnx.ModelProto]] = []
        self._repeats: Counter[str] = Counter()

    @cached_property
    def _adapter(self) -> IrAdapter:
        from compatlint.repair.editor.ir_adapter import IrAdapter

        return IrAdapter(self.model)

    @property
    def ir(self) -> onnx_ir.Model:
        return self._adapter.ir

    @property
    def values(self) -> dict[Value, onnx_ir.Value]:
        return self._adapter.values

    @cached_property
    def _names(self) -> set[str]:
        graphs = [self.model.graph, *(body for node in self.model.nodes for body in node.bodies.values())]
        return {str(name) for graph in graphs for name in graph.values} | {node.name for node in self.model.nodes}

    def fresh_name(self, wanted: str) -> str:
        name = wanted
        while name in self._names:
            self._repeats[wanted] += 1
            name = f"{wanted}_{self._repeats[wanted]}"
        self._names.add(name)
        return name

    def is_editable(self, node: Node) -> bool:
        """False inside a function, and once the node has been replaced."""
        return node not in self.gone and not is_in_function(node)

    def replace(self, node: Node, function: Replacement) -> None:
        require(self.is_editable(node))
        ctx = RewriteContext(self, node)
        result = function(ctx)
        results = cast("Sequence[Operand]", result if isinstance(result, list | tuple) else [result])
        pairs = [(old, new) for old, new in itertools.zip_longest(node.outputs, results) if old and old.is_used]
        require(all(new is not None for _, new in pairs), "one of its optional outputs is in use")
        if ctx.assumptions and not self.may_assume:
            raise NeedsAssumptionError(ctx.assumptions[0])
        self._put(ctx, {old: ctx.own_value(new, old.is_output) for old, new in pairs})
        self.assumed += ctx.assumptions
        self.made |= {value.name: node for made in ctx.new_nodes for value in made.outputs}

    def _put(self, ctx: RewriteContext, results: dict[Value, Tensor]) -> None:
        self.gone.update(self._adapter.replace(ctx.node, ctx.new_nodes, results))

    def stored(self, value: Value) -> np.ndarray | None:
        """The contents, where they can be had without running anything."""
        if isinstance(value.tensor, onnx.TensorProto):
            return self.model.weights.read(value.tensor)
        if value.is_constant and value.producer and (tensor := value.producer.attribute("value")):
            return self.model.weights.read(tensor)
        return self.plan.first.value(value) if self.is_fixed(value) else None

    def contents(self, value: Value) -> np.ndarray | None:
        """The value, if it is the same for every input and every size."""
        if (known := self.stored(value)) is not None:
            return known
        if not self.is_fixed(value) or not value.producer or value.producer.graph.owner:
            return None
        return self._compute(value)

    def is_fixed(self, value: Value) -> bool:
        if value in self.from_shapes:
            return not self.plan.depends_on_sizes(value)
        return value in self.static or value.is_constant

    def save(self, path: Path) -> None:
        import onnx_ir

        self.ir.ir_version = max(self.ir.ir_version, _FIRST_IR_WITH_PLAIN_INITIALIZERS)
        self._forget_wrong_sizes()
        if not self.model.graph.is_sorted:
            self.ir.graph.sort()
        proto = onnx_ir.to_proto(self.ir)
        proto.graph.sparse_initializer.extend(self.model.proto.graph.sparse_initializer)  # onnx-ir drops them
        for finish in self.finishers:
            proto = finish(proto)
        write(
            proto, self.model.weights, path, path.with_name(f"{path.name}.data") if self.keeps_weights_apart else None
        )

    def _forget_wrong_sizes(self) -> None:
        """onnx infers a window too many for some poolings, and would hold what it wrote then against a replacement."""
        import onnx_ir

        for value, twin in self.values.items():
            declared, actual = value.declared.shape or (), self.plan.first.type(value).sizes or ()
            wrong = [isinstance(a, int) and a != b for a, b in zip(declared, actual, strict=False)]
            if any(wrong) and twin.shape is not None and len(twin.shape) == len(wrong):
                twin.shape = onnx_ir.Shape([None if drop else dim for drop, dim in zip(wrong, twin.shape, strict=True)])
