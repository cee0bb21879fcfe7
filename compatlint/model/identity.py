"""Names nodes for reports, and fingerprints findings so that they survive retraining."""

from __future__ import annotations

import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from compatlint.budget import checkpoint
from compatlint.model.graph import Node, Value
from compatlint.model.shapes.inference import Shapes
from compatlint.model.types import text
from compatlint.results import Finding, NodeRef, SourceLine

_MAX_LISTED = 4
# PyTorch's dynamo exporter writes Python tracebacks, innermost frame last; TorchScript its own, innermost first.
_PYTHON_FRAME = re.compile(r'File "([^"\n]+)", line (\d{1,9}), in (\S+)')
_TORCHSCRIPT_FRAME = re.compile(r"^([^\n(]+\.py)\((\d{1,9})\): (\S+)", re.M)
_LIBRARY = re.compile(r"[/\\](site|dist)-packages[/\\]|^<")
_FRAMEWORK = re.compile(
    r"(^|[/\\])torch[/\\](?!(.*[/\\])?(site|dist)-packages[/\\])|^<"
)  # not an environment of that name


def signature(node: Node, shapes: Shapes) -> str:
    """Formats a node's input and output types, as in `float32[1,3] -> float32[3]`."""

    def listed(values: Iterable[Value | None]) -> str:
        types = [str(shapes.type(value)) for value in values if value]
        return ", ".join([*types[:_MAX_LISTED], "..."] if len(types) > _MAX_LISTED else types)

    return f"{listed(node.inputs)} -> {listed(node.outputs)}".strip()


def node_ref(node: Node, shapes: Shapes | None) -> NodeRef:
    """Describes a node for a report, with the line of source code that made it."""
    frames = _frames(node)
    innermost = next((frame for frame in frames if not _FRAMEWORK.search(frame.file)), None)
    source = next((frame for frame in frames if not _LIBRARY.search(frame.file)), innermost)
    return NodeRef(
        name=node.name,
        op=text(node.proto.op_type),
        path=node.path,
        signature=signature(node, shapes) if shapes else "",
        source=source,
        origin=innermost if source and innermost and frames.index(innermost) < frames.index(source) else None,
        module=_module(node),
    )


def _module(node: Node) -> str | None:
    """PyTorch's dynamo exporter lists the paths of the enclosing modules, outermost first, and then the call's name."""
    for entry in node.proto.metadata_props:
        if entry.key == "pkg.torch.onnx.name_scopes":
            scopes = re.findall(r"'([^']*)'", text(entry.value))
            return (scopes[-2] or None) if len(scopes) > 1 else None
    return None


def _frames(node: Node) -> list[SourceLine]:
    """The calls that the exporter recorded, innermost first."""
    traces = [entry.value for entry in node.proto.metadata_props if entry.key == "pkg.torch.onnx.stack_trace"]
    trace = text(traces[0] if traces else node.proto.doc_string)
    frames = _PYTHON_FRAME.findall(trace)[::-1] or _TORCHSCRIPT_FRAME.findall(trace)
    return [SourceLine(file=file, line=int(line), function=function) for file, line, function in frames]


def with_fingerprints(findings: Iterable[Finding], nodes: dict[str, Node]) -> list[Finding]:
    """Returns the findings with the fingerprints that identify them in a baseline.

    A fingerprint hashes the rule, the node's operator and attributes, and a count among equal findings. Names,
    positions, weights and sizes stay out of it, since each changes when a model is exported again.
    """
    seen: Counter[bytes] = Counter()
    marked = []
    for finding in findings:
        checkpoint()
        parts = [finding.rule.encode()]
        if node := finding.node and nodes.get(finding.node.path):
            settings = sorted(
                (a for a in node.proto.attribute if a.ints or a.HasField("i") or a.s), key=lambda a: text(a.name)
            )
            parts += [node.op.encode(), *(repr((a.name, a.i, list(a.ints), a.s)).encode() for a in settings)]
        key = b"\0".join(parts)
        # Refuted findings count apart, so that a fingerprint does not depend on how many of them there were.
        if finding.status == "refuted":
            key += b"\0refuted"
        seen[key] += 1
        marked.append(replace(finding, fingerprint=hashlib.sha256(b"%b\0%d" % (key, seen[key])).hexdigest()[:16]))
    return marked
