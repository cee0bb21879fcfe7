"""An editable copy of a model, tied to what is known about the original."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, cast

import onnx

from compatlint.model.graph import FUNCTION_BODY, Node, Value
from compatlint.model.io.write import write
from compatlint.model.shapes.plan import SizePlan
from compatlint.options import Options
from compatlint.repair.editor.context import Operand, Replacement, RewriteContext
from compatlint.repair.editor.facts import Compute, ModelFacts
from compatlint.repair.errors import NeedsAssumptionError, require

if TYPE_CHECKING:
    import onnx_ir

    from compatlint.repair.editor.ir_adapter import IrAdapter

_FIRST_IR_WITH_PLAIN_INITIALIZERS = 4


def is_in_function(node: Node) -> bool:
    """Whether the node lies in the body of a local function."""
    return f"/{FUNCTION_BODY}/" in node.path


class GraphEditor(ModelFacts):
    """Edits a copy of a model. Questions are answered for the original, and weights stay on disk throughout."""

    def __init__(self, plan: SizePlan, options: Options, compute: Compute = lambda _: None) -> None:
        super().__init__(plan, compute)
        self.options = options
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
        """The edited copy, which is made on first use."""
        return self._adapter.ir

    @property
    def values(self) -> dict[Value, onnx_ir.Value]:
        """The counterpart in the edited copy of each value of the original."""
        return self._adapter.values

    @cached_property
    def _names(self) -> set[str]:
        graphs = [self.model.graph, *(body for node in self.model.nodes for body in node.bodies.values())]
        return {str(name) for graph in graphs for name in graph.values} | {node.name for node in self.model.nodes}

    def fresh_name(self, wanted: str) -> str:
        """Returns a name like `wanted` that no node or value has yet."""
        name = wanted
        while name in self._names:
            self._repeats[wanted] += 1
            name = f"{wanted}_{self._repeats[wanted]}"
        self._names.add(name)
        return name

    def is_editable(self, node: Node) -> bool:
        """Whether the node can be replaced: not inside a function, and not a second time."""
        return node not in self.gone and not is_in_function(node)

    def context(self, node: Node) -> RewriteContext:
        """Starts a replacement of the node, which has no effect on the model."""
        return RewriteContext(self, node, self.fresh_name)

    def replace(self, node: Node, function: Replacement) -> None:
        """Replaces the node with what `function` writes, and removes the nodes that are then unused."""
        require(self.is_editable(node))
        ctx = self.context(node)
        result = function(ctx)
        results = cast("Sequence[Operand]", result if isinstance(result, list | tuple) else [result])
        pairs = [(old, new) for old, new in itertools.zip_longest(node.outputs, results) if old and old.is_used]
        require(all(new is not None for _, new in pairs), "one of its optional outputs is in use")
        if ctx.assumptions and not self.may_assume:
            raise NeedsAssumptionError(ctx.assumptions[0])
        values = {old: ctx.own_value(new, old.is_output) for old, new in pairs}
        self.gone.update(self._adapter.replace(node, ctx.new_nodes, values))
        self.assumed += ctx.assumptions
        self.made |= {value.name: node for made in ctx.new_nodes for value in made.outputs}

    def unlist_weights(self) -> None:
        """Takes out of the graph's inputs the weights that an exporter listed there."""
        inputs, named = self.ir.graph.inputs, self.model.graph.values
        for edited in [each for each in inputs if each.is_initializer() and not named[str(each.name)].is_overridable]:
            inputs.remove(edited)

    def save(self, path: Path) -> None:
        """Writes the edited model."""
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
        """Drops declared sizes that are wrong. onnx counts one window too many in some poolings."""
        import onnx_ir

        for value, edited in self.values.items():
            declared, actual = value.declared.shape or (), self.plan.first.type(value).sizes or ()
            wrong = [isinstance(a, int) and a != b for a, b in zip(declared, actual, strict=False)]
            if any(wrong) and edited.shape is not None and len(edited.shape) == len(wrong):
                edited.shape = onnx_ir.Shape(
                    [None if drop else dim for drop, dim in zip(wrong, edited.shape, strict=True)]
                )
