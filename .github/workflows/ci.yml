name: ci
on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - uses: actions/setup-python@v6
        with: {python-version: "3.12"}
      - run: python -m pip install -e ".[test,lint]"
      - run: ruff check . && ruff format --check . && mypy && lint-imports
      - uses: docker://rhysd/actionlint:1.7.12

  tests:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: ubuntu-latest, python: "3.10"}
          - {os: ubuntu-latest, python: "3.14"}
          - {os: windows-latest, python: "3.12"}
          - {os: macos-latest, python: "3.12"}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install -e ".[test]"
      - run: python -m pytest -n auto

  action:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        container: [""]
        include:
          - {os: ubuntu-latest, container: "ubuntu:24.04"}
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - id: clean
        uses: ./
        with:
          targets: opencv@4.10
          paths: models/clean.onnx
          probe: always
          changed-only: false
      - id: all
        uses: ./
        continue-on-error: true  # some of the examples are broken on purpose
        with:
          targets: opencv@4.10
          paths: models
          probe: always
          changed-only: false
          sarif: compatlint.sarif
      - name: The clean model passes, and the broken ones fail the step
        env:
          CLEAN: ${{ steps.clean.outputs.verdict }} ${{ steps.clean.outputs.evidence }}
          ALL: ${{ steps.all.outcome }} ${{ steps.all.outputs.verdict }}
        run: |
          test "$CLEAN" = "compatible executed"
          test "$ALL" = "failure incompatible"
          test -s compatlint.sarif
