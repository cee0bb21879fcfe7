name: opencv
title: OpenCV
probe: probe.py
evidence: executed
module: cv2
quirks:
  pads_ranks: true
  changes_types: true
  hides_quantised_values: true
  first_axis_is_batch: true
  takes_plain_inputs_only: true
variants:
  cuda:
    compile_seconds: 600
    how_to_get: &own-build No wheel has CUDA, so name a build that does with --python or --host.
  cuda-fp16: {precision: fp16, tolerance: 0.02, compile_seconds: 600, how_to_get: *own-build}
  opencl: {compile_seconds: 600}
releases:
  # Wheels up to 4.10.0.82 are built against NumPy 1, which has no wheels after Python 3.12.
  - {version: 4.5.4, install: [opencv-python-headless==4.5.4.60, numpy<2], python: ">=3.8,<3.11"}
  - {version: 4.5.5, install: [opencv-python-headless==4.5.5.64, numpy<2], python: ">=3.8,<3.13"}
  - {version: 4.6.0, install: [opencv-python-headless==4.6.0.66, numpy<2], python: ">=3.8,<3.13"}
  - {version: 4.7.0, install: [opencv-python-headless==4.7.0.72, numpy<2], python: ">=3.8,<3.13"}
  - {version: 4.8.0, install: [opencv-python-headless==4.8.0.76, numpy<2], python: ">=3.8,<3.13"}
  - {version: 4.8.1, install: [opencv-python-headless==4.8.1.78, numpy<2], python: ">=3.8,<3.13"}
  - {version: 4.9.0, install: [opencv-python-headless==4.9.0.80, numpy<2], python: ">=3.8,<3.13"}
  - {version: 4.10.0, install: [opencv-python-headless==4.10.0.84]}
  - {version: 4.11.0, install: [opencv-python-headless==4.11.0.86]}
  - {version: 4.12.0, install: [opencv-python-headless==4.12.0.88]}
  - {version: 4.13.0, install: [opencv-python-headless==4.13.0.92]}
  - {version: 4.14.0, install: [opencv-python-headless==4.14.0.94]}
  - {version: 5.0.0, install: [opencv-python-headless==5.0.0.93]}
  - {version: 5.1.0, install: [opencv-python-headless==5.1.0.95]}
platforms:
  ubuntu-22.04: 4.5.4
  ubuntu-24.04: 4.6.0
  debian-12: 4.6.0
  debian-13: 4.10.0
  jetpack-5: 4.5.4
  jetpack-5.0: 4.5.4
  jetpack-5.0.2: 4.5.4
  jetpack-5.1: 4.5.4
  jetpack-5.1.1: 4.5.4
  jetpack-5.1.2: 4.5.4
  jetpack-5.1.3: 4.5.4
  jetpack-5.1.4: 4.5.4
  jetpack-5.1.5: 4.5.4
  jetpack-5.1.6: 4.5.4
  jetpack-6: 4.8.0
  jetpack-6.0: 4.8.0
  jetpack-6.1: 4.8.0
  jetpack-6.2: 4.8.0
  jetpack-6.2.1: 4.8.0
  jetpack-6.2.2: 4.8.0
  jetpack-7: 4.8.0
  jetpack-7.0: 4.8.0
  jetpack-7.1: 4.8.0
  jetpack-7.2: 4.8.0
  jetpack-7.2.1: 4.8.0
