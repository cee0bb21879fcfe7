"""Exports pretrained models, and records how they do their tasks in PyTorch's half precision on the CPU.

    python -m tools.fp16.record FOLDER [NAME ...]

`tasks.py` lists the models and the packages that they need. `compare.py` reads the folder.
"""

from __future__ import annotations

import json
import sys
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch

from tools.fp16.tasks import CALIBRATION, HELD_OUT, Task

_FACTORS = [2**power for power in range(1, 11)]


def outputs_of(task: Task, dtype: Any) -> list[Any]:
    """Runs the network in a precision, and returns its outputs as FP32."""
    outputs = task.network.to(dtype)(*(x.to(dtype) if x.is_floating_point() else x for x in task.feeds.values()))
    return [output.float() for output in ([outputs] if torch.is_tensor(outputs) else outputs)]


def in_half(task: Task, exact: list[Any], path: Path) -> dict[str, Any]:
    """Saves the outputs in half precision, and returns what became of the task."""
    overflows = []

    def watch(name: str, _module: Any, _inputs: Any, output: Any) -> None:
        if torch.is_tensor(output) and not output.isfinite().all():
            overflows.append(name)

    hooks = [module.register_forward_hook(partial(watch, name)) for name, module in task.network.named_modules()]
    half = outputs_of(task, torch.float16)
    for hook in hooks:
        hook.remove()
    np.savez(path, *(output.numpy() for output in half))
    expected, answer = task.answer(*exact), task.answer(*half)

    def changes_the_answer(factor: int) -> bool:
        return task.answer(*(x + factor * (y - x) for x, y in zip(exact, half, strict=True))) != expected

    return {
        "expected": expected,
        "answer": answer,
        "first_overflow": next(iter(overflows), None),
        # How many times larger the same error must be to change the answer.
        "breaking_factor": next(filter(changes_the_answer, _FACTORS), None) if answer == expected else 1,
    }


def unguarded_norm(norm: Any, x: Any) -> Any:
    """T5's normalisation as its export has it. T5's own code takes the squares in FP32."""
    squares = norm.squares(x.pow(2))
    return norm.weight * (x * torch.rsqrt(squares.mean(-1, keepdim=True) + norm.variance_epsilon))


def record(name: str, folder: Path) -> None:
    """Writes a model's export, its inputs, and its outputs and answers in half precision."""
    task = (CALIBRATION | HELD_OUT)[name]()
    task.network.eval()
    torch.onnx.export(
        task.network, tuple(task.feeds.values()), folder / f"{name}.onnx", input_names=list(task.feeds),
        output_names=getattr(task.network, "outputs", ["logits"]), opset_version=17, dynamo=False,
    )  # fmt: skip
    np.savez(folder / f"{name}.npz", **{key: x.numpy() for key, x in task.feeds.items()})
    exact, modes = outputs_of(task, torch.float32), {}
    if norms := [module for module in task.network.modules() if type(module).__name__ == "T5LayerNorm"]:
        modes["guarded"] = in_half(task, exact, folder / f"{name}.guarded.npz")
        for norm in norms:
            norm.squares, norm.forward = torch.nn.Identity(), partial(unguarded_norm, norm)
    modes["plain"] = in_half(task, exact, folder / f"{name}.plain.npz")
    (folder / f"{name}.json").write_text(json.dumps({"is_held_out": name in HELD_OUT, "modes": modes}))


if __name__ == "__main__":
    torch.set_grad_enabled(False)
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    for each in sys.argv[2:] or CALIBRATION | HELD_OUT:
        record(each, Path(sys.argv[1]))
