name: compatlint
description: Check that ONNX models load and give the right answers on OpenCV DNN, TensorRT or Unity.
branding: {icon: check-circle, color: blue}

inputs:
  targets:
    description: Targets such as opencv@4.10, separated by spaces, commas or lines. The default is the config's.
    default: ""
  paths:
    description: Models or folders, one on each line.
    default: .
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
    description: A file to write SARIF to, for a later upload step.
    default: ""
  args:
    description: Further command-line options, quoted as in a shell. Nothing in them is expanded.
    default: ""
  python-version:
    description: The Python to run on. OpenCV 4.5.5 to 4.9 need 3.12 or older.
    default: "3.12"

outputs:
  verdict:
    description: The worst verdict; compatible when there was nothing to check.
    value: ${{ steps.check.outputs.verdict }}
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
    - uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/compatlint-cache
        key: >-
          compatlint-${{ runner.os }}-${{ runner.arch }}-${{ steps.python.outputs.python-version }}-${{
          hashFiles('compatlint.toml', 'pyproject.toml') }}-${{ github.job }}
    # -I keeps the checkout, which a pull request controls, off Python's import path.
    - name: Install compatlint
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/compatlint"
        for python in "$RUNNER_TEMP"/compatlint/{bin/python,Scripts/python.exe}; do
          if [ -e "$python" ]; then "$python" -I -m pip install --quiet "$GITHUB_ACTION_PATH"; fi
        done
    - id: check
      name: Check the models
      shell: bash
      env:
        COMPATLINT_CACHE: ${{ runner.temp }}/compatlint-cache
        INPUT_TARGETS: ${{ inputs.targets }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_CHANGED_ONLY: ${{ inputs.changed-only }}
        INPUT_PROBE: ${{ inputs.probe }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_ARGS: ${{ inputs.args }}
      run: |
        for python in "$RUNNER_TEMP"/compatlint/{bin/python,Scripts/python.exe}; do
          if [ -e "$python" ]; then exec "$python" -I -m compatlint.action; fi
        done
        exit 2
