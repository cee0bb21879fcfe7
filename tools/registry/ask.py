"""Prints a runtime's kernels or operators as JSON. It runs in that runtime's interpreter."""

import json
import os
import re
import sys
from pathlib import Path
from typing import Any

_NO_IMPORTER = "No conversion rule found|does not support the following ONNX operations"
_REFUSED = 3


def kernels_of_onnxruntime() -> Any:
    """Lists the CPU kernels and operator schemas, or returns None if the build does not expose them."""
    from onnxruntime.capi import _pybind_state as core

    if not hasattr(core, "get_all_opkernel_def"):
        return None
    kernels = (kernel for kernel in core.get_all_opkernel_def() if kernel.provider == "CPUExecutionProvider")
    return {
        "kernels": [[k.domain, k.op_name, *k.version_range, k.type_constraints] for k in kernels],
        "schemas": [[s.domain, s.name, s.since_version] for s in core.get_all_operator_schema()],
    }


def operators_of_openvino(folder: str) -> Any:
    """Lists the operators that have an importer, given a folder of one-node models.

    Any outcome other than "no conversion rule", even a crash, shows that the importer exists.
    """
    sys.modules["openvino.tools.ovc"] = sys.modules["openvino.tools.mo"] = None  # type: ignore[assignment]
    import openvino

    core = openvino.Core()
    core.read_model(Path(folder, "Relu.onnx"))  # loads the frontend once, for all the children

    def is_refused(model: Path) -> bool:
        if child := os.fork():
            return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == _REFUSED
        try:
            core.read_model(model)
        except Exception as error:
            os._exit(_REFUSED if re.search(_NO_IMPORTER, str(error)) else 0)
        os._exit(0)

    return [model.stem for model in Path(folder).glob("*.onnx") if not is_refused(model)]


if __name__ == "__main__":
    ask: Any = {"onnxruntime": kernels_of_onnxruntime, "openvino": operators_of_openvino}[sys.argv[1]]
    print(json.dumps(ask(*sys.argv[2:])))
