"""The types of what is stored or published: suites, stored rows and the card's JSON.

Their field names are file formats, so a field may be added but never renamed or removed.
"""
