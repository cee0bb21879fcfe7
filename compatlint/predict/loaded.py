"""A rule together with its file: compiles its expressions, and finds its mistakes."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TypeVar

import onnx
from packaging.specifiers import InvalidSpecifier, SpecifierSet

from compatlint.options import did_you_mean
from compatlint.predict.expression import Compiled, Subject
from compatlint.predict.schema import Case, Rule, Versions, as_list
from compatlint.predict.terms import TermTable, in_file
from compatlint.resources import rewrite_names
from compatlint.yamlfile import YamlFile

T = TypeVar("T")


@dataclass(eq=False)
class Form:
    """A rule or one of its cases, with its compiled expressions. `rule` has the keys of the case filled in.

    Expressions compile on first use, since most rules never meet one of their operators.
    """

    rule: Rule
    file: YamlFile
    term_table: TermTable
    case: Case | None = None
    place: tuple[str, ...] = ()

    @cached_property
    def condition(self) -> Compiled:
        """The compiled `when`."""
        return self._read_condition(self.term_table.language.compile)

    @cached_property
    def message(self) -> Callable[[Subject], str]:
        """The compiled template of a finding's message."""
        return self._template(self.rule.message or self.rule.title, "message")

    @cached_property
    def remedy(self) -> Callable[[Subject], str]:
        """The compiled template of a finding's remedy."""
        return self._template(self.rule.remedy.strip(), "remedy")

    def _read_condition(self, read: Callable[[str], T]) -> T:
        return in_file(self.file, lambda: read((self.case or self.rule).when), *self.place, "when")

    def _template(self, source: str, key: str) -> Callable[[Subject], str]:
        return in_file(self.file, lambda: self.term_table.language.template(source), *self.place, key)

    def check(self) -> None:
        """Raises UsageError for any mistake that can be seen without a model."""
        rule = self.rule
        for op in rule.ops:  # one that is merely misspelt would never match, and say nothing
            if (meant := _standard_operators().get(op.strip().lower(), op.strip())) != op:
                raise self._error(f"no operator is called {op!r}. Did you mean {meant!r}?", "ops")
        _ = self.condition, self.message, self.remedy
        self._read_condition(self.term_table.types.check)
        check_versions(self.file, rule.versions, *self.place, "versions")
        check_versions(self.file, rule.unverified, *self.place, "unverified")
        check_versions(self.file, list(rule.effects_by_version), *self.place, "effect")
        for alone in ("usage", "policy"):
            if any(alone in effects and len(effects) > 1 for effects in rule.effects_by_version.values()):
                raise self._error(f"`{alone}` cannot be one of several effects", "effect")
        if rule.trigger and (rule.scope != "node" or rule.severity == "error"):
            raise self._error(
                "a trigger needs `scope: node`, and is a warning or a note until it is reached", "trigger"
            )
        for fix in as_list(rule.fix):
            if fix not in rewrite_names():
                raise self._error(f"unknown fix {fix!r}.{did_you_mean(fix, rewrite_names())}", "fix")
        try:
            re.compile(rule.error_pattern or "")
        except re.error as error:
            raise self._error(f"`says` is not a regular expression: {error}", "says") from None

    def _error(self, problem: str, key: str) -> Exception:
        return self.file.error(problem, *self.place, key)


class LoadedRule(Form):
    """A whole rule. Its own `condition` is the part that its cases share."""

    @cached_property
    def cases(self) -> list[Form]:
        """The rule's cases, in order; empty if it has none."""
        pairs = enumerate(zip(self.rule.forms, self.rule.cases, strict=False))
        return [Form(rule, self.file, self.term_table, case, ("cases", str(k))) for k, (rule, case) in pairs]

    @cached_property
    def ops(self) -> list[str]:
        """The operators that any form looks at; empty for all."""
        lists = [form.rule.ops for form in self.cases or [self]]
        return list(dict.fromkeys(op for ops in lists for op in ops)) if all(lists) else []

    def check(self) -> None:
        """Raises UsageError for a mistake in the rule or in one of its cases."""
        super().check()
        for form in self.cases:
            form.check()
            if self.rule.ops and not (form.rule.ops and set(form.rule.ops) <= set(self.rule.ops)):
                raise form._error(f"a case picks its `ops` from the rule's: {', '.join(self.rule.ops)}", "ops")


def check_versions(file: YamlFile, versions: Versions, *keys: str) -> None:
    """Raises UsageError, at the line of `keys`, for a version range that cannot be parsed."""
    for specifier in as_list(versions):
        try:
            SpecifierSet(specifier)
        except InvalidSpecifier:
            raise file.error(f'{specifier!r} is not a range of versions such as ">=4.6,<4.11"', *keys) from None


@cache
def _standard_operators() -> dict[str, str]:
    return {schema.name.lower(): schema.name for schema in onnx.defs.get_all_schemas() if not schema.domain}
