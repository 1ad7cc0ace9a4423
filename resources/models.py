"""The local models as four batch functions. Weights load only when the cache misses."""

import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

from memcheckup.errors import InputError
from memcheckup.resources import weights
from memcheckup.resources.cache import Cache
from memcheckup.settings.model import ModelSettings

Floats = NDArray[np.float32]
Pair = tuple[str, str]
Role = Literal["embedding", "nli", "reranker", "reader"]
Item = TypeVar("Item", str, Pair)

NLI_LABELS = ("entailment", "neutral", "contradiction")
ENTAILMENT, NEUTRAL, CONTRADICTION = range(3)
_BATCH = 16
_MAX_TOKENS = 512
# The loaded models are shared, and a tokenizer cannot serve two threads at once.
_ONE_AT_A_TIME = threading.RLock()


class Models:
    """With no cache every call does the work, as a system under test must."""

    def __init__(
        self, names: ModelSettings | None = None, cache: Cache | None = None, base: Path = Path()
    ) -> None:
        self._names = names or ModelSettings()
        self._cache = cache
        self._base = base

    def weights(self, role: Role) -> weights.Weights:
        return weights.locate(getattr(self._names, role), self._base)

    def embed(self, texts: Sequence[str]) -> Floats:
        """One unit vector per text, so that a dot product is a cosine."""

        def compute(batch: Sequence[str]) -> list[bytes]:
            model = weights.encoder(self.weights("embedding"))
            vectors = model.encode(list(batch), normalize_embeddings=True, show_progress_bar=False)
            return [vector.astype(np.float32).tobytes() for vector in vectors]

        return _matrix(self._run("embedding", "embed", texts, compute), 0)

    def entail(self, pairs: Sequence[Pair]) -> Floats:
        """For each (premise, hypothesis), the probabilities of `NLI_LABELS`."""

        def compute(batch: Sequence[Pair]) -> list[bytes]:
            tokenizer, model = weights.classifier(self.weights("nli"))
            columns = {label.lower(): index for index, label in model.config.id2label.items()}
            if set(columns) != set(NLI_LABELS):
                raise InputError(
                    f"models.nli: '{self._names.nli}' is not an NLI model. Name one whose labels "
                    f"are {', '.join(NLI_LABELS)}."
                )
            order = [columns[label] for label in NLI_LABELS]
            rows = _logits(tokenizer, model, batch)
            return [row.softmax(-1)[order].numpy().tobytes() for row in rows]

        return _matrix(self._run("nli", "entail", pairs, compute), 3)

    def rerank(self, pairs: Sequence[Pair]) -> Floats:
        """For each (query, passage), the logit that the passage answers the query."""

        def compute(batch: Sequence[Pair]) -> list[bytes]:
            tokenizer, model = weights.classifier(self.weights("reranker"))
            return [row[-1:].numpy().tobytes() for row in _logits(tokenizer, model, batch)]

        return _matrix(self._run("reranker", "rerank", pairs, compute), 1)[:, 0]

    def generate(self, prompts: Sequence[str], max_new_tokens: int = 24) -> list[str]:
        """The reader's greedy reply to each prompt."""

        def compute(batch: Sequence[str]) -> list[bytes]:
            tokenizer, model = weights.generator(self.weights("reader"))
            replies: list[str] = []
            for start in range(0, len(batch), _BATCH // 2):
                inputs = _encode(tokenizer, batch[start : start + _BATCH // 2])
                ids = model.generate(**inputs, max_new_tokens=max_new_tokens, do_sample=False)
                replies += tokenizer.batch_decode(ids, skip_special_tokens=True)
            return [reply.encode() for reply in replies]

        replies = self._run("reader", f"generate {max_new_tokens}", prompts, compute)
        return [reply.decode() for reply in replies]

    def _run(
        self,
        role: Role,
        job: str,
        items: Sequence[Item],
        compute: Callable[[Sequence[Item]], list[bytes]],
    ) -> list[bytes]:
        if not items:
            return []
        # Like lengths share a batch, so that little time goes on padding.
        distinct = sorted(dict.fromkeys(items), key=lambda item: len("".join(item).encode()))
        with _ONE_AT_A_TIME:
            if self._cache is None:
                values = compute(distinct)
            else:
                values = self._cache.fill(f"{job} {self.weights(role)}", distinct, compute)
        by_item = dict(zip(distinct, values, strict=True))
        return [by_item[item] for item in items]


def _encode(tokenizer: Any, *texts: Sequence[str]) -> Any:
    return tokenizer(
        *map(list, texts),
        padding=True,
        truncation=True,
        max_length=_MAX_TOKENS,
        return_tensors="pt",
    )


def _logits(tokenizer: Any, model: Any, pairs: Sequence[Pair]) -> Iterator[Any]:
    import torch

    for start in range(0, len(pairs), _BATCH):
        firsts, seconds = zip(*pairs[start : start + _BATCH], strict=True)
        with torch.inference_mode():
            logits = model(**_encode(tokenizer, firsts, seconds)).logits
        yield from logits


def _matrix(rows: Sequence[bytes], width_if_empty: int) -> Floats:
    if not rows:
        return np.zeros((0, width_if_empty), dtype=np.float32)
    return np.frombuffer(b"".join(rows), dtype=np.float32).reshape(len(rows), -1).copy()
