"""Computes the key of the runtime cache, before the check to restore it and after the check to save it.

GitHub's cache entries are immutable, so the key ends in a digest of the installed runtimes. A run that installs more of
them saves a new entry.
"""

from __future__ import annotations

import hashlib
import platform
import sys
from pathlib import Path

from compatlint import cli
from compatlint.action import runner
from compatlint.config import find_config
from compatlint.resources import cache_folder
from compatlint.runtimes import store
from compatlint.targets import backends


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def main() -> int:
    """Sets the step's outputs: the cache folder, the key, and the key's prefix."""
    config = find_config(Path.cwd())
    targets = (
        runner.get_input("targets"),
        runner.get_input("args"),
        [each.targets for each in config.tables],
    )
    system = sys.base_prefix, platform.python_version(), platform.libc_ver()  # an environment works only with these
    prefix = f"compatlint-{sys.platform}-{platform.machine()}-{_digest(system, targets)}-"
    installed = [r.install for b in backends().values() for r in b.releases if store.installed_python(b, r)]
    key = prefix + _digest(installed) if installed else ""
    runner.set_outputs({"folder": cache_folder(), "prefix": prefix, "key": key})
    return 0


if __name__ == "__main__":
    cli.launch(main)
