"""What a version's settings say about its adapter, for the doctor. No library is imported."""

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


def queues_writes(entry: VersionSettings) -> bool:
    """Whether the adapter's `add` begins by waiting until the write before it is indexed."""
    return entry.system == "mem0" and "api_key" in entry.options


def waits_blindly(entry: VersionSettings) -> bool:
    """Whether its wait for indexing is a time from the settings, and so no measurement."""
    return entry.system in ("http", "mcp") and bool(entry.options.get("settle"))


def embeds_by_default(entry: VersionSettings) -> bool:
    """Whether turns are embedded by memcheckup's own model, and not by one that the team chose."""
    options = entry.options
    if entry.system == "mem0":
        return "api_key" not in options and "embedder" not in options.get("config", {})
    if entry.system == "graphiti":
        return "client" not in options and "embedding_model" not in options.get("llm", {})
    if entry.system == "langgraph":
        return "store" not in options
    return entry.system.startswith("builtin:")
