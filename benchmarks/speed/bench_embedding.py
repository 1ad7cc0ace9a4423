"""Every turn of LoCoMo, with an empty cache. Both models are loaded before the clock starts."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from judges.sets import reference
from sentence_transformers import SentenceTransformer
from timing import Row, seconds

from memcheckup.assets.suite.read import read_suite
from memcheckup.assets.suite.source import find_suite
from memcheckup.resources.models.local import Models
from memcheckup.resources.models.neighbours import ROUGH_COSINE
from memcheckup.resources.store.cache import Cache
from memcheckup.settings.model import ModelSettings


def run(scratch: Path) -> Iterator[Row]:
    suite = read_suite(find_suite(str(reference("locomo/locomo10.json")), Path(), None))
    texts = [f"{t.speaker}: {t.text}" for user in suite.users for t in user.turns.values()]
    plain = partial(
        SentenceTransformer(ModelSettings().embedding).encode, normalize_embeddings=True
    )
    first, second = (Models(cache=Cache(scratch / f"{n}.sqlite")) for n in ("rough", "exact"))
    # The judges screen with rough vectors. The reference systems use the exact ones.
    encoders, vectors = (plain, first.rough.embed, second.embed), list[np.ndarray]()
    for encode in encoders:
        encode(["Hello"])
    theirs, rough, exact = (seconds(lambda f=f: vectors.append(f(texts))) for f in encoders)
    for at, (work, own, least) in enumerate((("rough", rough, 1.7), ("exact", exact, None)), 1):
        source = f"{len(texts):,} turns: {own:.1f} s, and {theirs:.1f} s"
        yield Row(
            f"{work} vectors, against plain `encode`", theirs / own, "× as fast", source, least
        )
        cosines = (vectors[0].astype(float) * vectors[at]).sum(axis=1)
        yield Row("their mean cosine", cosines.mean(), "", f"least {cosines.min():.6f}", 0.995)
    error = np.abs(vectors[1] @ vectors[1].T - vectors[2] @ vectors[2].T).max()
    source = "every pair of turns"
    yield Row("the most that a rough cosine is off", error, "", source, most=ROUGH_COSINE)
