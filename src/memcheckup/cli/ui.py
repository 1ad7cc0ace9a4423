"""`memcheckup ui`."""

import os
import socket
import sys
from typing import Annotated

import typer

from memcheckup.cli.options import DEFAULT_CONFIG, Config
from memcheckup.errors import InputError

# Dagster's UI has no login, and can run code.
_LOOPBACK = "127.0.0.1"


def ui(
    port: Annotated[int, typer.Option(min=1, max=65535)] = 3000, config: Config = DEFAULT_CONFIG
) -> None:
    """Start Dagster's UI and daemon on loopback. The daemon runs the schedule and the sensors."""
    from memcheckup.assets.names import Names
    from memcheckup.assets.project import Project
    from memcheckup.files import write_text
    from memcheckup.pipelines import definitions
    from memcheckup.pipelines.instance import home, open_instance
    from memcheckup.resources.store.trouble import explained

    project = Project.open(config)
    definitions.build_definitions(config)
    try:
        socket.create_server((_LOOPBACK, port)).close()
    except OSError as error:
        raise InputError(f"Port {port} cannot be used ({error.strerror}). Pass --port.") from None
    with explained(project.store.local), open_instance(project) as instance:
        Names().register(instance, project.versions(), project.logs.weeks())
    folder = home(project)
    workspace = folder / "workspace.yaml"
    location = f"{{module_name: {definitions.__name__}, location_name: memcheckup}}"
    write_text(workspace, f"load_from:\n  - python_module: {location}\n")
    os.environ["DAGSTER_HOME"] = str(folder)
    os.environ[definitions.CONFIG_VARIABLE] = str(project.settings.file)
    os.environ["PYTHONSAFEPATH"] = "1"
    os.chdir(project.settings.file.parent)
    print(f"Dagster is starting at http://{_LOOPBACK}:{port}. Ctrl-C stops it.", flush=True)
    command = ["dagster", "dev", "-w", str(workspace), "--host", _LOOPBACK, "--port", str(port)]
    os.execv(sys.executable, [sys.executable, "-m", *command])
