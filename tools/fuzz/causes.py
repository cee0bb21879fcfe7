"""Groups minimal failing graphs by their likely cause, and drafts a rule for each group."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import onnx
import yaml

from compatlint.targets import Target
from tools.survey.measure import NO_REFERENCE, read_outcomes
from tools.survey.operators import version_ranges
from tools.survey.score import gist

_MAX_PRINTED_VALUES = 12


@dataclass(frozen=True)
class Cause:
    """Minimal graphs, smallest first, that end in one operator and fail in one way on the same targets."""

    op: str
    effect: str
    message: str
    failing: tuple[str, ...]
    graphs: list[Path]


def group(graphs: Iterable[Path], targets: Sequence[Target]) -> list[Cause]:
    """Returns the causes of measured graphs, the most frequent first."""
    groups = defaultdict(list)
    ordered = sorted(set(graphs), key=lambda graph: (len(onnx.load(graph).graph.node), graph))
    tables = {target.name: read_outcomes(ordered[0].parent, target.name) for target in targets if ordered}
    for graph in ordered:
        failures = {name: seen for name in tables if (seen := tables[name][graph.stem])[0] not in ("ok", NO_REFERENCE)}
        # With no failure, the fault needs the values of the original graph, or comes and goes.
        effect, words = list(failures.values())[-1] if failures else ("wrong", "")
        message = "" if effect == "wrong" else re.sub(r"'[^']*'|\d+", "_", gist(words))
        groups[onnx.load(graph).graph.node[-1].op_type, effect, message, tuple(failures)].append(graph)
    return sorted((Cause(*key, graphs) for key, graphs in groups.items()), key=lambda cause: -len(cause.graphs))


def draft_rule(cause: Cause, targets: Sequence[Target], good: Path | None) -> str:
    """Returns a rule in YAML, with TODO for what only a person who reads the runtime's source can say."""
    bad, ordered = onnx.load(cause.graphs[0]), sorted(targets, key=lambda target: target.version)
    examples = {"opset": bad.opset_import[0].version, "bad": as_text(bad)}
    rule = {
        "id": f"{targets[0].backend.name}/{cause.op.lower()}-TODO",
        "title": "TODO",
        "versions": version_ranges(ordered, {target for target in targets if target.name in cause.failing}),
        "ops": [cause.op],
        "when": "TODO",
        "effect": cause.effect,
        "why": "TODO",
        "remedy": "TODO",
        "source": "TODO",
        "examples": examples | {"good": as_text(onnx.load(good)) if good else "TODO"},
    }
    comments = [
        f"# {len(cause.graphs)} graphs fail on {', '.join(cause.failing) or 'no target once reduced'}. {cause.message}",
        f"# {' '.join(graph.name for graph in cause.graphs[:6])}",
    ]
    return "\n".join([*comments, yaml.dump({k: v for k, v in rule.items() if v}, Dumper=_Dumper, sort_keys=False)])


def as_text(model: onnx.ModelProto) -> str:
    """Prints a graph as the examples of rules are written: with short names, and large weights without values."""
    graph = onnx.GraphProto()
    graph.CopyFrom(model.graph)
    graph.name = "example"
    del graph.value_info[:]
    for tensor in [tensor for tensor in graph.initializer if _is_large(tensor)]:
        graph.value_info.append(onnx.helper.make_tensor_value_info(tensor.name, tensor.data_type, tensor.dims))
        graph.initializer.remove(tensor)
    for node in list(graph.node):
        node.ClearField("name")
        if node.op_type == "Constant" and _is_large(tensor := node.attribute[0].t):
            graph.value_info.append(onnx.helper.make_tensor_value_info(node.output[0], tensor.data_type, tensor.dims))
            graph.node.remove(node)
    names: dict[str, str] = {}
    text = onnx.printer.to_text(graph).removeprefix("example ").replace(" \n", "\n")
    text = re.sub(r'(?<!= )"[^"\n]+"|\bonnx::\w+', lambda name: names.setdefault(name[0], f"t{len(names)}"), text)
    return re.sub(r"(?<=\w): (ints?|floats?|tensor|string) = ", "=", text) + "\n"


def _is_large(tensor: onnx.TensorProto) -> bool:
    return bool(tensor.data_type) and onnx.numpy_helper.to_array(tensor).size > _MAX_PRINTED_VALUES


class _Dumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", data, "|" if "\n" in data else None)


_Dumper.add_representer(str, _Dumper.represent_str)
