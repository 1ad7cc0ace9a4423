"""`system = "langgraph"`: any `BaseStore`, holding turns or what LangMem extracts from them."""

from pathlib import Path

from memcheckup.contract import MemorySystem
from memcheckup.resources.systems.adapters.langgraph.options import Options
from memcheckup.resources.systems.adapters.libraries import Scope


def build(options: Options, folder: Path, timeout: float) -> MemorySystem:
    from memcheckup.resources.systems.adapters.langgraph.store import Turns

    with Scope().building() as scope:
        if options.langmem is None:
            return Turns(options, scope)
        from memcheckup.resources.systems.adapters.langgraph.langmem import Extracted

        return Extracted(options, options.langmem, scope, timeout)
