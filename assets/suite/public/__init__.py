"""Readers of public benchmark sets.

A reader is a module here, listed in `memcheckup.assets.suite.source.PUBLIC`. It has four names.

`NAME` is the set's name, for messages.

`detect(head)` takes the beginning of a JSON file, as `common.head` gives it, and returns whether
the file belongs to the set.

`files(found)` takes the paths that `detect` accepted, and returns all the paths to read, in order.
It raises `InputError` if some are missing, or if they are several copies of the set.

`read(source)` takes a `SuiteSource` with those files' texts, and returns the `Suite`. Whatever it
corrects or leaves out goes into the suite's notes, through `common.Remarks`.
"""
