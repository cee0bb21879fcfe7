name: models
on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  compatlint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - id: compatlint
        uses: OWNER/compatlint@main
        with:
          targets: opencv@4.10 tensorrt@jetpack-6.2
      - if: always()
        env:
          VERDICT: ${{ steps.compatlint.outputs.verdict }}
        run: echo "The worst verdict is $VERDICT"
