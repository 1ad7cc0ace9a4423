"""`memcheckup ingest`, from log files to the card."""

import gzip
from datetime import timedelta

import polars as pl
from harness import WEEK

HALF = "[online]\ncanary_share = 0.5\n"
NEXT = WEEK + timedelta(days=7)


def repeats(result, week=WEEK):
    return result.only["weeks"][str(week)]["metrics"]["repeat_question_rate"]


def test_a_worse_canary_fails_and_no_log_text_or_id_reaches_the_card(team):
    team.settings(HALF)
    result = team.json("ingest", team.log("log.csv", repeating=60))
    found = repeats(result)
    assert (found["value"], found["control"], found["status"]) == (60 / 200, 10 / 200, "fail")
    assert (result.code, result.only["diagnosis"]["layer"]) == (1, "online")
    assert result.only["metrics"]["repeat_question_rate"] == found
    assert result.only["metrics"]["completion_rate"]["status"] == "not_measured"
    assert result.card["ingest"]["files"][0]["new"] == 400
    for text in (result.out, (team.store / "card.html").read_text()):
        assert "parcel" not in text
        assert f"control-{WEEK}" not in text


def test_every_format_and_any_overlap_give_the_same_card(team):
    team.settings(HALF)
    rows = pl.read_csv(team.log("log.csv", repeating=30), try_parse_dates=True)
    clean = team.json("ingest", "log.csv").only["weeks"]
    shuffled = rows.sample(fraction=1, shuffle=True, seed=1)
    (team.folder / "parts").mkdir()
    shuffled[:250].write_parquet("parts/a.parquet")
    shuffled[150:].with_columns(pl.col("timestamp").dt.epoch("ms")).write_ndjson("parts/b.jsonl")
    shuffled[:99].with_columns(pl.col("timestamp").dt.replace_time_zone(None)).write_excel(
        "parts/c.xlsx"
    )
    text = "Chat export\r\n\r\n" + shuffled[300:].write_csv(separator=";", line_terminator="\r\n")
    (team.folder / "parts/d.csv.gz").write_bytes(gzip.compress(text.encode("utf-16")))
    again = team.json("ingest", "parts")
    assert (again.only["weeks"], sum(f["new"] for f in again.card["ingest"]["files"])) == (clean, 0)
    team.settings(HALF, top='store = "second"')
    assert team.json("ingest", "parts/*").only["weeks"] == clean


def test_late_rows_update_their_week_and_the_next(team):
    team.settings(HALF)
    team.log("one.csv"), team.log("two.csv", NEXT)
    before = team.json("ingest", "one.csv", "two.csv")
    late = f"v2-{NEXT}-14,late,{WEEK + timedelta(days=6)}T20:00:00Z,user,How do I bake bread?,v2"
    team.write("late.csv", f"user_id,session_id,timestamp,role,text,version\n{late}\n")
    after = team.json("ingest", "late.csv")
    assert (repeats(before)["n"], repeats(after)["n"]) == (200, 201)
    assert (repeats(before, NEXT)["value"], repeats(after, NEXT)["value"]) == (10 / 200, 11 / 200)


def test_rows_that_cannot_be_read_are_counted_and_a_useless_file_is_refused(team):
    team.settings(HALF)
    log = team.log("log.csv")
    log.write_text(log.read_text() + "u,s,not a time,user,Hi,v2\n")
    assert (
        "401 rows = 400 new + 0 seen before + 0 not messages + 1 quarantined"
        in team("ingest", log).err
    )
    team.write("other.csv", "a,b\n1,2\n")
    team("ingest", "other.csv").assert_refused("other.csv")
    team("ingest", "gone.csv").assert_refused("gone.csv")


def test_lost_rows_hold_up_a_pass_until_they_are_mended(team):
    team.settings(HALF)
    rows = pl.read_csv(team.log("log.csv", repeating=0))
    assert repeats(team.json("ingest", "log.csv"))["status"] == "pass"
    extra = rows.tail(20).with_columns(text=pl.lit("Hm."), feedback=pl.lit("meh"))
    pl.concat([rows.head(1), extra], how="diagonal").write_csv("more.csv")
    result = team.json("ingest", "more.csv")
    assert (result.code, repeats(result)["status"]) == (3, "inconclusive")
    assert "9.1% of the canary's rows" in repeats(result)["reason"]
    assert "20 in the canary and 0 in control" in (team.store / "card.html").read_text()
    team.settings(HALF + "[logs.values]\nfeedback = { meh = -1 }\n")
    assert team("ingest", "more.csv").code == 0


def test_a_canary_that_stops_logging_its_look_ups_does_not_pass(team):
    team.settings(HALF)
    rows = pl.read_csv(team.log("log.csv", repeating=0))
    found = pl.when(pl.col("version") == "control").then(pl.lit('["Likes tea."]'))
    rows.with_columns(retrieved=found).write_csv("log.csv")
    result = team.json("ingest", "log.csv")
    assert (result.code, repeats(result)["status"]) == (3, "pass")
    assert result.only["metrics"]["online_hit_rate"]["blocking"]


def test_control_rows_alone_are_no_pass(team):
    team.settings(HALF)
    assert team("ingest", team.log("log.csv", version="control")).code == 3


def test_the_star_logs_split_by_the_hash_are_inconclusive(team, reference_data):
    team.settings(
        HALF + '[logs]\nmessages = "messages"\n'
        'columns = { session_id = "dialogue_id", timestamp = "ts" }\n'
        'defaults = { canary = "v2" }\n'
    )
    lines = (reference_data / "chat_logs/star_dialogues.jsonl").read_text().splitlines(True)
    result = team.json("ingest", team.write("star.jsonl", "".join(lines[::24])))
    assert (result.code, result.only["verdict"]) == (3, "inconclusive")
    assert result.card["ingest"]["files"][0]["quarantined"] == 0
    assert "30" in result.only["metrics"]["repeat_question_rate"]["reason"]
