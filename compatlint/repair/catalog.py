"""Lists the rewrites without importing them, since a plain check has no use for onnx-ir."""

from functools import cache
from pathlib import Path


@cache
def rewrite_names() -> list[str]:
    modules = (Path(__file__).parent / "rewrites").glob("[a-z]*.py")
    return sorted(module.stem.replace("_", "-") for module in modules)
