"""The schedule and the sensors, without Dagster's daemon."""

from datetime import UTC, datetime

import dagster as dg


class Daemon:
    """Ticks the real schedule and sensors, and runs what they request, in this process."""

    def __init__(self, loaded, instance):
        self.loaded, self.instance, self.cursors, self.launched = loaded, instance, {}, []

    def tick(self, name):
        options = {"repository_def": self.loaded.get_repository_def()}
        if name == "weekly":
            with dg.build_schedule_context(self.instance, datetime.now(UTC), **options) as context:
                return self.loaded.resolve_schedule_def(name).evaluate_tick(context).run_requests
        options |= {"cursor": self.cursors.get(name), "instance_ref": self.instance.get_ref()}
        with dg.build_sensor_context(**options) as context:
            done = self.loaded.resolve_sensor_def(name).evaluate_tick(context)
        self.cursors[name] = done.cursor
        return done.run_requests

    def follow(self, requests=(), job=None):
        """Run these requests, and all that follows from them. Returns the runs that failed."""
        failed = []
        while requests := requests or self.tick("next_steps"):
            for request in requests:
                name = request.job_name or job
                done = self.loaded.resolve_job_def(name).execute_in_process(
                    request.run_config,
                    self.instance,
                    request.partition_key,
                    raise_on_error=False,
                    asset_selection=request.asset_selection,
                    tags=request.tags,
                )
                self.launched.append((name, request.partition_key))
                failed += [] if done.success else [done.run_id]
            requests = ()
        return failed
