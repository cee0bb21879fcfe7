"""The terms that a set of rule files may use."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TypeVar

from compatlint.predict.backend_terms import BackendTerm
from compatlint.predict.builtin_terms import BUILT_IN
from compatlint.predict.expression import FUNCTIONS, Compiled, ExpressionError, Language
from compatlint.predict.schema import Term, Terms
from compatlint.predict.typecheck import TypeChecker
from compatlint.yamlfile import YamlFile

SUPPORTED, HAS_PLUGINS, PLUGINS, PRECISION = "supported", "has_plugins", "plugins", "precision"
_OF_THE_CHECK = {SUPPORTED: range(1, 2)} | dict.fromkeys((HAS_PLUGINS, PLUGINS, PRECISION), range(1))
Definitions = dict[str, tuple[list[str], Compiled | BackendTerm]]  # each term's parameters and body
T = TypeVar("T")


class TermTable:
    """The built-in terms, those of the runtime's back end, and those that `files` define.

    The user's table extends the `bundled` one. A name that both have means the user's term in the user's files and
    ours in ours, so that a release can add a term without breaking anybody's rules.
    """

    def __init__(
        self,
        files: Iterable[tuple[YamlFile, Terms]],
        bundled: TermTable | None = None,
        backend: Mapping[str, BackendTerm] | None = None,
    ) -> None:
        backend = backend or {}
        self._own: dict[str, tuple[YamlFile, Term]] = {}
        for file, content in files:
            for name, term in content.terms.items():
                if name in self._own or name in FUNCTIONS or name in backend:
                    raise file.error(f"the term `{name}` is already defined", "terms", name)
                self._own[name] = file, term
        terms = {name: term for name, (_, term) in self._own.items()}
        known = bundled.language.terms if bundled else BUILT_IN | _OF_THE_CHECK
        computed: Definitions = {name: (term.parameters, term) for name, term in backend.items()}
        parameters = {name: term.args for name, term in terms.items()} | {n: p for n, (p, _) in computed.items()}
        arities = {name: range(len(names), len(names) + 1) for name, names in parameters.items()}
        keys = {name: f"own {name}" for name in terms if name in known}
        self.language: Language = Language(known | arities, keys)
        self.types: TypeChecker = TypeChecker(terms, bundled.types if bundled else None, backend)
        self.definitions: Definitions = dict(bundled.definitions) if bundled else computed
        for name, (file, term) in self._own.items():
            body = in_file(file, partial(self.language.compile, term.body, term.args), "terms", name, "is")
            self.definitions[keys.get(name, name)] = term.args, body

    def check(self) -> None:
        """Raises UsageError for a term with a type error."""
        for name, (file, term) in self._own.items():
            in_file(file, partial(self.types.check, term.body, term.args), "terms", name, "is")


def in_file(file: YamlFile, read_expression: Callable[[], T], *keys: str) -> T:
    """Calls `read_expression`, and reports a mistake in the expression at the line of `keys`."""
    try:
        return read_expression()
    except ExpressionError as error:
        raise file.error(f"{keys[-1]}: {error}", *keys) from None
