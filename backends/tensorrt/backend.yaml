name: tensorrt
title: TensorRT
probe: probe.py
evidence: executed
module: tensorrt
settings: [plugins]
quirks: {takes_plain_inputs_only: true, changes_types: true, builds_for_size_range: true}
variants: {fp16: {precision: fp16, tolerance: 0.01}}
build_seconds: 1800
how_to_get: To probe, run on a machine that has it and a GPU.
second_opinion: tensorrt-rtx
releases:
  - {version: 8.0.1}
  - {version: 8.2.0}
  - {version: 8.4.1}
  - {version: 8.4.2}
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
  - {version: 11.2.0}
  - {version: 11.3.0}
  - {version: 11.4.0}
platforms:
  jetpack-4.6: "8.0"
  jetpack-4: "8.2"
  jetpack-4.6.1: "8.2"
  jetpack-4.6.2: "8.2"
  jetpack-4.6.3: "8.2"
  jetpack-4.6.4: "8.2"
  jetpack-4.6.5: "8.2"
  jetpack-4.6.6: "8.2"
  jetpack-5.0: "8.4"
  jetpack-5.0.2: "8.4"
  jetpack-5: "8.5"
  jetpack-5.1: "8.5"
  jetpack-5.1.1: "8.5"
  jetpack-5.1.2: "8.5"
  jetpack-5.1.3: "8.5"
  jetpack-5.1.4: "8.5"
  jetpack-5.1.5: "8.5"
  jetpack-5.1.6: "8.5"
  jetpack-6.0: "8.6"
  jetpack-6: "10.3"
  jetpack-6.1: "10.3"
  jetpack-6.2: "10.3"
  jetpack-6.2.1: "10.3"
  jetpack-6.2.2: "10.3"
  jetpack-7.0: "10.13"
  jetpack-7.1: "10.13"
  jetpack-7: "10.16"
  jetpack-7.2: "10.16"
  jetpack-7.2.1: "10.16"
