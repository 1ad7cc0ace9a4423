"""The local models as batch functions. Weights load only when the cache misses."""

import copy
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

from memcheckup.errors import InputError
from memcheckup.resources.models import inference, tuning, weights
from memcheckup.resources.store.cache import Cache
from memcheckup.settings.model import ModelSettings

Floats = NDArray[np.float32]
Pair = tuple[str, str]
Role = Literal["embedding", "grader", "nli", "reranker", "reader"]
Item = TypeVar("Item", str, Pair)

NLI_LABELS = ("entailment", "neutral", "contradiction")
ENTAILMENT, NEUTRAL, CONTRADICTION = range(3)
_MAX_TOKENS = 512
_PROMPTS = 8
_DEFAULTS = ModelSettings()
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
        self._rough = False

    @property
    def rough(self) -> "Models":
        """The same models in 16-bit floats: quicker, and a little off. Use them only to screen.
        Ask the exact models again about whatever is near a threshold."""
        other = copy.copy(self)
        other._rough = True
        return other

    def weights(self, role: Role) -> weights.Weights:
        return weights.locate(getattr(self._names, role), self._base)

    def embed(self, texts: Sequence[str]) -> Floats:
        """One unit vector per text, so that a dot product is a cosine."""

        def compute(batch: Sequence[str]) -> list[bytes]:
            model = weights.encoder(self.weights("embedding"))

            def encode(texts: list[str]) -> Floats:
                options = {"normalize_embeddings": True, "show_progress_bar": False}
                return np.asarray(model.encode(texts, batch_size=len(texts), **options), np.float32)

            return [row.tobytes() for row in _by_length(model.tokenizer, batch, encode)]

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

    def ask(self, question: tuning.Question, pairs: Sequence[Pair]) -> Floats:
        """For each pair, the logits of the three answers that the question's adapter gives.

        The first answer is yes.
        """

        def compute(batch: Sequence[Pair]) -> list[bytes]:
            tokenizer, model = weights.classifier(self.weights("grader"))
            adapter = tuning.load(question, inference.device())
            if not tuning.fits(model, adapter):
                raise InputError(
                    f"models.grader: the judges are fitted to '{_DEFAULTS.grader}', and "
                    f"'{self._names.grader}' is another model. Name that one, or a copy of it."
                )
            with tuning.applied(model, adapter):
                return [row.numpy().tobytes() for row in _logits(tokenizer, model, batch)]

        job = f"ask {question} {tuning.revision(question)}"
        return _matrix(self._run("grader", job, pairs, compute), 3)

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
            # Most of the time goes on writing, for which like lengths are no help.
            for start in range(0, len(batch), _PROMPTS):
                inputs = _encode(tokenizer, batch[start : start + _PROMPTS])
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

        def roughly(batch: Sequence[Item]) -> list[bytes]:
            """Where rounding is no quicker, an empty value says to use the exact one. It is kept,
            so that a full cache serves any processor without Torch being asked."""
            if not inference.can_round():
                return [b""] * len(batch)
            with inference.rough():
                return compute(batch)

        found: dict[Item, bytes] = {}
        with _ONE_AT_A_TIME:
            # How far off a rough result can be was measured for the default models alone.
            if self._rough and getattr(self._names, role) == getattr(_DEFAULTS, role):
                found = self._kept(role, f"rough {job}", distinct, roughly)
            if rest := [item for item in distinct if not found.get(item)]:
                found |= self._kept(role, job, rest, compute)
        return [found[item] for item in items]

    def _kept(
        self,
        role: Role,
        job: str,
        items: Sequence[Item],
        compute: Callable[[Sequence[Item]], list[bytes]],
    ) -> dict[Item, bytes]:
        if self._cache is None:
            values = compute(items)
        else:
            values = self._cache.fill(f"{job} {self.weights(role)}", items, compute)
        return dict(zip(items, values, strict=True))


def _tokenize(tokenizer: Any, items: Sequence[Item], **options: Any) -> Any:
    sides = [items] if isinstance(items[0], str) else zip(*items, strict=True)
    return tokenizer(*map(list, sides), truncation=True, max_length=_MAX_TOKENS, **options)


def _encode(tokenizer: Any, items: Sequence[Item]) -> Any:
    return _tokenize(tokenizer, items, padding=True, return_tensors="pt").to(inference.device())


def _by_length(
    tokenizer: Any, items: Sequence[Item], run: Callable[[list[Item]], Any]
) -> list[Any]:
    """The rows that `run` gives, in the items' order."""
    # A static embedding model has a bare tokenizer, and no padding to save.
    if len(items) == 1 or not callable(tokenizer):
        return list(run(list(items)))
    rows: dict[int, Any] = {}
    for batch in inference.batches(list(map(len, _tokenize(tokenizer, items)["input_ids"]))):
        rows.update(zip(batch, run([items[at] for at in batch]), strict=True))
    return [rows[at] for at in range(len(items))]


def _logits(tokenizer: Any, model: Any, pairs: Sequence[Pair]) -> list[Any]:
    import torch

    with torch.inference_mode():
        return _by_length(
            tokenizer, pairs, lambda batch: model(**_encode(tokenizer, batch)).logits.float().cpu()
        )


def _matrix(rows: Sequence[bytes], width_if_empty: int) -> Floats:
    if not rows:
        return np.zeros((0, width_if_empty), dtype=np.float32)
    return np.frombuffer(b"".join(rows), dtype=np.float32).reshape(len(rows), -1).copy()
