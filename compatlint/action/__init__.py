"""The logic of the GitHub Action. `action.yml` runs it as `python -m compatlint.action`."""
