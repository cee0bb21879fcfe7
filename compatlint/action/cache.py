"""Names the cache of runtimes, once before the check to restore it and once after to save it.

An entry never changes, so its key ends in the runtimes that it holds: a run that installed more saves a new one.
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
    config = find_config(Path.cwd()).content
    targets = runner.given("targets"), runner.given("args"), [each.targets for each in (config, *config.override)]
    system = sys.base_prefix, platform.python_version(), platform.libc_ver()  # an environment works only with these
    prefix = f"compatlint-{sys.platform}-{platform.machine()}-{_digest(system, targets)}-"
    installed = [r.install for b in backends().values() for r in b.releases if store.installed_python(b, r)]
    key = prefix + _digest(installed) if installed else ""
    runner.set_outputs({"folder": cache_folder(), "prefix": prefix, "key": key})
    return 0


if __name__ == "__main__":
    cli.launch(main)
