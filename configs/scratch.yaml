# Learn from the five seed characters, the reference's counts and common words: no list of names,
# and nothing of the bundled tagger. default.yaml explains the keys.
base: default
start: scratch

# Higher than the default, since this tagger has seen no labels.
min_score: 0.95
