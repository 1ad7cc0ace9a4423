"""Refusing a `[deploy]` table that cannot work, before any work is begun."""

from importlib.metadata import requires
from importlib.util import find_spec

from memcheckup.settings.load import fault
from memcheckup.settings.model import Settings
from memcheckup.validation import Location


def install_command(extra: str) -> str:
    """It names the extra's packages, since anyone could publish one under this one's name."""
    listed = (line.partition(";") for line in requires("memcheckup") or ())
    wanted = (name.strip() for name, _, marker in listed if f'extra == "{extra}"' in marker)
    return "pip install " + " ".join(f'"{name}"' for name in wanted)


def require(settings: Settings, where: Location, module: str, extra: str) -> None:
    if find_spec(module) is None:
        cure = f"Run: {install_command(extra)}"
        raise fault(settings, where, f"this needs {module}, which is not installed. {cure}")


def check_cluster(settings: Settings) -> None:
    if address := settings.deploy.dask:
        scheme, _, place = address.rpartition("://")
        if scheme not in ("", "tcp", "tls") or not place.rpartition(":")[2].isdecimal():
            message = "this is not a scheduler's address. Write one such as tcp://10.0.0.5:8786."
            raise fault(settings, ("deploy", "dask"), message)
        require(settings, ("deploy", "dask"), "distributed", "dask")
