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
    """The names that a rule may give as its `fix`: one for each module, none of which is imported here."""
    modules = pkgutil.iter_modules([str(_PACKAGE / "repair" / "rewrites")])
    return sorted(module.name.replace("_", "-") for module in modules)


def cache_folder() -> Path:
    if chosen := os.environ.get("COMPATLINT_CACHE"):
        return Path(chosen).expanduser().absolute()
    import platformdirs

    return platformdirs.user_cache_path("compatlint", appauthor=False)
