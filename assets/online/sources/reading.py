"""One run's intake: it fetches files and weeks, ingests them, and notes what it has read."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from datetime import UTC, date, datetime
from pathlib import Path

from memcheckup.assets.online import watched
from memcheckup.assets.online.events.intake import Check, IngestReport
from memcheckup.assets.online.sources import due_weeks, ledger
from memcheckup.assets.online.sources.database import query_week
from memcheckup.assets.online.sources.fetch import downloaded, local_logs, scratch_folder
from memcheckup.assets.online.sources.urls import is_url
from memcheckup.assets.project import Project
from memcheckup.errors import CheckupError
from memcheckup.progress import track
from memcheckup.readers.copies import Fetched


class Reading:
    """What can be read goes in. The first fault is kept in `error`, for the caller to raise."""

    def __init__(self, project: Project, check: Check) -> None:
        self._project, self._check = project, check
        self._reports: list[IngestReport] = []
        self.error: CheckupError | None = None
        self.reached_all = True
        """False if a source did not answer, so that nothing can be said of missing rows."""

    @property
    def report(self) -> IngestReport:
        reports = self._reports
        return IngestReport(
            files=tuple(file for report in reports for file in report.files),
            weeks=tuple(sorted({week for report in reports for week in report.weeks})),
            quarantine=next(filter(None, (report.quarantine for report in reports)), None),
            notes=tuple(note for report in reports for note in report.notes),
        )

    def all_or_none(self, names: Sequence[str]) -> None:
        """Files that someone has named. Any fault is raised, and nothing is stored."""
        with local_logs(names, Path.cwd(), self._project.settings) as files:
            self._ingest(files)

    def files(self, names: Sequence[str]) -> None:
        """These files, or with none, all those under `logs.paths` that have not been read."""
        project, urls = self._project, {*filter(is_url, names)}
        files = [Path(name) for name in names if name not in urls]
        if not names:
            self._reach(lambda: files.extend(watched.unread_files(project)))
        with ExitStack() as stack:

            def fetch() -> None:
                # The names hold no credentials, so the files are found through the settings.
                listed = watched.watched_urls(project.settings)
                unread = watched.unread_urls(project, listed, urls or None)
                copies = stack.enter_context(downloaded(unread))
                others = sorted(urls - {file.name for file in listed})
                files.extend(stack.enter_context(local_logs(others, Path.cwd(), project.settings)))
                self._note([copy for copy in copies if watched.just_rotated(copy)])
                files.extend(copy for copy in copies if not watched.just_rotated(copy))

            if urls or not names:
                self._reach(fetch)
            self._ingest_the_sound(files)

    def weeks(self, weeks: Sequence[date]) -> None:
        """Weeks of the database. Each is stored whole or not at all, and a fault ends the rest."""

        def read() -> None:
            for week in track(weeks, "weeks to read from the database"):
                self._week(week)

        self._reach(read)

    def _week(self, week: date) -> None:
        settings, began = self._project.settings, datetime.now(UTC)
        with scratch_folder() as folder:
            file, rows = query_week(settings, week, folder)
            self._ingest([file] if rows else [])
        read = ledger.WeekRead(at=began, rows=rows, how=due_weeks.query_stamp(settings))
        ledger.record(self._project, {}, {week: read})

    def _reach(self, work: Callable[[], None]) -> None:
        try:
            work()
        except CheckupError as error:
            self.error, self.reached_all = self.error or error, False

    def _ingest_the_sound(self, files: Sequence[Path]) -> None:
        """Together if they can be, since a trace may span files."""
        try:
            self._ingest(files)
        except CheckupError as error:
            self.error = self.error or error
            for file in files if len(files) > 1 else ():
                with suppress(CheckupError):
                    self._ingest([file])

    def _ingest(self, files: Sequence[Path]) -> None:
        self._reports.append(self._project.logs.ingest(files, self._check))
        self._note(files)

    def _note(self, files: Sequence[Path]) -> None:
        settings = self._project.settings
        copies = (file for file in files if isinstance(file, Fetched) and file.mark)
        ledger.record(
            self._project, {str(it): ledger.stamp(settings, it.mark) for it in copies}, {}
        )
