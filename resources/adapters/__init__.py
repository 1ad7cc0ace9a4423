"""Other people's memory systems behind the contract. `systems.spec.ADAPTERS` lists them."""

from memcheckup.settings.model import VersionSettings


def separates_users(entry: VersionSettings) -> bool:
    """Whether the adapter, and not the service behind it, keeps users apart."""
    search = entry.options.get("search")
    tables = (
        entry.options.get("fields"),
        search.get("fields") if isinstance(search, dict) else None,
    )
    filters = any(isinstance(table, dict) and "user" in table for table in tables)
    return entry.system in ("http", "mcp") and (filters or "preset" in entry.options)
