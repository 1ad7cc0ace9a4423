"""`system = "langgraph"`: any `BaseStore`, holding turns or what LangMem extracts from them."""

from pathlib import Path

from memcheckup.contract import MemorySystem
from memcheckup.resources.systems.adapters.langgraph.options import Options
from memcheckup.resources.systems.adapters.libraries import AdapterScope


def build(options: Options, folder: Path, timeout: float) -> MemorySystem:
    """Open the store. It holds what LangMem extracts if `langmem` is set, and else the turns."""
    from memcheckup.resources.systems.adapters.langgraph.store import TurnSystem

    with AdapterScope().building() as scope:
        if options.langmem is None:
            return TurnSystem(options, scope)
        from memcheckup.resources.systems.adapters.langgraph.langmem import LangMemSystem

        return LangMemSystem(options, options.langmem, scope, timeout)
