"""The text of `compatlint rules` and `compatlint explain`."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable

from click import style

from compatlint.predict.schema import Case, Rule, as_list
from compatlint.report.wording import plain

_WIDTH = 100


def versions_of(rule: Rule) -> str:
    """Describes the versions that a rule applies to."""
    return " or ".join(as_list(rule.versions)) or "all"


def effects_of(rule: Rule) -> str:
    """Lists the distinct effects that a rule can have."""
    return ", ".join(dict.fromkeys(e for form in rule.forms for row in form.effects_by_version.values() for e in row))


def differences(form: Rule, rule: Rule) -> dict[str, str]:
    """Returns the facts in which one case of a rule differs from the rule as a whole."""
    whole = _facts(rule) | {"Fix": ", ".join(rule.fixes)}
    own = _facts(form) | {"Fix": ", ".join(form.fixes)}
    if rule.fixes and not form.fixes:
        own["Fix"] = "none"
    return {label: text for label, text in own.items() if text != whole[label]}


def _facts(rule: Rule) -> dict[str, str]:
    return {"Versions": versions_of(rule), "Effect": effects_of(rule), "Operators": ", ".join(rule.ops)}


def listing(rules: Iterable[Rule]) -> str:
    """Formats one line for each rule: its id, whether it has a fix, and its title."""
    rules = list(rules)
    width = max((len(rule.id) for rule in rules), default=0)
    rows = (
        f"{style(f'{rule.id:{width}}', bold=True)}  {'fix' if rule.fixes else '   '}  {plain(rule.title)}\n"
        for rule in rules
    )
    return "".join(rows)


def explanation(rule: Rule, fixes: dict[str, str]) -> str:
    """Formats the full description of a rule. `fixes` maps each of its rewrites to what it does."""
    cases = list(zip(rule.cases, rule.forms, strict=False))
    sections = {
        "Why": textwrap.fill(rule.why, _WIDTH),
        "What to do": textwrap.fill(rule.remedy, _WIDTH),
        "What --fix does": "\n".join(f"{name}: {does}" for name, does in fixes.items()),
        **_condition_and_examples(rule),
        **{f"Case {k}: {plain(case.title)}": _case(case, form, rule) for k, (case, form) in enumerate(cases, 1)},
        "Source": "\n".join(as_list(rule.source)),
    }
    blocks = [
        f"{style(rule.id, bold=True)}: {plain(rule.title)}",
        "\n".join(f"{label}: {plain(text)}" for label, text in _facts(rule).items() if text),
        *(
            "\n".join([style(heading, bold=True), *(f"  {plain(line)}" for line in text.strip().splitlines())])
            for heading, text in sections.items()
            if text
        ),
    ]
    return "\n\n".join(blocks) + "\n"


def _condition_and_examples(keys: Rule | Case) -> dict[str, str]:
    return {
        "Condition": "" if keys.when == "True" else keys.when,
        "Example with the fault": keys.examples.bad if keys.examples else "",
        "Example without it": keys.examples.good if keys.examples else "",
    }


def _case(case: Case, form: Rule, rule: Rule) -> str:
    own = {
        "What to do": case.remedy or "",
        **_condition_and_examples(case),
        "Source": ", ".join(as_list(case.source or [])),
    }
    parts = {label: text.strip() for label, text in (differences(form, rule) | own).items() if text}
    lines = (f"{k}:\n{textwrap.indent(text, '  ')}" if "\n" in text else f"{k}: {text}" for k, text in parts.items())
    return "\n".join(lines) or "Always."
