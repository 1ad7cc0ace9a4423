"""Our own suite format, as YAML, JSON or a spreadsheet.

`yaml_file` and `sheet` read a file into a `Document`. `shapes` validates that against `schema`, and
`native` checks its cross-references and builds the `Suite`.
"""
