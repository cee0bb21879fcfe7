name: tensorrt-rtx
title: TensorRT-RTX
probe: ../tensorrt/probe.py
evidence: built
module: tensorrt_rtx
settings: [plugins]
habits: {takes_plain_inputs_only: true}
inherits: tensorrt
licence: NVIDIA's proprietary licence for TensorRT-RTX, whose text is in the package. Using it means accepting that.
releases:
  - {version: 1.7.1, install: [tensorrt-rtx==1.7.1.116, numpy], needs_source: true}
