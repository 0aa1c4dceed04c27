"""Learning a text's own names, cue words, characters and types, on top of a base model.

`candidates` proposes strings, `sample` reads their occurrences, `evidence` turns those into
numbers, `scorer` weighs them, and `model` holds the result. `learner` runs the rounds.
"""
