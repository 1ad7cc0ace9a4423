"""The adapter for LangGraph stores and LangMem."""
