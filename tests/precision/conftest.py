import numpy as np
import pytest

from compatlint.options import Options
from compatlint.pipeline.batch import Job, _run_job, guard_for


@pytest.fixture
def half(model, pool, tmp_path):
    """The result for a graph, with the reference's worker shared between tests."""

    def check(graph, target="tensorrt@8.4+fp16", feeds=None, fix=None, **settings):
        if feeds:
            np.savez(tmp_path / "inputs.npz", **feeds)
            settings["inputs"] = tmp_path / "inputs.npz"
        options = Options(targets=(target,), offline=True, **settings)
        job = Job(str(model(graph)), options, fix)
        return _run_job(job, pool, guard_for([job]))[0]

    return check
