"""Other people's memory systems behind the contract. `systems.spec.ADAPTERS` lists them."""
