import io

from rich.console import Console

from memcheckup import progress


def test_a_log_gets_a_few_lines_and_is_never_silent_for_ten_minutes(monkeypatch):
    log, now = io.StringIO(), [0]
    monkeypatch.setattr(progress.time, "monotonic", lambda: now[0])
    with progress.shown(Console(file=log)):
        for minute in progress.track(range(30), "searching"):
            now[0] = 60 * (minute + 1)
    minutes = [int(line.split()[1]) for line in log.getvalue().splitlines()]
    assert minutes == [0, 1, 3, 7, 15, 23]
