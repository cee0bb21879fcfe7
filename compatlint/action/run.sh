#!/usr/bin/env bash
# What the steps of action.yml run: `run.sh install`, or `run.sh MODULE`. PYTHON is the one that setup-python chose.
set -euo pipefail

# setup-python was told to leave the job's environment alone. Its builds for Linux find their own library only through
# this variable, wherever the tool cache is not where they were built: in a container, or on a runner of one's own.
if [ "${RUNNER_OS:-}" = Linux ]; then
  LD_LIBRARY_PATH="$(dirname "$(dirname "${PYTHON:?}")")/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
  export LD_LIBRARY_PATH
fi
export COMPATLINT_CACHE="${COMPATLINT_CACHE:-$RUNNER_TEMP/compatlint-cache}"

environment="$RUNNER_TEMP/compatlint"
python="$environment/bin/python"
if [ "${RUNNER_OS:-}" = Windows ]; then python="$environment/Scripts/python.exe"; fi

# -I keeps the checkout, which a pull request controls, off Python's import path.
if [ "$1" = install ]; then
  "$PYTHON" -I -m venv "$environment"
  exec "$python" -I -m pip install --quiet "$GITHUB_ACTION_PATH"
fi
exec "$python" -I -m "$1"
