"""Loads the rules of one runtime from the bundled folder and from the user's."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from compatlint.errors import UsageError
from compatlint.options import did_you_mean
from compatlint.predict.backend_terms import backend_terms
from compatlint.predict.loaded import LoadedRule, check_versions
from compatlint.predict.schema import STANDARD, MissingKernel, Operators, Rule, Terms, Versions
from compatlint.predict.terms import SUPPORTED, Definitions, TermTable
from compatlint.resources import RULES
from compatlint.targets import backends
from compatlint.yamlfile import YamlFile

_Content = Rule | Terms | Operators
_NEVER_INHERITED = ("versions", "unverified", "source")  # each runtime has its own releases and its own evidence


@dataclass(eq=False)
class Rulebook:
    """The rules, terms and operator table of one runtime."""

    terms: Definitions
    rules: dict[str, LoadedRule] = field(default_factory=dict)
    supported: dict[str, Versions] = field(default_factory=dict)
    missing_kernels: dict[str, list[MissingKernel]] = field(default_factory=dict)

    @cached_property
    def for_every_node(self) -> list[LoadedRule]:
        """The node rules that name no operator."""
        return [loaded for loaded in self.rules.values() if loaded.rule.scope == "node" and not loaded.ops]

    @cached_property
    def for_operator(self) -> dict[str, list[LoadedRule]]:
        """The other node rules, under each operator that they name."""
        index = defaultdict(list)
        for loaded in self.rules.values():
            for op in loaded.ops if loaded.rule.scope == "node" else ():
                index[op].append(loaded)
        return dict(index)

    @cached_property
    def for_model(self) -> list[LoadedRule]:
        """The rules about the model as a whole."""
        return [loaded for loaded in self.rules.values() if loaded.rule.scope in ("model", "storage")]


def load_rulebook(runtime: str, folders: tuple[Path, ...] = ()) -> Rulebook:
    """Loads a runtime's bundled rules and the user's rules in `folders`. Raises UsageError for a mistake."""
    # A program may edit its rules, or change folder, between two checks.
    stamps = tuple((file.absolute(), file.stat().st_mtime_ns) for folder in folders for file in _yaml_files(folder))
    return _load(runtime, folders, stamps)


@cache
def _load(runtime: str, folders: tuple[Path, ...], stamps: object) -> Rulebook:
    parent = backends()[runtime].inherits if runtime in backends() else None  # lends its terms
    bundled = [entry for name in dict.fromkeys((STANDARD, runtime)) for entry in _bundled_files(RULES / name)]
    inherited = list(_bundled_files(RULES / parent / "terms")) if parent else []
    custom = [entry for entry in _custom_files(folders) if _applies_to(entry[1], runtime)]
    defined = ((file, content) for file, content in inherited + bundled if isinstance(content, Terms))
    ours = TermTable(defined, backend=backend_terms(runtime))
    theirs = TermTable(((file, content) for file, content in custom if isinstance(content, Terms)), ours)
    book = Rulebook(theirs.definitions)
    for term_table, files in ((ours, bundled), (theirs, custom)):
        for file, content in files:
            if isinstance(content, Operators):
                book.supported |= content.supported
                book.missing_kernels |= content.missing_kernels
            elif isinstance(content, Rule):
                # A later release may bring a rule with the id of a user's. Both then apply.
                is_namesake = content.id in book.rules and book.rules[content.id].term_table is not term_table
                key = f"{content.id} (yours)" if is_namesake else content.id
                if key in book.rules:
                    raise file.error(f"the id {content.id} is taken by {book.rules[key].file.path}", "id")
                book.rules[key] = LoadedRule(content, file, term_table)
    theirs.check()  # the bundled files are checked by the tests, and not at each run
    for loaded in book.rules.values():
        if loaded.term_table is theirs:
            loaded.check()
    for file, content in custom:
        if isinstance(content, Operators):
            for op, versions in content.supported.items():
                check_versions(file, versions, SUPPORTED, op)
            for op, rows in content.missing_kernels.items():
                for row in rows:
                    check_versions(file, row.versions, "missing_kernels", op)
    return book


def all_rules(folders: tuple[Path, ...] = ()) -> dict[str, LoadedRule]:
    """Returns the rules of every runtime, sorted by id."""
    books = [load_rulebook(runtime, folders) for runtime in backends()]
    rules = {name: rule for book in books for name, rule in book.rules.items()}
    return {name: rules[name] for name in sorted(rules)}


def _yaml_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix.lower() in (".yaml", ".yml") and path.is_file())


def _bundled_files(folder: Path) -> Iterator[tuple[YamlFile, _Content]]:
    for file in map(YamlFile, _yaml_files(folder)):
        if "extends" in file.data:
            file.data = _inherited_keys(file.data["extends"]) | file.data
        yield file, _content(file)


def _inherited_keys(rule_id: str) -> dict[str, Any]:
    """The keys that a bundled rule takes from the one that it `extends`, unless it states them itself."""
    base = YamlFile(RULES / f"{rule_id}.yaml")
    return {key: value for key, value in base.data.items() if key not in _NEVER_INHERITED}


def _custom_files(folders: tuple[Path, ...]) -> Iterator[tuple[YamlFile, _Content]]:
    runtimes = [STANDARD, *backends()]
    seen: set[Path] = set()  # a folder may be named twice, in two spellings, or lie inside another
    for folder in folders:
        if not (paths := _yaml_files(folder)):
            raise UsageError(f"{folder}: {'holds no .yaml files' if folder.is_dir() else 'is not a folder of rules'}")
        fresh = [path for path in paths if path.resolve() not in seen]
        seen.update(path.resolve() for path in fresh)
        for file in map(YamlFile, fresh):
            content = _content(file)
            if isinstance(content, Rule) and content.extends:
                raise file.error("only a bundled rule can use `extends`", "extends")
            if content.runtime not in runtimes and not _is_policy(content):
                problem = f"unknown runtime {content.runtime!r}; choose from {', '.join(runtimes)}."
                if isinstance(content, Rule):
                    problem += " Only a rule with `effect: policy` may have a prefix of its own."
                raise file.error(problem + did_you_mean(content.runtime, runtimes), "id", "runtime")
            yield file, content


def _is_policy(content: _Content) -> bool:
    return isinstance(content, Rule) and all(form.effect == "policy" for form in content.forms)


def _applies_to(content: _Content, runtime: str) -> bool:
    """A policy whose id starts with a team's own prefix applies to every target."""
    return content.runtime == runtime or content.runtime not in backends()


def _content(file: YamlFile) -> _Content:
    if not isinstance(file.data, dict):
        raise file.error("a rule file holds one mapping, with keys such as `id` and `when`")
    if file.data.get("format", 1) != 1:
        raise file.error(f"this compatlint reads format 1, not {file.data['format']!r}; upgrade it", "format")
    kind: Any = Terms if "terms" in file.data else Operators if SUPPORTED in file.data else Rule
    content: _Content = file.convert(kind)
    return content
