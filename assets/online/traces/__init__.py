"""Turns the traces of observability tools into messages.

Each tool's module reads its records into `spans.Span`s, and `convert` lists those modules. The
other modules find the conversation among the spans, in the same way for every tool.
"""
