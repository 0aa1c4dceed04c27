"""The way back from a record's text to its file: true places, and changes that touch nothing else.

No reader keeps track of positions, so `tag` pays nothing for them. `tracing` finds them for any
format by reading a marked copy of the file, and `rewriting` checks its result by reading that.
"""
