"""The Great Expectations suites, and the code that runs them.

There are three kinds. Pass lines (`lines`, `verdicts`) validate a step's table of figures. A team's
own expectations (`cases`) validate a step's stored cases. The log guard (`events`) validates log
rows before they are stored. Only `gx` imports Great Expectations.
"""
