"""The loop's few settings that are not learned. They bound its work rather than judge a name."""

FAINTEST_SPAN = 0.02  # the least score of a span whose parts become candidates
LEAST_ALONE = -8.0  # the least score, with no context, of a recurring string that becomes one
SAMPLE = 48  # distinct contexts that are kept for a candidate; more would tell no more
NEARBY = 200  # characters on each side, within which other names count as co-occurring
LEAST_CUE = 3  # names that a cue word must stand beside to get a weight in the model
HOPELESS = -4.0  # the log-odds below which an occurrence is not worth changing the model for
STRONGEST_WEIGHT = 12.0
UNSETTLED = 0.005  # the share of mentions that may still change when nothing is said to change
MOST_ROUNDS = 4  # on one text
SHARD = 1_400_000  # characters, within which a string must recur to be proposed
SHORT = 2000  # characters, below which a text teaches little but what recurs
RECURRING = 4  # the occurrences that a string needs in a short text
AGREEMENT = 4.0  # the most log-odds that they add by agreeing
LARGE = 3_000_000  # characters, from which a text is taken for many works
SURE_SENSE = 0.9  # the probability of a type from which a mention teaches Flip-Flop
FAINTEST_WEIGHT = 0.25  # smaller changes to the model are not worth their room
