import stat
from datetime import UTC, datetime

import pytest

from memcheckup.assets.online.events import own_ids
from memcheckup.assets.online.events.store import LogStore
from memcheckup.errors import InputError
from memcheckup.settings import Settings

LOG = """user_id,session_id,timestamp,role,text,version
ana,T-1,2026-03-02T10:00:01Z,user,Hello,v2
bo,T-1,2026-03-03T10:00:01Z,user,Hi,control
"""
KEEPING = Settings.model_validate({"logs": {"keep_ids": True}})


@pytest.fixture
def log(tmp_path):
    (tmp_path / "log.csv").write_text(LOG)
    return tmp_path / "log.csv"


def ingested(log, settings):
    store = LogStore(log.parent / "store", settings)
    report = store.ingest([log])
    events = store.events(datetime(2026, 1, 1, tzinfo=UTC), datetime(2027, 1, 1, tzinfo=UTC))
    return store.folder, events["session_id"].to_list(), report


def test_by_default_only_the_source_logs_give_the_ids_back(log):
    folder, sessions, _ = ingested(log, Settings())
    assert own_ids.look_up(folder, sessions, KEEPING) == {}
    assert own_ids.look_up(folder, sessions[1:], Settings(), [log]) == {sessions[1]: ("bo", "T-1")}
    log.write_text("no,log\n1,2\n")
    with pytest.raises(InputError, match=r"log\.csv"):
        own_ids.look_up(folder, sessions, Settings(), [log])


def test_the_setting_keeps_the_ids_in_private_until_it_is_turned_off(log):
    ingested(log, Settings())
    ingested(log, KEEPING)
    folder, sessions, report = ingested(log, KEEPING)
    assert (report.files[0].new, report.notes) == (0, ())
    found = own_ids.look_up(folder, sessions, KEEPING)
    assert [found[session] for session in sessions] == [("ana", "T-1"), ("bo", "T-1")]
    [kept] = (folder / "ids").iterdir()
    assert not kept.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)
    ingested(log, Settings())
    assert not kept.exists()
