"""One key for every spelling of a name, in either script, any region's rendering or Latin letters.

Nothing here imports numpy, since `tag --link` and `lookup` must start at once.
"""
