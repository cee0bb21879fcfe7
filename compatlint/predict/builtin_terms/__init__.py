"""The built-in terms of conditions. Each public method of `ModelTerms` and `NodeTerms` is one.

A term's docstring is its entry in docs/reference/terms.md, and its annotations are what the type checker knows of it.
"""

from __future__ import annotations

from typing import Any

from compatlint.predict.builtin_terms.model import ModelTerms
from compatlint.predict.builtin_terms.node import NodeTerms


def _arity(method: Any) -> range:
    most = method.__code__.co_argcount - 1
    return range(most - len(method.__defaults__ or ()), most + 1)


BUILT_IN = {name: _arity(method) for name, method in (vars(NodeTerms) | vars(ModelTerms)).items() if name[0] != "_"}
"""The numbers of arguments that each built-in term takes."""
