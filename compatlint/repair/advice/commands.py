"""Writes the `--fix` command for each finding that has a fix available."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, replace

from compatlint import quoting
from compatlint.options import ImageOptions, Options
from compatlint.results import Finding, Result

_MAX_TARGETS = 4  # a longer list is a survey of versions, and one file is unlikely to ship to them all


def suggest_commands(result: Result, options: Options, targets: Sequence[str] = ()) -> Result:
    """Returns the result with `command` set on each finding that `--fix` may repair.

    `targets` are all the targets of the run, so that one command writes one file for them all.
    """
    words = _check_command(result, options, targets)
    return replace(result, findings=[_with_command(finding, words, options) for finding in result.findings])


def _check_command(result: Result, options: Options, targets: Sequence[str]) -> list[str]:
    """The words of the command that repeats this check, except for `--shape`."""
    words = ["compatlint", f"./{result.model}" if result.model.startswith("-") else result.model]
    for target in targets if 0 < len(targets) <= _MAX_TARGETS else [result.target]:
        words += ["--target", target]
    words += [f"--dim={name}={size}" for name, size in options.dims.items()]
    words += [f"--range={name}={values}" for name, values in options.ranges.items()]
    words += [f"--outputs={name}" for name in options.outputs]
    if options.host:
        words.append(f"--host={options.host}")
    words += _image_flags(options.image)
    paths = {
        "python": options.pythons,
        "inputs": [options.inputs],
        "rules": options.rule_folders,
        "plugin": options.plugins,
    }
    return words + [f"--{flag}={path}" for flag, given in paths.items() for path in given if path]


def _with_command(finding: Finding, words: list[str], options: Options) -> Finding:
    if finding.status == "refuted":
        return replace(finding, fix=None, unfixed=None)
    if not _may_be_fixed(finding):
        return finding
    flags = finding.unfixed.flags if finding.unfixed else []
    overridden = {flag.rpartition(":")[0] for flag in flags}
    shapes = [f"--shape={name}:{'x'.join(str(n or -1) for n in shape)}" for name, shape in options.shapes.items()]
    kept = [shape for shape in shapes if shape.rpartition(":")[0] not in overridden]
    return replace(finding, command=quoting.join([*words, *kept, "--fix", *flags]))


def _image_flags(image: ImageOptions) -> list[str]:
    defaults = asdict(ImageOptions())
    changed = {key: value for key, value in asdict(image).items() if value != defaults[key]}
    return [
        f"--image-{key}={','.join(map(str, value)) if isinstance(value, tuple) else value}"
        for key, value in changed.items()
    ]


def _may_be_fixed(finding: Finding) -> bool:
    is_unexplained = finding.node is not None and finding.category == "unpredicted"
    return finding.effect != "usage" and bool(
        finding.fix or (finding.unfixed and finding.unfixed.flags) or is_unexplained
    )
