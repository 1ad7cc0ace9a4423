"""The store, in a folder or on object storage, with its cache and its locks."""
