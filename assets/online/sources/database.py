"""Runs the query of `[logs.sql]` for one week, and streams its rows into a JSON Lines file."""

import json
import re
from collections import Counter
from datetime import date, datetime
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any
from zoneinfo import ZoneInfo

from memcheckup import weeks
from memcheckup.assets.online.sources.faults import expanded, guarded, reason
from memcheckup.errors import CheckupError, InputError
from memcheckup.files import digest
from memcheckup.readers.copies import Fetched
from memcheckup.readers.records import as_text
from memcheckup.settings import Settings
from memcheckup.settings.load import fault
from memcheckup.settings.sql import SqlSettings

if TYPE_CHECKING:
    from sqlalchemy import URL, Engine

_ROWS_AT_ONCE = 1000
_URL, _QUERY = ("logs", "sql", "url"), ("logs", "sql", "query")
_READ_ONLY = {
    "postgresql": "SET TRANSACTION READ ONLY",
    "oracle": "SET TRANSACTION READ ONLY",
    "mysql": "SET SESSION TRANSACTION READ ONLY",
    "mariadb": "SET SESSION TRANSACTION READ ONLY",
    "sqlite": "PRAGMA query_only = ON",
}
# So that a column with no zone is compared as a file's times are read: in `online.timezone`.
_SET_ZONE = {"postgresql": "SELECT set_config('TimeZone', :zone, true)"}
# Otherwise libpq waits for hours on a server that has gone silent.
_PATIENCE = {"connect_timeout": "30", "keepalives_idle": "60"}
_PACKAGES = {
    "psycopg2": "psycopg2-binary",
    "psycopg": '"psycopg[binary]"',
    "MySQLdb": "mysqlclient",
    "mysql": "mysql-connector-python",
    "snowflake": "snowflake-sqlalchemy",
    "bigquery": "sqlalchemy-bigquery",
    "databricks": "databricks-sqlalchemy",
    "clickhouse": "clickhouse-sqlalchemy",
    "duckdb": "duckdb-engine",
    "trino": '"trino[sqlalchemy]"',
}


def query_week(settings: Settings, week: date, folder: Path) -> tuple[Fetched, int]:
    """The week's rows as a file in `folder`, and how many they are."""
    from sqlalchemy.exc import ProgrammingError

    sql, name, path = settings.logs.sql, f"logs.sql, week of {week}", folder / "rows.jsonl"
    assert sql is not None

    def write() -> int:
        # The escapes for half an emoji are JSON's own.
        with path.open("w", encoding="utf-8", errors="backslashreplace") as file:
            return _stream(settings, sql, week, file)

    def explain(error: Exception) -> CheckupError:
        why = reason(getattr(error, "orig", None) or error, sql.url)
        if isinstance(error, ProgrammingError):
            return fault(settings, _QUERY, f"the database refuses this query ({why}). Correct it.")
        return CheckupError(
            f"{name}: cannot be read ({why}). None of this reading was stored. Check [logs.sql] "
            "and the connection, and try again."
        )

    rows = guarded(write, explain)
    # A database gives its rows in any order, so the bytes cannot say which week this is.
    return Fetched.of(path, name, content=digest(name)), rows


def _stream(settings: Settings, sql: SqlSettings, week: date, file: IO[str]) -> int:
    from sqlalchemy import DateTime, bindparam, text

    zone, count = settings.online.timezone, 0
    # A driver that drops the zone is left with the local time.
    times: list[datetime] = [at.astimezone(ZoneInfo(zone)) for at in weeks.bounds(week, zone)]
    bound = map(partial(bindparam, type_=DateTime(timezone=True)), ("start", "end"), times)
    query = text(sql.statement).bindparams(*bound).execution_options(yield_per=_ROWS_AT_ONCE)
    encode = json.JSONEncoder(ensure_ascii=False, default=_as_text).encode
    # Nothing is committed: leaving the block rolls back.
    with _engine(settings, sql).connect() as connection:
        for statements in (_READ_ONLY, _SET_ZONE):
            if statement := statements.get(connection.dialect.name):
                connection.execute(text(statement), {"zone": zone})
        result = connection.execute(query)
        columns = [*result.keys()]
        for column, _ in (Counter(columns) - Counter(set(columns))).most_common(1):
            raise fault(settings, _QUERY, f"two columns are called '{column}'. Rename one with AS.")
        for rows in result.partitions(_ROWS_AT_ONCE):
            file.writelines(f"{encode(dict(zip(columns, row, strict=True)))}\n" for row in rows)
            count += len(rows)
    return count


def _as_text(value: Any) -> str | None:
    return as_text(bytes(value) if isinstance(value, memoryview) else value)


def _engine(settings: Settings, sql: SqlSettings) -> "Engine":
    from sqlalchemy import NullPool, create_engine
    from sqlalchemy.exc import NoSuchModuleError

    url = _url(settings, sql)
    try:
        return create_engine(url, poolclass=NullPool)
    except ImportError as error:
        module = (error.name or url.drivername).partition(".")[0]
        package = _PACKAGES.get(module, module)
    except NoSuchModuleError:
        package = _PACKAGES.get(url.get_backend_name(), "")
    cure = f"Run: pip install {package}" if package else "Install its dialect for SQLAlchemy."
    raise fault(settings, _URL, f"the driver for {url.drivername} is not installed. {cure}")


def _url(settings: Settings, sql: SqlSettings) -> "URL":
    from sqlalchemy import make_url
    from sqlalchemy.exc import ArgumentError

    given = expanded(settings, _URL, sql.url).strip()
    try:
        url = make_url(given)
    except (ArgumentError, ValueError):
        url = None
    # The rest of a password with an @ in it would be taken for the host, and be shown.
    if url is None or re.search(r"://[^:/]*:[^@]*@.*@", given):
        cure = (
            "Write one such as postgresql://user:password@host/database, with any other @ as %40."
        )
        raise fault(settings, _URL, f"this URL cannot be read. {cure}")
    if url.drivername in ("postgres", "postgresql", "postgresql+psycopg2"):
        return url.set(drivername="postgresql+psycopg2", query={**_PATIENCE, **url.query})
    if url.get_backend_name() == "sqlite" and "uri" not in url.query:
        # Connecting would make an empty database.
        if not (path := settings.path(url.database or "")).is_file():
            raise InputError.at(path, None, "there is no such database. Check logs.sql.url.")
        return url.set(database=str(path))
    return url
