"""`memcheckup doctor`: quick checks that a memory system is connected correctly.

`examine` runs the checks in order. `examination` makes and records the calls to the system,
`probes` holds the test facts, and `findings` holds the results. Each other module is one check.
"""
