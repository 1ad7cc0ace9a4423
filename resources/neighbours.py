"""Nearest neighbours by cosine, through FAISS."""

from memcheckup.resources.models import Floats


def within(queries: Floats, vectors: Floats, least: float) -> list[tuple[int, int, float]]:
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
