"""Exports pretrained models, and records what PyTorch makes of them in half precision on the CPU.

    python tools/fp16/record.py FOLDER [NAME ...]

Needs torch, timm, transformers and scikit-image, and nothing of compatlint's. `compare.py` reads the folder.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import skimage.data
import timm
import torch
import transformers
from PIL import Image

SENTENCES = [
    "translate English to German: The harbour was quiet, and the last ferry had already left for the islands.",
    "summarize: Half precision saves memory.",
]


class Encoder(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, input_ids: Any, attention_mask: Any) -> Any:
        return self.model(input_ids=input_ids, attention_mask=attention_mask).last_hidden_state


def text_model(kind: str, name: str) -> tuple[Any, dict[str, Any]]:
    tokens = transformers.AutoTokenizer.from_pretrained(name)(SENTENCES, padding=True, return_tensors="pt")
    model = getattr(transformers, kind).from_pretrained(name, attn_implementation="eager")
    return Encoder(model), {key: tokens[key] for key in ("input_ids", "attention_mask")}


def image_model(name: str) -> tuple[Any, dict[str, Any]]:
    model = timm.create_model(name, pretrained=True)
    prepare = timm.data.create_transform(**timm.data.resolve_model_data_config(model))
    return model, {"x": prepare(Image.fromarray(skimage.data.chelsea()))[None]}


MODELS: dict[str, Callable[[], tuple[Any, dict[str, Any]]]] = {
    "t5-small": partial(text_model, "T5EncoderModel", "google-t5/t5-small"),
    "flan-t5-small": partial(text_model, "T5EncoderModel", "google/flan-t5-small"),
    "minilm": partial(text_model, "AutoModel", "sentence-transformers/all-MiniLM-L6-v2"),
    "resnet50": partial(image_model, "resnet50.a1_in1k"),
    "flan-t5-base": partial(text_model, "T5EncoderModel", "google/flan-t5-base"),
}


def in_half(model: Any, feeds: dict[str, Any], path: Path) -> str | None:
    """Saves the output. Returns the first module that gives an infinity or a NaN, as the export names it."""
    broken = []

    def watch(name: str, _module: Any, _inputs: Any, output: Any) -> None:
        if torch.is_tensor(output) and not output.isfinite().all():
            broken.append(name)

    hooks = [module.register_forward_hook(partial(watch, name)) for name, module in model.named_modules()]
    np.save(path, model(*(x.half() if x.is_floating_point() else x for x in feeds.values())).float().numpy())
    for hook in hooks:
        hook.remove()
    return next(iter(broken), None)


def unguarded_norm(norm: Any, x: Any) -> Any:
    """T5's own code takes the squares in FP32. Its export does not say so."""
    squares = norm.squares(x.pow(2))
    return norm.weight * (x * torch.rsqrt(squares.mean(-1, keepdim=True) + norm.variance_epsilon))


def record(name: str, folder: Path) -> None:
    model, feeds = MODELS[name]()
    model.eval()
    torch.onnx.export(
        model, tuple(feeds.values()), folder / f"{name}.onnx", input_names=list(feeds), opset_version=17, dynamo=False
    )
    np.savez(folder / f"{name}.npz", **{key: x.numpy() for key, x in feeds.items()})
    model.half()
    first_broken = {"guarded": in_half(model, feeds, folder / f"{name}.guarded.npy")}
    if norms := [module for module in model.modules() if type(module).__name__ == "T5LayerNorm"]:
        for norm in norms:
            norm.squares, norm.forward = torch.nn.Identity(), partial(unguarded_norm, norm)
        first_broken["plain"] = in_half(model, feeds, folder / f"{name}.plain.npy")
    (folder / f"{name}.json").write_text(json.dumps(first_broken))


if __name__ == "__main__":
    torch.set_grad_enabled(False)
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    for each in sys.argv[2:] or MODELS:
        record(each, Path(sys.argv[1]))
