"""Turning the traces of observability tools into messages."""
