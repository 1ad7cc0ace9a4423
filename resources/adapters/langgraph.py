"""`system = "langgraph"`: any `BaseStore`, holding turns or what LangMem extracts from them."""

from pathlib import Path

from memcheckup.contract import MemorySystem
from memcheckup.resources.adapters.langgraph_options import Options
from memcheckup.resources.adapters.libraries import Scope


def build(options: Options, folder: Path, timeout: float) -> MemorySystem:
    from memcheckup.resources.adapters.langgraph_store import Turns

    with Scope().building() as scope:
        if options.langmem is None:
            return Turns(options, scope)
        from memcheckup.resources.adapters.langgraph_langmem import Extracted

        return Extracted(options, options.langmem, scope, timeout)
