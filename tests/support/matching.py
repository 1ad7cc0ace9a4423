"""The fact matcher's best guesses."""


def matches(matcher, texts, facts, names):
    """Each (text's index, fact's id) in which the text states the fact as true now."""
    found = matcher.weigh(texts, facts, names)
    return {key: finding for key, finding in found.items() if finding.margin > matcher.threshold}
