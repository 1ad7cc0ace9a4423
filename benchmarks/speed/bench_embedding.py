"""Every turn of LoCoMo, with an empty cache. Both models are loaded before the clock starts."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from judges_common import reference
from sentence_transformers import SentenceTransformer
from timing import Row, seconds

from memcheckup.resources.cache import Cache
from memcheckup.resources.models import Models
from memcheckup.settings.model import ModelSettings
from memcheckup.suites import read_suite
from memcheckup.suites.source import find_suite


def run(scratch: Path) -> Iterator[Row]:
    suite = read_suite(find_suite(str(reference("locomo/locomo10.json")), Path(), None))
    texts = [f"{t.speaker}: {t.text}" for user in suite.users for t in user.turns.values()]
    plain = partial(
        SentenceTransformer(ModelSettings().embedding).encode, normalize_embeddings=True
    )
    models = Models(cache=Cache(scratch / "cache.sqlite"))
    plain(["Hello"]), models.embed(["Hello"])
    vectors: list[np.ndarray] = []
    theirs, ours = (seconds(lambda f=f: vectors.append(f(texts))) for f in (plain, models.embed))
    source = f"{len(texts):,} turns: {ours:.1f} s, and {theirs:.1f} s"
    yield Row("against plain `encode`", theirs / ours, "× as fast", source, least=1.7)
    cosines = (vectors[0].astype(float) * vectors[1]).sum(axis=1)
    yield Row("mean cosine to its vectors", cosines.mean(), "", f"least {cosines.min():.6f}", 0.995)
