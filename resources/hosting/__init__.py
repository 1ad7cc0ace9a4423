"""Hosting a memory system. These files also run by path in another Python, from 3.8 on."""
