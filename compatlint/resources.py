"""Where the bundled rules and backends are, and where the cache is."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries both folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "backends").is_dir() else _PACKAGE.parent
RULES = _ROOT / "rules"
BACKENDS = _ROOT / "backends"


def cache_folder() -> Path:
    if chosen := os.environ.get("COMPATLINT_CACHE"):
        return Path(chosen).expanduser().absolute()
    import platformdirs

    return platformdirs.user_cache_path("compatlint", appauthor=False)
