"""The text of `compatlint rules` and `compatlint explain`."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable

from click import style

from compatlint.predict.schema import Rule, as_list
from compatlint.report.wording import plain

_WIDTH = 100


def versions_of(rule: Rule) -> str:
    return " or ".join(as_list(rule.versions)) or "all"


def effects_of(rule: Rule) -> str:
    return rule.effect if isinstance(rule.effect, str) else ", ".join(dict.fromkeys(rule.effect.values()))


def listing(rules: Iterable[Rule]) -> str:
    rules = list(rules)
    width = max((len(rule.id) for rule in rules), default=0)
    rows = (
        f"{style(f'{rule.id:{width}}', bold=True)}  {'fix' if rule.fixes else '   '}  {plain(rule.title)}\n"
        for rule in rules
    )
    return "".join(rows)


def explanation(rule: Rule, fixes: dict[str, str]) -> str:
    """`fixes` maps each of the rule's rewrites to what it does."""
    facts = {"Versions": versions_of(rule), "Effect": effects_of(rule), "Operators": ", ".join(rule.ops)}
    sections = {
        "Why": textwrap.fill(rule.why, _WIDTH),
        "What to do": textwrap.fill(rule.remedy, _WIDTH),
        "What --fix does": "\n".join(f"{name}: {does}" for name, does in fixes.items()),
        "Condition": "" if rule.when == "True" else rule.when,
        "Has the fault": rule.examples.bad if rule.examples else "",
        "Does not": rule.examples.good if rule.examples else "",
        "Source": "\n".join(as_list(rule.source)),
    }
    blocks = [
        f"{style(rule.id, bold=True)}: {plain(rule.title)}",
        "\n".join(f"{label}: {plain(text)}" for label, text in facts.items() if text),
        *(
            "\n".join([style(heading, bold=True), *(f"  {plain(line)}" for line in text.strip().splitlines())])
            for heading, text in sections.items()
            if text
        ),
    ]
    return "\n\n".join(blocks) + "\n"
