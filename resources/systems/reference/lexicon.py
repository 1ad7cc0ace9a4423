"""The reference systems' own stop words and stems.

They are kept apart from the judges', so that a change to one cannot move both the same way.
"""

from memcheckup.text.segments import Lexicon
from memcheckup.text.word_lists import WordLists

_LEXICON = Lexicon(WordLists("reference", "terms"))
STOP_WORDS, stem, terms = _LEXICON.stop_words, _LEXICON.stem, _LEXICON.terms
