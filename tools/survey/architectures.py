"""Exports real architectures, small and with random weights: `python tools/survey/architectures.py FOLDER`.

It needs torch, torchvision, timm, transformers and onnxscript, and not compatlint. Rules may be tuned on
FOLDER/development. FOLDER/held-out is only ever scored.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import timm
import torch
import torchvision
import transformers
from torch import nn

ModelWithInputs = tuple[nn.Module, tuple[torch.Tensor, ...]]
_TEXT = {
    "vocab_size": 100,
    "hidden_size": 32,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
    "intermediate_size": 64,
}
_VIT = {"img_size": 64, "embed_dim": 48, "depth": 1, "num_heads": 3}


class Call(nn.Module):  # type: ignore[misc]
    """Wraps a module, so that a function decides how it is called and which output is exported."""

    def __init__(self, module: nn.Module, call: Callable[..., Any]) -> None:
        super().__init__()
        self.module, self.call = module, call

    def forward(self, *inputs: torch.Tensor) -> Any:
        """Calls the wrapped module through the function."""
        return self.call(self.module, *inputs)


def from_timm(name: str, side: int = 64, **options: Any) -> ModelWithInputs:
    """Creates a timm model with example inputs."""
    return timm.create_model(name, num_classes=10, **options), (torch.randn(2, 3, side, side),)


def from_torchvision(name: str, side: int = 64, **options: Any) -> ModelWithInputs:
    """Creates a torchvision model with example inputs."""
    model = torchvision.models.get_model(name, num_classes=10, **options)
    return Call(model, lambda m, x: y["out"] if isinstance(y := m(x), dict) else y), (torch.randn(2, 3, side, side),)


def text_model(kind: str, **options: Any) -> ModelWithInputs:
    """Creates a small transformers text model with example tokens and mask."""
    model = transformers.AutoModel.from_config(transformers.AutoConfig.for_model(kind, **(options or _TEXT)))
    inputs = torch.randint(3, 100, (2, 12)), torch.ones(2, 12, dtype=torch.long)
    return Call(model, lambda m, ids, mask: m(input_ids=ids, attention_mask=mask)[0]), inputs


def other_transformer(kind: str, shape: tuple[int, ...], **options: Any) -> ModelWithInputs:
    """Creates a transformers model that takes one float tensor."""
    model = transformers.AutoModel.from_config(transformers.AutoConfig.for_model(kind, **options))
    return Call(model, lambda m, x: m(x)[0]), (torch.randn(2, *shape),)


def layers(shape: tuple[int, ...], *modules: nn.Module) -> ModelWithInputs:
    """Creates a sequential model with an example input of the given shape."""
    return nn.Sequential(*modules), (torch.randn(2, *shape),)


def last_step(recurrent: nn.Module) -> nn.Module:
    """Wraps a recurrent layer to return only its last time step."""
    return Call(recurrent, lambda m, x: m(x)[0][:, -1])


DEVELOPMENT: dict[str, Callable[[], ModelWithInputs]] = {
    **{name: partial(from_timm, name) for name in (
        "test_efficientnet", "test_resnet", "test_byobnet", "test_nfnet", "test_convnext", "test_efficientnet_gn",
        "lcnet_035", "ghostnet_050", "regnety_002", "edgenext_xx_small", "mobilevit_xxs", "starnet_s050",
    )},
    "deit": partial(from_timm, "deit_tiny_distilled_patch16_224", **_VIT),
    "xcit": partial(from_timm, "xcit_nano_12_p16_224", img_size=64, depth=1),
    "swin": partial(from_timm, "swin_tiny_patch4_window7_224", 56, img_size=56, embed_dim=24, depths=(2, 1),
                    num_heads=(2, 2)),
    "shufflenet": partial(from_torchvision, "shufflenet_v2_x0_5"),
    "lraspp": partial(from_torchvision, "lraspp_mobilenet_v3_large", weights_backbone=None),
    "bert": partial(text_model, "bert"),
    "roberta": partial(text_model, "roberta"),
    "llama": partial(text_model, "llama", **_TEXT, use_cache=False),
    "segformer": partial(other_transformer, "segformer", (3, 64, 64), depths=[1] * 4),
    "gru": lambda: layers((10, 8), last_step(nn.GRU(8, 16, batch_first=True)), nn.Linear(16, 4)),
    "lstm": lambda: layers((10, 8), last_step(nn.LSTM(8, 16, 2, batch_first=True, bidirectional=True)),
                           nn.Linear(32, 4)),
    "encoder": lambda: layers((10, 16), nn.TransformerEncoderLayer(16, 2, 32, batch_first=True)),
    "audio": lambda: layers((1, 64), nn.Conv1d(1, 8, 5, 2), nn.BatchNorm1d(8), nn.ELU(), nn.MaxPool1d(2),
                            nn.ConvTranspose1d(8, 2, 4, 2)),
    "stylise": lambda: layers((3, 16, 16), nn.ReflectionPad2d(1), nn.Conv2d(3, 8, 3), nn.InstanceNorm2d(8), nn.PReLU(8),
                              nn.Upsample(scale_factor=2), nn.PixelShuffle(2)),
}  # fmt: skip
HELD_OUT: dict[str, Callable[[], ModelWithInputs]] = {
    **{name: partial(from_timm, name) for name in (
        "mnasnet_small", "tinynet_e", "dla46_c", "mobilenetv4_conv_small_035", "repghostnet_050",
        "tf_mobilenetv3_small_minimal_100",
        "convnextv2_atto", "efficientvit_b0", "mobilevitv2_050", "pvt_v2_b0", "fasternet_t0", "inception_next_atto",
    )},
    "cait": partial(from_timm, "cait_xxs24_224", **_VIT),
    "gmlp": partial(from_timm, "gmlp_ti16_224", img_size=64),
    "poolformer": partial(from_timm, "poolformer_s12"),
    "squeezenet": partial(from_torchvision, "squeezenet1_1"),
    "electra": partial(text_model, "electra"),
    "distilbert": partial(text_model, "distilbert", vocab_size=100, dim=32, n_layers=1, n_heads=2, hidden_dim=64),
    "gpt-neox": partial(text_model, "gpt_neox", **_TEXT, use_cache=False),
    "dinov2": partial(other_transformer, "dinov2", (3, 56, 56), image_size=56, hidden_size=32, num_hidden_layers=1,
                      num_attention_heads=2),
    "video": lambda: layers((3, 4, 16, 16), nn.Conv3d(3, 8, 3, padding=1), nn.BatchNorm3d(8), nn.ReLU(),
                            nn.MaxPool3d(2), nn.AdaptiveAvgPool3d(1), nn.Flatten()),
    "generator": lambda: layers((16,), nn.Linear(16, 128), nn.Unflatten(1, (8, 4, 4)),
                                nn.ConvTranspose2d(8, 8, 4, 2, 1), nn.GroupNorm(2, 8), nn.Mish(),
                                nn.UpsamplingBilinear2d(scale_factor=2)),
    "tagger": lambda: layers((10, 8), nn.LayerNorm(8), last_step(nn.LSTM(8, 16, batch_first=True)), nn.Linear(16, 4),
                             nn.LogSoftmax(-1)),
}  # fmt: skip
# Exporter, opset, and whether the batch is dynamic. Each architecture gets two of these, in rotation.
_EXPORTS = [
    ("script", 14, True),
    ("dynamo", 18, False),
    ("script", 17, False),
    ("dynamo", 20, True),
    ("script", 17, True),
    ("script", 13, False),
]


def export(made: ModelWithInputs, path: Path, exporter: str, opset: int, dynamic_batch: bool) -> None:
    """Exports a model with the TorchScript or the dynamo exporter."""
    model, inputs = made
    names = ["x", "attention_mask"][: len(inputs)]
    options: dict[str, Any] = {"opset_version": opset, "input_names": names, "output_names": ["y"], "verbose": False}
    if not dynamic_batch:
        inputs = tuple(tensor[:1] for tensor in inputs)
    elif exporter == "script":
        options["dynamic_axes"] = {name: {0: "N"} for name in (*names, "y")}
    else:
        shapes = torch.export.ShapesCollection()
        for tensor in inputs:
            shapes[tensor] = {0: torch.export.Dim.DYNAMIC}
        options["dynamic_shapes"] = shapes
    torch.onnx.export(model, inputs, path, dynamo=exporter == "dynamo", external_data=False, **options)


def randomise(made: ModelWithInputs) -> ModelWithInputs:
    """Randomises the scales, biases and batch statistics, whose initial values would hide faults."""
    model, inputs = made
    with torch.no_grad():
        for parameter in model.parameters():
            parameter += 0.05 * torch.randn_like(parameter) * (parameter.ndim < 2)
        for module in model.modules():
            if isinstance(module, nn.modules.batchnorm._BatchNorm):
                module.momentum = 0.9
        model.train()(*(torch.cat([tensor, tensor.flip(-1)] * 2) for tensor in inputs))
    return model.eval(), inputs


def main(root: Path) -> None:
    """Exports every architecture that is not yet in `root`."""
    for suite, makers in (("development", DEVELOPMENT), ("held-out", HELD_OUT)):
        (root / suite).mkdir(parents=True, exist_ok=True)
        for index, (name, make) in enumerate(makers.items()):
            for exporter, opset, dynamic_batch in (_EXPORTS[(2 * index + k) % len(_EXPORTS)] for k in (0, 1)):
                path = root / suite / f"{name}-{exporter}{opset}{'-N' if dynamic_batch else ''}.onnx"
                if path.exists():
                    continue
                torch.manual_seed(0)
                try:
                    export(randomise(make()), path, exporter, opset, dynamic_batch)
                except Exception as error:  # not every architecture exports at every opset
                    print(f"skipped {path.name}: {str(error).strip()[:100]}", file=sys.stderr)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
