"""Puts a snapshot to the judges, user by user, and makes rows of what they say."""

import logging
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any
from zoneinfo import ZoneInfo

import polars as pl

from memcheckup.assets.audit.examine import Examined, Suspicion, examine
from memcheckup.assets.audit.labels import Overrides
from memcheckup.assets.audit.snapshot import Snapshot
from memcheckup.assets.online.events.identity import user_pseudonyms
from memcheckup.assets.project import Project
from memcheckup.contract import Memory, Session
from memcheckup.files import digest
from memcheckup.progress import track
from memcheckup.resources.judges.fault import JudgeFault
from memcheckup.resources.judges.secrets import mask_secrets
from memcheckup.schema import rows
from memcheckup.schema.audit import FINDING_KINDS, FindingKind
from memcheckup.schema.audit_rows import FINDINGS, USERS, AuditOutcome, AuditRow
from memcheckup.text.normalize import is_chinese

_log = logging.getLogger(__name__)
Row = dict[str, Any]


class Judging:
    """One snapshot's rows. `findings` has real ids and text, and the two tables have neither."""

    def __init__(self, project: Project, taken: Snapshot, key: bytes) -> None:
        self._project, self._taken = project, taken
        self._overrides = Overrides(project.judges.stored)
        self._zone = ZoneInfo(project.settings.online.timezone)
        users = pl.Series([*taken.users["user_id"], *taken.failed], dtype=pl.String)
        self._pseudonyms = dict(zip(users, user_pseudonyms(users, key), strict=True))
        self._failed, self._secrets = set(taken.failed), Counter[str]()
        self._judged: set[tuple[str, str]] = set()
        self._rows: list[AuditRow] = []
        self._findings: list[Row] = []

    def judge(self, sessions: Mapping[str, Sequence[Session]], description: str) -> None:
        by_user = self._taken.sample.partition_by("user_id")
        for own in track(by_user, description):
            self._user(own.to_dicts(), sessions.get(own["user_id"][0], ()))
        for row in self._taken.secrets.iter_rows(named=True):
            if (row["user_id"], row["id"]) not in self._judged:
                masked = Memory(row["id"], mask_secrets(row["text"]), created_at=row["created_at"])
                self._note(row, Examined(masked, suspicions={"secret": Suspicion(math.inf)}), ())

    def tables(self) -> dict[str, pl.DataFrame]:
        sizes = dict(self._taken.users.iter_rows())
        sampled = {*self._taken.sample["user_id"], *self._failed}
        users = [
            (name, sizes.get(user, 0), self._secrets[user], user in sampled, user in self._failed)
            for user, name in self._pseudonyms.items()
        ]
        return {
            "memories": rows.frame(AuditRow, self._rows, str),
            "users": pl.DataFrame(users, USERS, orient="row").sort("user"),
        }

    def findings(self) -> pl.DataFrame:
        return pl.DataFrame(self._findings, FINDINGS)

    def _user(self, stored: Sequence[Row], sessions: Sequence[Session]) -> None:
        user, project = stored[0]["user_id"], self._project
        try:
            # On the local clock, a date that has no time of day is seen to be midnight.
            times = [
                row["created_at"] and row["created_at"].astimezone(self._zone) for row in stored
            ]
            memories = [
                Memory(row["id"], row["text"], created_at=time)
                for row, time in zip(stored, times, strict=True)
            ]
            examined = examine(memories, sessions, project.models, project.judges.llm_judge)
        except JudgeFault as fault:
            _log.warning("The judge gave no verdict on a user: %s", mask_secrets(str(fault)))
            self._failed.add(user)
            return
        for row, each in zip(stored, examined, strict=True):
            self._judged.add((user, row["id"]))
            case = self._note(row, each, sessions)
            self._rows.append(
                AuditRow(
                    user=self._pseudonyms[user],
                    case=case,
                    cluster=self._pseudonyms[user],
                    language="zh" if is_chinese(row["text"]) else "en",
                    asked="",
                    kind=each.kind,
                    characters=len(row["text"]),
                    created_at=row["created_at"],
                    user_logged=bool(sessions),
                    logged=each.logged,
                    otherwise=[AuditOutcome(kind=k) for k in _possible(each) if k != each.kind],
                )
            )

    def _note(self, row: Row, each: Examined, sessions: Sequence[Session]) -> str:
        """Apply people's labels to a memory, and note its findings. Returns its pseudonym."""
        pseudonym = self._pseudonyms[row["user_id"]]
        case, text = digest(pseudonym, row["id"]), each.memory.text
        id_ = mask_secrets(row["id"])
        for kind, held in [*each.suspicions.items()]:
            margin = self._overrides.margin(kind, id_, case, text, held.evidence)
            if margin is not None:
                each.suspicions[kind] = replace(held, margin=margin)
        each.logged |= each.kind == "outdated"
        self._secrets[row["user_id"]] += each.kind == "secret"
        for kind in filter(None, _possible(each)):
            held = each.suspicions[kind]
            if kind == each.kind or held.unsure:
                self._findings.append(
                    {
                        "id": id_,
                        "user": mask_secrets(row["user_id"]),
                        "kind": kind,
                        "text": text,
                        "unsure": held.unsure,
                        "cause": held.cause,
                        "created_at": row["created_at"],
                        "line": row["line"],
                        "pseudonym": pseudonym,
                        "case": case,
                        "margin": held.margin,
                        "found": kind == each.kind,
                        **_evidence(held, sessions),
                    }
                )
        return case


def _possible(each: Examined) -> Iterator[FindingKind | None]:
    """Each finding that it could have, if the unsure verdicts fell either way. None is no fault."""
    for kind in FINDING_KINDS:
        if (held := each.suspicions.get(kind)) and (held.unsure or held.margin > 0):
            yield kind
            if not held.unsure:
                return
    yield None


def _evidence(held: Suspicion, sessions: Sequence[Session]) -> Row:
    if held.other:
        of, id_, time = "memory", mask_secrets(held.other.id), held.other.created_at
    elif held.passage:
        of, id_, time = "turn", held.passage.own.turn, sessions[held.passage.session].time
    else:
        return {}
    return {
        "evidence_of": of,
        "evidence_id": id_,
        "evidence_text": held.evidence,
        "evidence_time": time,
    }
