"""Traces wait on disk, and give the same rows however little is held in memory."""

import tracemalloc

import pytest
from trace_samples import mixed_logs

from memcheckup.assets.online.formats.read import read_logs
from memcheckup.assets.online.traces import scratch
from memcheckup.assets.online.traces.convert import Traces
from memcheckup.readers import copies, records, spill
from memcheckup.settings import Settings
from memcheckup.settings.logs import LogSettings


@pytest.mark.parametrize("seed", [0, 1])
def test_spilling_changes_no_row(tmp_path, monkeypatch, seed):
    def read():
        messages = []
        files = read_logs(logs, Settings(), lambda _, part: messages.extend(part.rows()))
        return messages, [(file.skipped, file.rejects.rows(), file.notes) for file in files]

    logs = mixed_logs(tmp_path, seed, turns=40)
    held = read()
    assert len(held[0]) > 80
    monkeypatch.setattr(scratch, "MOST_HELD_COUNTS", 2)
    monkeypatch.setattr(spill, "MOST_HELD_BYTES", 0)
    monkeypatch.setattr(records, "BATCH_RECORDS", 40)
    monkeypatch.setattr(copies, "BLOCK", 20_000)
    assert read() == held


def test_the_spans_are_never_all_in_memory():
    count, size = 300, 20_000
    tracemalloc.start()
    with scratch.scratch_space() as space:
        traces = Traces(LogSettings(), space)
        for at in range(count):
            trace = {"id": f"t{at}", "timestamp": "2026-11-02T09:00:00Z", "input": f"Hi {at}"}
            traces.take(0, [(at, trace | {"output": f"{at} " + "x" * size})])
        rows = sum(1 for _ in traces.rows().of(0))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (rows, peak < count * size / 4) == (2 * count, True)
