"""The asset graph, one module per step. Wiring only: the work is in `resources`."""
