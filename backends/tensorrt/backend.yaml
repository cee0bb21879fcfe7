name: tensorrt
title: TensorRT
probe: probe.py
evidence: built
module: tensorrt
settings: [plugins]
habits: {takes_plain_inputs_only: true}
variants: {fp16: {precision: fp16, tolerance: 0.01}}
how_to_get: To probe, run on a machine that has it and a GPU.
second_opinion: tensorrt-rtx
releases:
  - {version: 8.2.0}
  - {version: 8.4.0}
  - {version: 8.5.0}
  - {version: 8.6.0}
  - {version: 10.0.0}
  - {version: 10.1.0}
  - {version: 10.2.0}
  - {version: 10.3.0}
  - {version: 10.4.0}
  - {version: 10.5.0}
  - {version: 10.6.0}
  - {version: 10.7.0}
  - {version: 10.8.0}
  - {version: 10.9.0}
  - {version: 10.10.0}
  - {version: 10.11.0}
  - {version: 10.12.0}
  - {version: 10.13.0}
  - {version: 10.14.0}
  - {version: 10.15.0}
  - {version: 10.16.0}
  - {version: 11.0.0}
  - {version: 11.1.0}
platforms:
  jetpack-4.6: "8.0"
  jetpack-4.6.1: "8.2"
  jetpack-5.0: "8.4"
  jetpack-5.0.2: "8.4"
  jetpack-5.1: "8.5"
  jetpack-6.0: "8.6"
  jetpack-6.1: "10.3"
  jetpack-6.2: "10.3"
