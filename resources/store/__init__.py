"""Where results are kept, in a folder or on object storage, with the cache and the locks."""
