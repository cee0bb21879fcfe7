"""Regenerates a runtime's operator table from each release's own registry: `python -m tools.registry NAME`."""

from __future__ import annotations

import json
import operator
import subprocess
import tempfile
from collections import defaultdict
from itertools import accumulate
from pathlib import Path
from typing import Any

import click
import onnx

from compatlint.progress import silent
from compatlint.runtimes import store
from compatlint.targets import Target, parse_targets
from tools.registry.kernels import Kernels, missing_kernel_lines, qualified
from tools.survey.operators import save_table

_USUAL_OPSET = 18
_CONTRIB = "com.microsoft"


def _ask(target: Target, *arguments: str) -> Any:
    assert target.release
    python = store.install(target.backend, target.release, silent)
    command = [str(python), str(Path(__file__).with_name("ask.py")), target.backend.name, *arguments]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.splitlines()[-1])


def _onnxruntime(targets: list[Target]) -> tuple[dict[Target, set[str]], list[str]]:
    """Reads each release's operators and missing kernels. One that lists no kernels gets those of the next."""
    kernels, answer = {}, dict[str, Any]()
    for target in reversed(targets):
        answer = _ask(target) or answer
        kernels[target] = Kernels(**answer)
    return {target: each.operators for target, each in kernels.items()}, missing_kernel_lines(targets, kernels)


def _openvino(targets: list[Target]) -> tuple[dict[Target, set[str]], list[str]]:
    from onnxruntime.capi._pybind_state import get_all_operator_schema

    contrib = [schema for schema in get_all_operator_schema() if schema.domain in ("", _CONTRIB)]
    newest_last = sorted([*contrib, *onnx.defs.get_all_schemas_with_history()], key=lambda s: s.since_version)
    schemas: dict[str, Any] = {}
    for schema in newest_last:
        if (name := qualified(schema.domain, schema.name)) not in schemas or schema.since_version <= _USUAL_OPSET:
            schemas[name] = schema
    with tempfile.TemporaryDirectory() as folder:
        for name, schema in schemas.items():
            onnx.save(_bare_node(schema), Path(folder, f"{name}.onnx"))
        answers = [set(_ask(target, folder)) for target in targets]
    # No importer is ever taken out, but a sequence that nothing reads is reported like a missing one.
    return dict(zip(targets, accumulate(answers, operator.or_), strict=True)), []


def _bare_node(schema: Any) -> onnx.ModelProto:
    names = [f"in{k}" for k in range(schema.min_input)]
    node = onnx.helper.make_node(schema.name, names, ["out"], domain=schema.domain)
    inputs = [onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, (1, 2, 4, 4)) for name in names]
    graph = onnx.helper.make_graph([node], "bare", inputs, [onnx.ValueInfoProto(name="out")])
    opsets = {"": _USUAL_OPSET} | {schema.domain: schema.since_version}
    return onnx.helper.make_model(
        graph, ir_version=8, opset_imports=[onnx.helper.make_opsetid(*o) for o in opsets.items()]
    )


_READERS = {"onnxruntime": _onnxruntime, "openvino": _openvino}


@click.command()
@click.argument("runtime", type=click.Choice(list(_READERS)))
def main(runtime: str) -> None:
    """Ask every series of RUNTIME which operators it has, and write them to rules/RUNTIME/operators.yaml."""
    targets = parse_targets([f"{runtime}@all"])
    operators, more = _READERS[runtime](targets)
    present = defaultdict(set)
    for target, names in operators.items():
        for name in names:
            present[name].add(target)
    print(save_table(targets, present, f"tools.registry {runtime}", more))


if __name__ == "__main__":
    main()
