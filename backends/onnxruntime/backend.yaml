name: onnxruntime
title: ONNX Runtime
probe: probe.py
evidence: executed
module: onnxruntime
variants: {fp16: {precision: fp16, simulated: true}}
releases:
  # Wheels up to 1.18 are built against NumPy 1.
  - {version: 1.15.1, install: [onnxruntime==1.15.1, numpy<2], python: ">=3.8,<3.12"}
  - {version: 1.16.3, install: [onnxruntime==1.16.3, numpy<2], python: ">=3.8,<3.12"}
  - {version: 1.17.3, install: [onnxruntime==1.17.3, numpy<2], python: ">=3.8,<3.13"}
  - {version: 1.18.1, install: [onnxruntime==1.18.1, numpy<2], python: ">=3.8,<3.13"}
  - {version: 1.19.2, install: [onnxruntime==1.19.2]}
  - {version: 1.20.1, install: [onnxruntime==1.20.1]}
  - {version: 1.21.1, install: [onnxruntime==1.21.1]}
  - {version: 1.22.1, install: [onnxruntime==1.22.1]}
  - {version: 1.23.2, install: [onnxruntime==1.23.2]}
  - {version: 1.24.4, install: [onnxruntime==1.24.4]}
  - {version: 1.25.1, install: [onnxruntime==1.25.1]}
  - {version: 1.26.0, install: [onnxruntime==1.26.0]}
  - {version: 1.27.0, install: [onnxruntime==1.27.0]}
  - {version: 1.28.0, install: [onnxruntime==1.28.0]}
  - {version: 1.29.0, install: [onnxruntime==1.29.0]}
  - {version: 1.30.0, install: [onnxruntime==1.30.0]}
  - {version: 1.31.1, install: [onnxruntime==1.31.1]}
  - {version: 1.32.0, install: [onnxruntime==1.32.0]}
platforms:
  debian-13: 1.21.0
  ubuntu-26.04: 1.23.2
