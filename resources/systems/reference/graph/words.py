"""The English words by which a clause is divided into subject, relation and object."""

from memcheckup.text.segments import stem


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


COPULAS = _set("am is are was were be been")
HELPERS = COPULAS | _set("has have had do does did can cannot could will must should not")
ADVERBS = _set(
    "just also really still now always never usually often only already finally recently actually "
    "currently mostly no longer even both all very quite badly"
)
PREPOSITIONS = _set("in at on to for with from of by as about into near under over up off out")
PASTS = _set(
    "went got took made bought sold left quit gave met ran drove ate wrote taught won lost broke "
    "began became grew flew paid spent found had put cut set read told said came kept fell built "
    "gone given taken saw felt thought brought chose"
)
VERBS = frozenset(
    map(
        stem,
        _set(
            "live work study teach own run manage lead like love hate prefer enjoy want need use "
            "drive ride play eat drink take go get make keep meet start end open close cost speak "
            "come belong sit lie stand sell buy write read know look report attend coach train "
            "stay visit grow serve offer hold pay earn collect cook handle help leave move expire"
        ),
    )
)
