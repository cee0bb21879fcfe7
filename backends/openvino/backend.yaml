name: openvino
title: OpenVINO
probe: probe.py
evidence: executed
module: openvino
variants: {fp16: {precision: fp16, simulated: true}}
releases:
  # Without its dependencies, since one of them is openvino-telemetry.
  - {version: 2023.3.0, install: [openvino==2023.3.0, numpy<2, packaging], without_dependencies: true, python: ">=3.9,<3.12"}
  - {version: 2024.0.0, install: [openvino==2024.0.0, numpy<2, packaging], without_dependencies: true, python: ">=3.9,<3.12"}
  - {version: 2024.1.0, install: [openvino==2024.1.0, numpy<2, packaging], without_dependencies: true, python: ">=3.9,<3.13"}
  - {version: 2024.2.0, install: [openvino==2024.2.0, numpy<2, packaging], without_dependencies: true, python: ">=3.9,<3.13"}
  - {version: 2024.3.0, install: [openvino==2024.3.0, numpy<2, packaging], without_dependencies: true, python: ">=3.9,<3.13"}
  - {version: 2024.4.0, install: [openvino==2024.4.0, numpy<2.1, packaging], without_dependencies: true, python: ">=3.9,<3.13"}
  - {version: 2024.5.0, install: [openvino==2024.5.0, numpy<2.1, packaging], without_dependencies: true, python: ">=3.9,<3.13"}
  - {version: 2024.6.0, install: [openvino==2024.6.0, numpy<2.1, packaging], without_dependencies: true, python: ">=3.9,<3.13"}
  - {version: 2025.0.0, install: [openvino==2025.0.0, numpy<2.3, packaging], without_dependencies: true}
  - {version: 2025.1.0, install: [openvino==2025.1.0, numpy<2.3, packaging], without_dependencies: true}
  - {version: 2025.2.0, install: [openvino==2025.2.0, numpy<2.3, packaging], without_dependencies: true}
  - {version: 2025.3.0, install: [openvino==2025.3.0, numpy<2.3, packaging], without_dependencies: true}
  - {version: 2025.4.1, install: [openvino==2025.4.1, numpy, packaging], without_dependencies: true}
  - {version: 2026.0.0, install: [openvino==2026.0.0, numpy, packaging], without_dependencies: true}
  - {version: 2026.1.0, install: [openvino==2026.1.0, numpy, packaging], without_dependencies: true}
  - {version: 2026.2.1, install: [openvino==2026.2.1, numpy, packaging], without_dependencies: true}
  - {version: 2026.3.1, install: [openvino==2026.3.1, numpy, packaging], without_dependencies: true}
  - {version: 2026.4.1, install: [openvino==2026.4.1, numpy, packaging], without_dependencies: true}
  - {version: 2026.5.1, install: [openvino==2026.5.1, numpy, packaging], without_dependencies: true}
