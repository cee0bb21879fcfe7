"""Gives each finding that --fix may cure the command to run."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict

from compatlint import quoting
from compatlint.options import ImageOptions, Options
from compatlint.results import Finding, Result

_MAX_TARGETS = 4  # more than these are a survey of versions, not the places where one file ships


def suggest_commands(result: Result, options: Options, targets: Sequence[str] = ()) -> None:
    """`targets` are all those of the run, for which one command then writes one file."""
    words = ["compatlint", f"./{result.model}" if result.model.startswith("-") else result.model]
    for target in targets if 0 < len(targets) <= _MAX_TARGETS else [result.target]:
        words += ["--target", target]
    words += [f"--dim={name}={size}" for name, size in options.dims.items()]
    words += [f"--outputs={name}" for name in options.outputs]
    words += [f"--host={options.host}"] * bool(options.host)
    words += _image_flags(options.image)
    paths = {
        "python": options.pythons,
        "inputs": [options.inputs],
        "rules": options.rule_folders,
        "plugin": options.plugins,
    }
    words += [f"--{flag}={path}" for flag, given in paths.items() for path in given if path]
    shapes = [f"--shape={name}:{'x'.join(str(n or -1) for n in shape)}" for name, shape in options.shapes.items()]
    for finding in result.findings:
        if finding.status == "refuted":
            finding.fix = finding.unfixed = None
        elif _may_be_cured(finding):
            flags = finding.unfixed.flags if finding.unfixed else []
            pinned = {flag.rpartition(":")[0] for flag in flags}
            kept = [shape for shape in shapes if shape.rpartition(":")[0] not in pinned]
            finding.command = quoting.join([*words, *kept, "--fix", *flags])


def _image_flags(image: ImageOptions) -> list[str]:
    usual = asdict(ImageOptions())
    changed = {key: value for key, value in asdict(image).items() if value != usual[key]}
    return [
        f"--image-{key}={','.join(map(str, value)) if isinstance(value, tuple) else value}"
        for key, value in changed.items()
    ]


def _may_be_cured(finding: Finding) -> bool:
    is_unexplained = finding.node is not None and finding.category == "unpredicted"
    return finding.effect != "usage" and bool(
        finding.fix or (finding.unfixed and finding.unfixed.flags) or is_unexplained
    )
