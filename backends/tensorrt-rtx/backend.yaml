name: tensorrt-rtx
title: TensorRT-RTX
probe: ../tensorrt/probe.py
evidence: executed
module: tensorrt_rtx
settings: [plugins]
quirks: {takes_plain_inputs_only: true, changes_types: true, builds_for_size_range: true}
variants: {fp16: {precision: fp16, simulated: true}}
build_seconds: 300
inherits: tensorrt
licence: NVIDIA's proprietary licence for TensorRT-RTX, whose text is in the package. Using it means accepting that.
releases:
  - {version: 1.4.0, install: [tensorrt-rtx==1.4.0.76, numpy], needs_source: true}
  - {version: 1.5.0, install: [tensorrt-rtx==1.5.0.114, numpy], needs_source: true}
  - {version: 1.6.1, install: [tensorrt-rtx==1.6.1.120, numpy], needs_source: true}
  - {version: 1.7.1, install: [tensorrt-rtx==1.7.1.116, numpy], needs_source: true}
