import email
import email.policy
from datetime import timedelta

import apprise
import pytest
from aiosmtpd.controller import Controller
from chat_servers import ChatDouble, Raw
from harness import WEEK, Hook, free_port

from memcheckup.assets.project import Project
from memcheckup.resources.alerts.outbox import Outbox

RUN = ("run", "v1", "--steps", "retrieval")


def test_a_failure_alerts_once_and_its_recovery_is_announced(team, hook):
    team.settings(hook.setting, v1=None)
    team(*RUN)
    assert hook.messages == []

    team.settings(hook.setting, v1="ranks second")
    assert (team(*RUN).code, team(*RUN).code) == (1, 1)
    [alert] = hook.messages
    assert "v1, week of 20" in alert["title"]
    assert "ndcg_at_k = 0.631 (line: ≥ 0.8)" in alert["message"]
    assert str(team.store / "card.html") in alert["message"]

    team.settings(hook.setting, v1=None)
    team("run", "v1", "--steps", "write")
    assert len(hook.messages) == 1, "another step's pass says nothing of this line"
    team(*RUN), team(*RUN)
    assert [message["type"] for message in hook.messages] == ["failure", "success"]
    assert "Recovered: ndcg_at_k." in hook.messages[1]["message"]


def test_a_failing_week_is_named_and_its_text_is_not(team, hook):
    team.settings(hook.setting + "[online]\ncanary_share = 0.5")
    team("ingest", team.log("one.csv", repeating=60))
    team("ingest", team.log("two.csv", WEEK + timedelta(days=7), repeating=60))
    [alert] = hook.messages
    assert f"v2, week of {WEEK}" in alert["message"]
    assert "repeat_question_rate = 30.0%, control 5.0%" in alert["message"]
    assert "parcel" not in str(alert)


def test_a_crash_and_a_run_of_errors_alert_but_a_typo_does_not(team, hook, monkeypatch):
    team.settings(hook.setting, v1=None)
    team("run", "v9")
    monkeypatch.setenv("PLANTED_OUTAGE", "1")
    assert (team(*RUN).code, team(*RUN).code) == (4, 4)
    [alert] = hook.messages
    assert "could not finish" in alert["message"]

    monkeypatch.delenv("PLANTED_OUTAGE")
    monkeypatch.setenv("PLANTED_FAULT", "raises")
    assert team(*RUN).code == 3
    assert "32 of the step's 32 cases ended in an error" in hook.messages[1]["message"]


def test_a_failed_delivery_is_kept_and_changes_no_verdict(team, hook, monkeypatch):
    with Hook() as other:
        monkeypatch.setenv("HOOK", hook.url + "?+token=hush-hush")
        urls = f'[alerts]\nurls = ["${{HOOK}}", "{other.url}"]'
        team.settings(urls, v1="ranks second")
        hook.status = 500
        result = team(*RUN)
        assert (result.code, hook.messages, len(other.messages)) == (1, [], 1)
        assert "Alert URL 1 did not take the alert" in result.err
        assert "hush-hush" not in result.err + (team.store / "alerts.json").read_text()

        team.settings(urls, v1=None)
        assert team(*RUN).code == 0
        hook.status = 200
        team(*RUN)
        for server in (hook, other):
            assert [message["type"] for message in server.messages] == ["failure", "success"]


@pytest.mark.parametrize("url", ["dingtalk://abcdef0123456789", "wecombot://abcdef-0123"])
def test_a_refusal_with_status_200_is_no_delivery(team, monkeypatch, caplog, url):
    monkeypatch.setattr("logging.Logger.callHandlers", lambda _, it: caplog.handler.handle(it))
    refused, taken = Raw({"errcode": 310000, "errmsg": url}), Raw({"errcode": 0, "errmsg": "ok"})
    with ChatDouble(refused, taken) as bot:
        plugin = type(apprise.Apprise.instantiate(url))
        monkeypatch.setattr(plugin, "notify_url", f"{bot.url}/chat/completions")
        team.settings(f'[alerts]\nurls = ["{url}"]', v1=None)
        project = Project.open(team.folder / "checkup.toml")
        outbox = Outbox(project.store, project.settings.alerts.urls)
        with outbox.open() as state:
            state.pending.append(outbox.message("Failed", "ndcg_at_k", good=False))
        assert len(state.pending) == 1
        assert "errcode 310000" in caplog.text and "abcdef" not in caplog.text
        assert (outbox.retry(), len(bot.requests)) == (0, 2)


def test_an_alert_waits_for_a_mistyped_url_to_be_mended(team, hook):
    team.settings('[alerts]\nurls = ["jsno://127.0.0.1/"]', v1="ranks second")
    assert "not a URL that Apprise knows" in team(*RUN).err
    team.settings(hook.setting, v1="ranks second")
    team(*RUN)
    assert len(hook.messages) == 1


def test_email(team):
    class Inbox(list):
        async def handle_DATA(self, server, session, envelope):
            self.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
            return "250 OK"

    inbox = Inbox()
    server = Controller(inbox, hostname="127.0.0.1", port=free_port())
    server.start()
    try:
        url = f"mailto://127.0.0.1:{server.port}?from=ci@example.com&to=team@example.com"
        team.settings(f'[alerts]\nurls = ["{url}"]', v1="ranks second")
        team(*RUN)
    finally:
        server.stop()
    [mail] = inbox
    assert (mail["To"], "memcheckup failed: v1" in mail["Subject"]) == ("team@example.com", True)
    assert "ndcg_at_k" in mail.get_body().get_content()


def test_an_outage_on_import_or_of_the_old_version_is_a_crash(team, hook):
    team.write("eager.py", "raise ConnectionError('no database')\n")
    team.settings(f'[versions.old]\nsystem = "python:eager:build"\n{hook.setting}', v1=None)
    assert team(*RUN, "--against", "old").code == 4
    assert team("run", "old").code == 4
    assert [message["title"].split()[2] for message in hook.messages] == ["v1,", "old,"]
