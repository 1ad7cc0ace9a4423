"""The reference systems, which `builtin:` names. `systems.spec.BUILTINS` lists them."""
