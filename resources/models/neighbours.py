"""Nearest neighbours by cosine, through FAISS."""

from collections.abc import Sequence

from memcheckup.resources.models.local import Floats, Models

Near = tuple[int, int, float]
ROUGH_COSINE = 0.02
"""Well over the most that a rough cosine is off: `benchmarks/speed` measures that."""


def alike(models: Models, texts: Sequence[str], least: float) -> list[Near]:
    """Each (later, earlier, cosine) among the texts whose cosine is over `least`."""
    vectors = models.rough.embed(texts)
    found = [pair for pair in within(vectors, vectors, least - ROUGH_COSINE) if pair[1] < pair[0]]
    return [pair for pair in exact(models, texts, texts, found) if pair[2] > least]


def exact(
    models: Models, queries: Sequence[str], texts: Sequence[str], pairs: Sequence[Near]
) -> list[Near]:
    """The same pairs, with their true cosines."""
    distinct = sorted({text for a, b, _ in pairs for text in (queries[a], texts[b])})
    vector = dict(zip(distinct, models.embed(distinct), strict=True))
    return [(a, b, float(vector[queries[a]] @ vector[texts[b]])) for a, b, _ in pairs]


def within(queries: Floats, vectors: Floats, least: float) -> list[Near]:
    """Every (query index, vector index, cosine) whose cosine is over `least`."""
    if not len(queries) or not len(vectors):
        return []
    import faiss

    index = faiss.IndexFlatIP(vectors.shape[1])
    index.add(vectors)
    limits, cosines, found = index.range_search(queries, least)
    return [
        (query, int(found[at]), float(cosines[at]))
        for query in range(len(queries))
        for at in range(int(limits[query]), int(limits[query + 1]))
    ]
