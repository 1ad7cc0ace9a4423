"""Memory systems: the reference ones, and how any system is loaded and called."""
