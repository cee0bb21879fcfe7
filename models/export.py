"""Exports the models of the guides with PyTorch: `python models/export.py`. It needs torch and onnxscript.

They are small, and their weights are random.
"""

from __future__ import annotations

from pathlib import Path
from typing import Any

import torch
from torch import nn


class VisionTransformer(nn.Module):  # type: ignore[misc]
    """Sorts 64x64 images into ten classes."""

    def __init__(self) -> None:
        super().__init__()
        self.patches = nn.Conv2d(3, 16, kernel_size=8, stride=8)
        self.positions = nn.Parameter(torch.randn(1, 64, 16))
        self.block = nn.TransformerEncoderLayer(16, 2, 32, activation="gelu", batch_first=True, norm_first=True)
        self.head = nn.Linear(16, 10)

    def forward(self, image: torch.Tensor) -> torch.Tensor:
        tokens = self.patches(image).flatten(2).transpose(1, 2) + self.positions
        return self.head(self.block(tokens).mean(dim=1))


class Policy(nn.Module):  # type: ignore[misc]
    """Chooses four actions from a 32x32 camera."""

    def __init__(self) -> None:
        super().__init__()
        self.camera = nn.Sequential(nn.Conv2d(3, 8, 4, stride=4), nn.Hardswish(), nn.Conv2d(8, 8, 4, stride=4))
        self.head = nn.Sequential(nn.Flatten(), nn.LayerNorm(32), nn.Linear(32, 16), nn.GELU(), nn.Linear(16, 4))

    def forward(self, camera: torch.Tensor) -> torch.Tensor:
        return self.head(self.camera(camera))


def export(name: str, module: nn.Module, example: torch.Tensor, **settings: Any) -> None:
    """Saves a module next to this file."""
    with torch.no_grad():
        for parameter in module.parameters():  # as after training, no scale is exactly 1 and no bias exactly 0
            parameter += 0.02 * torch.randn_like(parameter)
    program = torch.onnx.export(module.eval(), (example,), **settings)
    for node in program.model.graph:
        node.metadata_props.pop("pkg.torch.onnx.stack_trace", None)  # it has the paths of whoever exported
    program.save(Path(__file__).with_name(name))


if __name__ == "__main__":
    torch.manual_seed(0)
    export("vit.onnx", VisionTransformer(), torch.rand(1, 3, 64, 64), input_names=["image"], output_names=["logits"])
    export("policy.onnx", Policy(), torch.rand(1, 3, 32, 32), input_names=["camera"], output_names=["actions"])
