# Both hooks take their targets from compatlint.toml or from `args`. Add `--online` to let them install runtimes.
- id: compatlint
  name: compatlint
  description: Check that ONNX models work on the runtimes that you ship on.
  entry: compatlint --changed --offline
  language: python
  files: &models_and_weights (?i)(\.onnx([._-][^/]*)?|\.data|\.bin|\.weights|compatlint\.toml)$
  require_serial: true
- id: compatlint-fix
  name: compatlint --fix
  description: Repair ONNX models in place, or make their artifacts. The commit stops, so that you can stage the repaired model.
  entry: compatlint --changed --offline --fix --in-place
  language: python
  files: *models_and_weights
  require_serial: true
