"""Completes a team's mem0 config, so that by default it needs no key and shares no folder."""

from copy import deepcopy
from pathlib import Path
from typing import Any

from mem0 import Memory
from mem0.configs.base import MemoryConfig
from mem0.embeddings.base import EmbeddingBase
from mem0.utils.factory import EmbedderFactory
from pydantic import ValidationError

from memcheckup.errors import suggest
from memcheckup.resources.hosting.faults import SetupError, Transient, as_fault, describe
from memcheckup.resources.models.local import Models
from memcheckup.resources.systems.adapters.libraries import notice
from memcheckup.validation import first_fault

# mem0 builds an LLM and an embedder whether or not they will be called.
_UNUSED = {
    "provider": "openai",
    "config": {"api_key": "none", "openai_base_url": "http://unused.invalid"},
}
_PARTS = ("vector_store", "embedder", "llm", "reranker")
_IN_FOLDERS = ("qdrant", "chroma", "faiss")


class _DefaultEmbedder(EmbeddingBase):
    """The same vectors as mem0's `huggingface` provider gives for the default model, from the
    pinned copy that is already loaded.
    """

    def embed(self, text: str, memory_action: str | None = None) -> list[float]:
        return self.embed_batch([text])[0]

    def embed_batch(self, texts: list[str], memory_action: str = "add") -> list[list[float]]:
        return list(Models().embed(texts).tolist())


def open_memory(given: dict[str, Any], folder: Path, scratch: Path) -> tuple[Any, bool]:
    """Build mem0's `Memory`. Also return whether its vector store is in this process."""
    _check_keys(given)
    config = deepcopy(given)
    # It holds each user's last messages, which `delete_all` leaves behind.
    config["history_db_path"] = ":memory:"
    store = config.setdefault("vector_store", {})
    provider, place = store.setdefault("provider", "qdrant"), store.setdefault("config", {})
    local = provider in _IN_FOLDERS and not {"host", "url", "api_key"} & set(place)
    if local and "path" in place and place["path"] != ":memory:":
        place["path"] = str(folder / Path(place["path"]).expanduser())
    elif local:
        place["path"] = ":memory:" if provider == "qdrant" else str(scratch)
    try:
        checked = MemoryConfig(**{"llm": _UNUSED} | config)
    except ValidationError as error:
        raise SetupError(f"config: {first_fault(error, MemoryConfig)[1]}") from None
    except ImportError as error:
        raise SetupError(f"config: {error}") from None
    try:
        embedder = _embedder(checked, given)
        # mem0 assumes OpenAI's 1,536, whatever the embedder.
        if hasattr(checked.vector_store.config, "embedding_model_dims"):
            size = len(embedder.embed("size", "add"))
            if place.get("embedding_model_dims", size) != size:
                raise SetupError(
                    f"config: the embedder gives {size} dimensions, and embedding_model_dims is "
                    f"{place['embedding_model_dims']}. Name the store's embedder, or correct it."
                )
            checked.vector_store.config.embedding_model_dims = size
        checked.embedder = type(checked.embedder)(**_UNUSED)
        memory = Memory(checked)
    except Exception as error:
        refused = isinstance(error, ImportError | TypeError | ValueError)
        if not (refused or "api_key" in str(error)) or isinstance(as_fault(error), Transient):
            raise
        raise SetupError(f"mem0 refused `config` ({describe(error)}). Correct it.") from None
    memory.embedding_model = embedder
    return memory, local


def _check_keys(config: dict[str, Any]) -> None:
    """Refuse unknown keys. mem0 would ignore them, and use its defaults."""
    tables = [("config", config, list(MemoryConfig.model_fields))]
    for part in _PARTS:
        table = config.get(part, {})
        if not (isinstance(table, dict) and isinstance(table.get("config", {}), dict)):
            raise SetupError(f'config.{part}: write it as {{ provider = "…", config = {{ … }} }}.')
        tables.append((f"config.{part}", table, ["provider", "config"]))
    for name, table, known in tables:
        if key := next((key for key in table if key not in known), None):
            raise SetupError(f"{name}: unknown key '{key}'. {suggest(key, known)}")


def _embedder(checked: Any, given: dict[str, Any]) -> Any:
    if "embedder" in given:
        named = checked.embedder
        return EmbedderFactory.create(named.provider, named.config, checked.vector_store.config)
    if given:
        notice("mem0: `config` names no embedder, so the local model is used, and not OpenAI's.")
    return _DefaultEmbedder()
