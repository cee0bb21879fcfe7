"""Makes the full-size models of the benchmarks: `python benchmarks/exports.py FOLDER`.

It needs torch, onnxscript, timm, transformers and ultralytics, and downloads from huggingface.co.
"""

from __future__ import annotations

import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch


def yolo(architecture: str, **settings: Any) -> Callable[[Path], object]:
    """Returns a function that exports a YOLO with random weights.

    Its normalisations are fitted to those weights, so that the outputs respond to the input.
    """

    def export(path: Path) -> None:
        from ultralytics import YOLO

        torch.manual_seed(0)
        detector = YOLO(architecture)
        with torch.no_grad():
            for parameter in detector.model.parameters():
                parameter += 0.1 * torch.randn_like(parameter) * (parameter.ndim < 2)
            for name, module in detector.model.named_modules():
                if isinstance(module, torch.nn.BatchNorm2d):
                    module.momentum = 1.0
                elif isinstance(module, torch.nn.Conv2d) and module.bias is not None and "cv3" in name:
                    module.bias.normal_(-3, 0.5)  # class scores start far lower, where they show nothing
            blobs = torch.nn.functional.interpolate(torch.rand(2, 3, 10, 10), size=320)
            detector.model.train()(torch.cat([torch.rand(1, 3, 320, 320), torch.randn(1, 3, 320, 320), blobs]))
        detector.model.eval()
        shutil.move(detector.export(format="onnx", simplify=False, **settings), path)

    return export


class _Detections(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, model: torch.nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, pixel_values: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        found = self.model(pixel_values=pixel_values)
        return found.logits, found.pred_boxes


def detr(path: Path) -> None:
    """Exports the pretrained DETR."""
    from transformers import DetrForObjectDetection

    model = _Detections(DetrForObjectDetection.from_pretrained("facebook/detr-resnet-50")).eval()
    torch.onnx.export(model, (torch.randn(1, 3, 480, 640),), path, output_names=["logits", "pred_boxes"])


def rt_detr(path: Path) -> None:
    """Exports a small RT-DETR with random weights and a dynamic batch. TorchScript leaves it much shape arithmetic."""
    from transformers import RTDetrConfig, RTDetrForObjectDetection, RTDetrResNetConfig

    torch.manual_seed(0)
    widths = [16, 32, 64, 128]
    backbone = RTDetrResNetConfig(embedding_size=16, hidden_sizes=widths, depths=[1] * 4, out_indices=[2, 3, 4])
    config = RTDetrConfig(
        backbone_config=backbone, encoder_in_channels=widths[1:], encoder_hidden_dim=32, encoder_ffn_dim=64,
        d_model=32, decoder_in_channels=[32] * 3, decoder_ffn_dim=64, decoder_layers=3, num_queries=30,
    )  # fmt: skip
    torch.onnx.export(
        _Detections(RTDetrForObjectDetection(config)).eval(), (torch.randn(1, 3, 320, 320),), path,
        input_names=["pixel_values"], dynamic_axes={"pixel_values": {0: "batch"}}, opset_version=17, dynamo=False,
    )  # fmt: skip


def dinov2(path: Path) -> None:
    """Exports the pretrained DINOv2-small."""
    from transformers import AutoModel

    model = AutoModel.from_pretrained("facebook/dinov2-small").eval()
    torch.onnx.export(model, (torch.randn(1, 3, 224, 224),), path, external_data=False)


def whisper_encoder(path: Path) -> None:
    """Exports the encoder of the pretrained Whisper-tiny."""
    from transformers import WhisperModel

    model = WhisperModel.from_pretrained("openai/whisper-tiny").encoder.eval()
    torch.onnx.export(model, (torch.randn(1, 80, 3000),), path, external_data=False)


def published(repository: str, file: str) -> Callable[[Path], object]:
    """Returns a function that downloads a published ONNX file."""
    from huggingface_hub import hf_hub_download

    return lambda path: shutil.copyfile(hf_hub_download(repository, file), path)


MODELS = {
    "detr": detr,
    "rt-detr": rt_detr,
    "dinov2": dinov2,
    "whisper-encoder": whisper_encoder,
    "yolo11n-dynamic": yolo("yolo11n.yaml", dynamic=True),
    "yolo-e2e": yolo("yolov10n.yaml", nms=False),
    "minilm": published("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"),
    "piper-ljspeech": published("rhasspy/piper-voices", "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"),
}

if __name__ == "__main__":
    (folder := Path(sys.argv[1])).mkdir(parents=True, exist_ok=True)
    for stem, make in MODELS.items():
        if not (folder / f"{stem}.onnx").exists():
            make(folder / f"{stem}.onnx")
