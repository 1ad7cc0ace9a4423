"""Finding, downloading and loading model weights. There is no fallback to another model."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from textwrap import shorten
from typing import Any

from memcheckup.errors import CheckupError
from memcheckup.files import digest
from memcheckup.resources.models import inference

PINNED = {
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": (
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
    ),
    "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli": "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c",
    "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7": (
        "b5113eb38ab63efdd7f280f8c144ea8b13f978ce"
    ),
    "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1": "1427fd652930e4ba29e8149678df786c240d8825",
    "google/flan-t5-base": "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2",
}
"""The revision of each default model. The judges are fitted to these very weights."""


class ModelUnavailableError(CheckupError):
    def __init__(self, name: str, cause: Exception) -> None:
        detail = shorten(str(cause).partition(". ")[0], 160, placeholder="…")
        super().__init__(
            f"The model '{name}' could not be downloaded or loaded "
            f"({type(cause).__name__}: {detail}). Check the connection to huggingface.co, set "
            "HF_ENDPOINT to a mirror, or name a local folder under [models] in the settings."
        )


@dataclass(frozen=True)
class Weights:
    """One revision of a model, from the Hugging Face Hub or from a local folder."""

    name: str
    revision: str
    folder: Path | None = None

    def __str__(self) -> str:
        return f"{self.name}@{self.revision}"


@cache
def locate(spec: str, base: Path) -> Weights:
    """Pin a model to one revision. A model already on disk needs no network."""
    folder = base / Path(spec).expanduser()
    if folder.is_dir():
        sizes = [(f.name, f.stat().st_size, f.stat().st_mtime) for f in sorted(folder.iterdir())]
        return Weights(folder.name, digest(sizes), folder)

    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    name, _, revision = spec.partition("@")
    revision = revision or PINNED.get(name, "")
    try:
        config = try_to_load_from_cache(name, "config.json", revision=revision or None)
        if not isinstance(config, str):
            config = hf_hub_download(name, "config.json", revision=revision or None)
    except Exception as error:
        raise ModelUnavailableError(spec, error) from None
    return Weights(name, Path(config).parent.name)


@cache
def encoder(weights: Weights) -> Any:
    from sentence_transformers import SentenceTransformer

    return inference.prepare(_load(weights, SentenceTransformer, device="cpu"))


@cache
def classifier(weights: Weights) -> tuple[Any, Any]:
    from transformers import AutoModelForSequenceClassification

    return _with_tokenizer(weights, AutoModelForSequenceClassification)


@cache
def generator(weights: Weights) -> tuple[Any, Any]:
    from transformers import AutoModelForSeq2SeqLM

    return _with_tokenizer(weights, AutoModelForSeq2SeqLM)


def _with_tokenizer(weights: Weights, architecture: Any) -> tuple[Any, Any]:
    from transformers import AutoTokenizer

    model = inference.prepare(_load(weights, architecture.from_pretrained, dtype="auto"))
    return _load(weights, AutoTokenizer.from_pretrained), model


def _load(weights: Weights, loader: Callable[..., Any], **options: Any) -> Any:
    from transformers.utils import logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        if weights.folder:
            return loader(str(weights.folder), **options)
        options["revision"] = weights.revision
        try:
            loaded = loader(weights.name, local_files_only=True, **options)
            # Without its files a tokenizer still loads, with an empty vocabulary.
            if getattr(getattr(loaded, "tokenizer", loaded), "vocab_size", 1000) >= 1000:
                return loaded
        except (OSError, ValueError, TypeError):
            pass
        logging.enable_progress_bar()
        return loader(weights.name, **options)
    except Exception as error:
        raise ModelUnavailableError(weights.name, error) from None
