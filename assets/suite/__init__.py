"""The suite: reading, checking, drafting and generating dialogues with their gold facts.

`source` finds a suite's files, and `read` parses them with `formats` or `public`. `check` lists its
problems, `draft` and `generator` make new suites, and `write` saves them.
"""
