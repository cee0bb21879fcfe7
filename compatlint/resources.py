"""Where the bundled rules, backends and rewrites are, and where the cache is."""

import os
import pkgutil
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries both folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "backends").is_dir() else _PACKAGE.parent
RULES = _ROOT / "rules"
BACKENDS = _ROOT / "backends"


@cache
def rewrite_names() -> list[str]:
    """Lists the names that a rule may give as its `fix`, without importing the rewrite modules."""
    modules = pkgutil.iter_modules([str(_PACKAGE / "repair" / "rewrites")])
    return sorted(module.name.replace("_", "-") for module in modules)


def cache_folder() -> Path:
    """Returns the cache folder: COMPATLINT_CACHE if it is set, or else the platform's user cache."""
    if chosen := os.environ.get("COMPATLINT_CACHE"):
        return Path(chosen).expanduser().absolute()
    import platformdirs

    return platformdirs.user_cache_path("compatlint", appauthor=False)
