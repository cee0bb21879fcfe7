name: compatlint
description: Check that ONNX models load and give the right answers on OpenCV DNN, TensorRT or Unity.
branding: {icon: check-circle, color: blue}

inputs:
  targets:
    description: Targets such as opencv@4.10, separated by spaces, commas or lines. The default is the config's.
    default: ""
  paths:
    description: Models, folders or globs, one on each line. The default is the config's, or else the whole repository.
    default: ""
  changed-only:
    description: On a pull request or a push, check only the models that it changed.
    default: "true"
  probe:
    description: auto, never or always. The default is the config's.
    default: ""
  fail-on:
    description: error, warning, note or never. The default is the config's.
    default: ""
  sarif:
    description: A file to write SARIF to, for a later upload step. It describes every model, changed or not.
    default: ""
  args:
    description: Further command-line options, quoted as in a shell. Nothing in them is expanded.
    default: ""
  python-version:
    description: The Python to run on. A runtime that has no wheels for it gets another.
    default: "3.12"

outputs:
  verdict:
    description: The worst verdict; compatible when there was nothing to check.
    value: ${{ steps.check.outputs.verdict }}
  evidence:
    description: The weakest evidence, of executed, built and rules; empty when there was nothing to check.
    value: ${{ steps.check.outputs.evidence }}
  models:
    description: The number of models checked.
    value: ${{ steps.check.outputs.models }}
  errors:
    description: The number of errors that the config and the baseline do not accept.
    value: ${{ steps.check.outputs.errors }}
  report:
    description: The path of the JSON report.
    value: ${{ steps.check.outputs.report }}
  sarif:
    description: The path of the SARIF file, if one was written.
    value: ${{ steps.check.outputs.sarif }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false
    - name: Install compatlint
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: exec bash "$GITHUB_ACTION_PATH/compatlint/action/run.sh" install
    - id: before
      name: Compute the cache key
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        INPUT_TARGETS: ${{ inputs.targets }}
        INPUT_ARGS: ${{ inputs.args }}
      run: exec bash "$GITHUB_ACTION_PATH/compatlint/action/run.sh" compatlint.action.cache
    - id: restore
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.before.outputs.folder }}
        key: ${{ steps.before.outputs.prefix }}
        restore-keys: ${{ steps.before.outputs.prefix }}
    - id: check
      name: Check the models
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        INPUT_TARGETS: ${{ inputs.targets }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_CHANGED_ONLY: ${{ inputs.changed-only }}
        INPUT_PROBE: ${{ inputs.probe }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_ARGS: ${{ inputs.args }}
      run: exec bash "$GITHUB_ACTION_PATH/compatlint/action/run.sh" compatlint.action
    # A check that fails has still installed its runtimes, so the cache is saved anyway.
    - id: after
      name: Compute the cache key again
      if: ${{ !cancelled() && steps.before.outcome == 'success' }}
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        INPUT_TARGETS: ${{ inputs.targets }}
        INPUT_ARGS: ${{ inputs.args }}
      run: exec bash "$GITHUB_ACTION_PATH/compatlint/action/run.sh" compatlint.action.cache
    - uses: actions/cache/save@v5
      if: ${{ !cancelled() && steps.after.outputs.key && steps.after.outputs.key != steps.restore.outputs.cache-matched-key }}
      with:
        path: ${{ steps.before.outputs.folder }}
        key: ${{ steps.after.outputs.key }}
