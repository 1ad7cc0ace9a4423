"""Adapters that put other people's memory systems behind the `MemorySystem` contract.

An adapter is a folder here, listed in `memcheckup.resources.systems.spec.ADAPTERS`. Its `adapter`
module has two names.

`Options` is the pydantic model of the version's `options`.

`build(options, folder, timeout)` returns the `MemorySystem`. It gets the checked options, the
folder of the settings file for relative paths, and the time limit of one call in seconds. It raises
`SetupError` if the settings are wrong.
"""
