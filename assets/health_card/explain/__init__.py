"""`memcheckup cases` and `explain`: the failing cases, and the story of each."""
