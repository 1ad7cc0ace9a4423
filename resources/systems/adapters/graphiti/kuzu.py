"""A `Graphiti` on a private Kuzu database, in memory.

Graphiti has deprecated this driver, so its faults are mended here. Kuzu does not split Chinese into
words, so Chinese is found by cosine alone.
"""

import asyncio
import re
import warnings
from typing import Any

import kuzu
from graphiti_core import Graphiti
from graphiti_core.cross_encoder.openai_reranker_client import OpenAIRerankerClient
from graphiti_core.driver.kuzu_driver import KuzuDriver
from graphiti_core.embedder import EmbedderClient, OpenAIEmbedder, OpenAIEmbedderConfig
from graphiti_core.graph_queries import get_fulltext_indices
from graphiti_core.llm_client import LLMConfig
from graphiti_core.llm_client.openai_generic_client import OpenAIGenericClient
from openai import AsyncOpenAI

from memcheckup.resources.llm.reasoning import TUNING, adapt_request
from memcheckup.resources.models.local import Models
from memcheckup.resources.systems.adapters.graphiti.options import GraphitiLlm
from memcheckup.resources.systems.adapters.libraries import AdapterScope
from memcheckup.resources.systems.adapters.watch import checked_completion


class _Driver(KuzuDriver):
    # Graphiti reads it for every group, and its Kuzu driver never sets it.
    _database = ""

    def __init__(self) -> None:
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            super().__init__()
        # Every search needs these, and that driver does not make them.
        with kuzu.Connection(self.db) as connection:
            for statement in get_fulltext_indices(self.provider):
                connection.execute(statement)

    async def execute_query(self, cypher_query_: str, **parameters: Any) -> Any:
        if "QUERY_FTS_INDEX" in cypher_query_:
            # The best keyword matches are cut before they are filtered by group, so other users
            # would crowd this one's out. The query's own LIMIT, after the filter, stays.
            cypher_query_ = cypher_query_.replace(", TOP := $limit", "")
            # These are wildcards to Kuzu, so the last word of every question would be lost.
            parameters["query"] = re.sub(r"[?*]", " ", parameters["query"])
        return await super().execute_query(cypher_query_, **parameters)

    async def close(self) -> None:
        self.client.close()
        self.db.close()


class _LocalEmbedder(EmbedderClient):
    async def create(self, input_data: Any) -> list[float]:
        texts = [input_data] if isinstance(input_data, str) else list(input_data)
        return (await self.create_batch(texts))[0]

    async def create_batch(self, input_data_list: list[str]) -> list[list[float]]:
        return list((await asyncio.to_thread(Models().embed, input_data_list)).tolist())


def _check_completions(completions: Any, llm: GraphitiLlm) -> None:
    """Graphiti's own temperature and length are left out, since many models refuse them."""
    real = completions.create
    chosen = llm.model_dump(include={"model", "temperature", "max_tokens"}, exclude_none=True)
    body = adapt_request(chosen | llm.options)

    async def create(**request: Any) -> Any:
        asked = {key: value for key, value in request.items() if key not in TUNING}
        reply = await real(**asked, extra_body=body)
        text = checked_completion(reply).text
        reply.choices[0].message.content = text
        return reply

    completions.create = create


def embedded(llm: GraphitiLlm, scope: AdapterScope, timeout: float) -> Any:
    """Build a `Graphiti` on a new in-memory database, which closes with `scope`."""
    client = AsyncOpenAI(
        base_url=llm.base_url, api_key=llm.key, default_headers=llm.headers, timeout=timeout
    )
    scope.callback(lambda: scope.wait(client.close()))
    _check_completions(client.chat.completions, llm)
    config = LLMConfig(model=llm.model, small_model=llm.model)
    if llm.embedding_model:
        embedder = OpenAIEmbedder(OpenAIEmbedderConfig(embedding_model=llm.embedding_model), client)
    else:
        embedder = _LocalEmbedder()
        scope.wait(embedder.create("Load the model outside any call's time limit."))
    driver = _Driver()
    scope.callback(lambda: scope.wait(driver.close()))
    mode = "json_schema" if llm.json_schema else "json_object"
    return Graphiti(
        graph_driver=driver,
        llm_client=OpenAIGenericClient(config, client=client, structured_output_mode=mode),
        embedder=embedder,
        # The search does not use it, but the default one needs OpenAI's key.
        cross_encoder=OpenAIRerankerClient(config, client),
    )
